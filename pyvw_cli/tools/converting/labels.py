"""The start of a vw line: label, weight and tag."""

import functools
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
from pyvw_cli.tools.converting.missing import is_missing
from pyvw_cli.tools.converting.unicode import compose, fold, standardise, with_plain_spaces

NO_CLASSES = ","  # an empty list says that no class applies, and an empty label says nothing
_MAX_REMEMBERED = 1000
_MAX_NEGATIVES = 5  # with more classes than this, a new one is no surprise
_MAX_BATCH_ROWS = 1000  # so few rows may well lack a class
_OPPOSITES = ("false true", "no yes", "n y", "f t", "neg pos", "negative positive", "ham spam")
_ABBREVIATED = {"yes": "y", "true": "t", "no": "n", "false": "f"}


class LabelFormatter:
    """Spells labels: 1 and -1 if some are named positive, and otherwise by name.

    `negative` are all the other labels, if they are known. `verbatim` keeps each name's spelling.
    """

    def __init__(
        self, positive: Sequence[str], negative: Sequence[str] | None = None, verbatim: bool = False
    ) -> None:
        self._positive = {label_key(name) for name in positive}
        self._negative = None if negative is None else set(negative)
        self._near_positive = {_look(name): name for name in self._positive}
        self._verbatim = verbatim
        self._seen: dict[str, str] = {}  # the spelling of each key
        self._row_count = 0

    def spell(self, column: Column) -> Column:
        """Labels as plain text, for any output format."""
        self._row_count += len(column)
        return map_cells(column, self._spell)

    def _spell(self, cell: str) -> str:
        spell = self._sign if self._positive else self._name
        items = list_items(cell.strip())
        if items is None or label_key(cell) in self._positive:
            return spell(cell)
        names = list(dict.fromkeys(filter(None, map(spell, items))))
        if self._positive:
            return "1" if "1" in names else "-1"
        return list_cell(names)

    def _remember(self, key: str, name: str) -> str:
        """Returns the key's first spelling."""
        if len(self._seen) < _MAX_REMEMBERED or key in self._positive or not key:
            return self._seen.setdefault(key, name)
        return self._seen.get(key, name)

    def _name(self, cell: str) -> str:
        name = _trimmed(cell) if self._verbatim else _canonical(cell)
        if (other := self._remember(name if self._verbatim else label_key(name), name)) != name:
            raise CellError(
                f"{excerpt(name)} and {excerpt(other)} are one label, spelled in two ways\n"
                "spell them alike, or name it in --positive"
            )
        return name

    def _sign(self, cell: str) -> str:
        key = label_key(cell)
        if key not in self._positive and self._is_gap(key):
            key = ""
        self._remember(key, key)
        if not key or key in self._positive:
            return key and "1"
        if intended := self._near_positive.get(_look(key)):
            raise CellError(
                f"{excerpt(key)} is almost the positive label {excerpt(intended)}\n"
                "correct it, or add another --positive for it"
            )
        if self._negative is not None and fold(key) not in self._negative:
            raise CellError(
                f"the label {excerpt(key)} is new: the encoder knows "
                f"{_listed([*self._positive, *self._negative])}\n"
                "correct it, or leave out the label column to score these rows"
            )
        return "-1"

    def _is_gap(self, name: str) -> bool:
        """An unknown answer is no negative one. Beside words, `none` or `-` may be a class."""
        is_numeric = all(positive.lstrip("+-").isdigit() for positive in self._positive)
        return is_missing(name) and (is_numeric or name.lower() not in ("none", "-", "null"))

    def negatives(self) -> list[str] | None:
        """The labels that became -1, if they look like all that there are."""
        others = {fold(key) for key in self._seen.keys() - self._positive if key}
        return sorted(others) if self._positive and 0 < len(others) <= _MAX_NEGATIVES else None

    def check_positives(self, is_saved: bool = False) -> None:
        """A batch to score may lack a class. Refuse only what looks like a mistyped option."""
        others = self._seen.keys() - self._positive - {""}
        for name in sorted(self._positive - self._seen.keys()):
            message = f"no row has the label {excerpt(name)}"
            if is_saved or (len(others) > 1 and self._is_mistyped(name, others)):
                raise DataError(f"{message}; labels include {_listed(self._seen)}")
            note(message)

    def _is_mistyped(self, name: str, others: set[str]) -> bool:
        import difflib

        if self._row_count > _MAX_BATCH_ROWS and not self._positive & self._seen.keys():
            return True
        if " ".join(sorted(map(fold, others))) in _OPPOSITES:
            return True
        if re.search("[0-9]", name):  # numbered classes all look alike
            return not any(re.search("[0-9]", other) for other in others)
        is_cut = any(other.startswith(name) or name.startswith(other) for other in others)
        are_numbers = all(other.lstrip("+-").isdigit() for other in others)
        return is_cut or are_numbers or bool(difflib.get_close_matches(name, others, cutoff=0.8))

    def report(self) -> None:
        if "" in self._seen and len(self._seen) > 1:
            note("some rows have an empty label, or one such as NA, and are written with none")
        if not self._positive:
            note_look_alikes("the labels", self._seen.values())


def _listed(names: Iterable[str]) -> str:
    return ", ".join(excerpt(name, 30) for name in sorted(names)[:10])


def note_look_alikes(what: str, names: Iterable[str]) -> None:
    """Case can matter, as in grades or short codes, so only the user can merge such names."""
    by_look: dict[str, str] = {}
    for name in sorted(set(map(label_key, names))):
        if (other := by_look.setdefault(fold(name).rstrip("."), name)) != name:
            note(f"{what} {excerpt(other)} and {excerpt(name)} look alike, but stay apart")
            return


def _trimmed(label: str) -> str:
    """A tool that writes 1 as 1.0 means the same class."""
    return re.sub(r"^(-?[0-9]+)\.0+$", r"\1", compose(label.strip()))


def _canonical(label: str) -> str:
    """Spreadsheets, pandas and Parquet each have their own case for true and false."""
    name = _trimmed(with_plain_spaces(label))
    return name.lower() if name.lower() in ("true", "false") else name


@functools.lru_cache(1 << 12)
def label_key(label: str) -> str:
    """The same for all the spellings of one label."""
    name = _canonical(standardise(label))
    return name.lower() if name.lower() in ("yes", "no") else name


def _look(label: str) -> str:
    look = fold(label).rstrip(".")
    return _ABBREVIATED.get(look, look)


def label_words(labels: Column) -> Column:
    """Each as one word that starts neither a tag nor a comment. A list has commas between."""
    return map_cells(labels, _label_word)


def _label_word(label: str) -> str:
    items = list_items(label)
    if items is None:
        return re.sub(r"^['#]", percent, escape(label))
    return ",".join(re.sub(r"^['#]|,", percent, escape(item)) for item in items) or NO_CLASSES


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
