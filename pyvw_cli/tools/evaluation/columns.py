"""Labels and predictions as a file holds them: numbers, names, or a score for each class."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError

_MAX_DIRECT_RANGE = 1 << 12
_BLOCK_ROWS = 1 << 15
_CODE = re.compile(r"[0-9]+(\.0*[1-9][0-9]*)?")  # not +1 or 1.0, which are only ways to write 1


class Column(NamedTuple):
    """Row i holds `names[name_ids[i] - 1]` if that id is not 0, and otherwise `numbers[i]`."""

    numbers: np.ndarray
    name_ids: np.ndarray | None = None
    names: Sequence[str] = ()

    @staticmethod
    def of_names(ids: np.ndarray, names: Sequence[str]) -> "Column":
        """From indices into `names`."""
        return Column(np.zeros(len(ids)), ids + 1, [canonical_name(name) for name in names])

    def take(self, rows: np.ndarray) -> "Column":
        if self.name_ids is None or not (name_ids := self.name_ids[rows]).any():
            return Column(self.numbers[rows])
        return Column(self.numbers[rows], name_ids, self.names)

    def first_name(self) -> str | None:
        if self.name_ids is None:
            return None
        return self.names[self.name_ids[np.argmax(self.name_ids > 0)] - 1]

    def starts_with_heading(self) -> bool:
        """Whether row 0 holds a name that no other row does, above numbers or repeated names."""
        ids = self.name_ids
        if ids is None or not ids[0] or len(ids) < 3 or (ids[1:] == ids[0]).any():
            return False
        return not ids[1:].any() or len(ids) > 2 * len(self.names)

    def is_whole(self) -> bool:
        """Whether no row holds a fraction."""
        return all((block == np.rint(block)).all() for block in self._blocks())

    def is_within(self, first: float, second: float) -> bool:
        """Whether every row holds one of two numbers."""
        blocks = self._blocks()
        return self.name_ids is None and all(((b == first) | (b == second)).all() for b in blocks)

    def is_two_sided(self) -> bool:
        return self.is_within(-1, 1) or self.is_within(0, 1)

    def classes(self) -> tuple[np.ndarray, list[str]]:
        """Each row as an index into a list of class names, which may hold unused ones."""
        low, high = self.numbers.min(), self.numbers.max()
        if high - low < _MAX_DIRECT_RANGE and self.is_whole():
            values = low + np.arange(high - low + 1)
            ids: np.ndarray = np.empty(len(self.numbers), np.int32)
            np.subtract(self.numbers, low, out=ids, casting="unsafe")
        else:
            values, ids = np.unique(self.numbers, return_inverse=True)
        names = [number_name(value) for value in values.tolist()]
        if self.name_ids is not None:
            ids = np.where(self.name_ids > 0, self.name_ids + (len(names) - 1), ids)
        return ids, [*names, *self.names]

    def _blocks(self) -> list[np.ndarray]:
        """In pieces, so that a test ends at its first counterexample."""
        starts = range(0, len(self.numbers), _BLOCK_ROWS)
        return [self.numbers[start : start + _BLOCK_ROWS] for start in starts]


class ClassScores(NamedTuple):
    """A row of `scores` for each example, and a column for each name."""

    names: Sequence[str]
    scores: np.ndarray

    def take(self, rows: np.ndarray) -> "ClassScores":
        return ClassScores(self.names, self.scores[rows])


def number_name(value: float) -> str:
    return str(int(value)) if value == int(value) else repr(value)


def canonical_name(text: str) -> str:
    """One spelling for each class, so that `+1` and `1.0` name the class `1`."""
    value = _number_in(text)
    return text if value is None else number_name(value)


def check_spellings(names: Iterable[str]) -> None:
    """A model keeps names such as 007 and 7 apart, but a column holds both as one number."""
    spellings: dict[str, str] = {}
    for name in filter(_CODE.fullmatch, names):
        if (other := spellings.setdefault(canonical_name(name), name)) != name:
            raise DataError(
                f"the classes '{other}' and '{name}' read as the same number\n"
                "if they differ, put a letter in their names; if not, spell them alike"
            )


def class_order(name: str) -> tuple[bool, float, str]:
    """Sorts numbers by value, and names after them."""
    value = _number_in(name)
    return value is None, value or 0.0, name


def _number_in(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if text.isascii() and "_" not in text and np.isfinite(value) else None
