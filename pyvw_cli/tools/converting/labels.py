"""The start of a vw line: label, weight and tag."""

import re
from collections.abc import Iterable, Sequence

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import (
    CellError,
    Column,
    list_cell,
    list_items,
    map_cells,
    text_of,
)
from pyvw_cli.readers.tables.rows import excerpt, note
from pyvw_cli.tools.converting.lines import LinePart, escape, escaped, percent, tidied
from pyvw_cli.tools.converting.unicode import compose, fold
from pyvw_cli.tools.table.numbers import is_missing

_MAX_REMEMBERED = 1000


class LabelFormatter:
    """Spells labels: 1 and -1 if some are named positive, and otherwise by name."""

    def __init__(self, positive: Sequence[str]) -> None:
        self._positive = {_canonical(name) for name in positive}
        self._near_positive = {_look(name): name for name in self._positive}
        self._seen: set[str] = set()

    def spell(self, column: Column) -> Column:
        """Labels as plain text, for any output format."""
        return map_cells(column, self._spell)

    def _spell(self, cell: str) -> str:
        items = list_items(cell.strip())
        if items is None:
            return self._spell_one(cell)
        names = list(dict.fromkeys(filter(None, map(self._spell_one, items))))
        if self._positive:
            return "1" if "1" in names else "-1"
        if not names:
            self._seen.add("")
        return list_cell(names)

    def _spell_one(self, cell: str) -> str:
        name = _canonical(cell)
        if len(self._seen) < _MAX_REMEMBERED or name in self._positive or not name:
            self._seen.add(name)
        if not name or not self._positive:
            return name
        if name in self._positive:
            return "1"
        if self._is_gap(name):
            self._seen.add("")
            return ""
        if intended := self._near_positive.get(_look(name)):
            raise CellError(
                f"{excerpt(name)} is almost the positive label {excerpt(intended)}\n"
                "correct it, or add another --positive for it"
            )
        return "-1"

    def _is_gap(self, name: str) -> bool:
        """An unknown answer is no negative one. Beside words, `none` or `-` may be a class."""
        is_numeric = all(positive.lstrip("+-").isdigit() for positive in self._positive)
        return is_missing(name) and (is_numeric or name.lower() not in ("none", "-", "null"))

    def check_positives(self) -> None:
        if absent := self._positive - self._seen:
            found = ", ".join(excerpt(name, 30) for name in sorted(self._seen)[:10])
            raise DataError(f"no row has the label {excerpt(min(absent))}; labels include {found}")

    def report(self) -> None:
        if "" in self._seen:
            note("some rows have an empty label, or one such as NA, and are written with none")
        if not self._positive:
            note_look_alikes("the labels", self._seen)


def note_look_alikes(what: str, names: Iterable[str]) -> None:
    """Case can matter, as in grades or short codes, so only the user can merge such names."""
    by_look: dict[str, str] = {}
    for name in sorted(set(map(_canonical, names))):
        if (other := by_look.setdefault(_look(name), name)) != name:
            note(f"{what} {excerpt(other)} and {excerpt(name)} look alike, but stay apart")
            return


def _canonical(label: str) -> str:
    """A tool that writes 1 as 1.0 means the same class."""
    return re.sub(r"^(-?[0-9]+)\.0+$", r"\1", compose(label.strip()))


def _look(label: str) -> str:
    return fold(label).rstrip(".")


def label_words(labels: Column) -> Column:
    """Each as one word that starts neither a tag nor a comment."""
    return map_cells(labels, _label_word)


def _label_word(label: str) -> str:
    items = list_items(label)
    if items is None:
        return re.sub(r"^['#]", percent, escape(label))
    return ",".join(re.sub(r"^['#]|,", percent, escape(item)) for item in items)


def line_start(labels: Column, weights: Column, tags: Column) -> list[LinePart]:
    """What stands before the first bar. Each column may be None; labels are words already."""
    parts = []
    if labels is not None:
        parts += [
            LinePart("", labels),
            *([] if weights is None else [LinePart(" ", weights)]),
            LinePart(" "),
        ]
    if tags is not None:
        tags = escaped(tidied(tags))
        if b"save" in bytes(text_of(tags)):  # on a row with no features, that tag is a command
            tags = map_cells(tags, lambda tag: re.sub(r"^s(?=ave)", percent, tag))
        parts.append(LinePart("'", tags))
    return parts
