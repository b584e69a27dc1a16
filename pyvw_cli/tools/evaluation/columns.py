"""Labels and predictions as a file holds them: numbers, names, or a score for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pyvw_cli.tools.evaluation.class_names import number_name
from pyvw_cli.tools.evaluation.task import infer_task, task_of_numbers
from pyvw_kernels.records.columns import LENGTH_MASK, PERCENTAGE, ZERO_PADDED

_MAX_DIRECT_RANGE = 1 << 12
_BLOCK_ROWS = 1 << 15


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `names[name_ids[i] - 1]` if that id is not 0, and otherwise `numbers[i]`."""

    numbers: np.ndarray
    name_ids: np.ndarray | None = None
    names: Sequence[str] = ()
    spellings: np.ndarray | None = None  # of the numbers, as `records.columns` notes them

    @staticmethod
    def of_names(ids: np.ndarray, names: Sequence[str]) -> "Column":
        """From indices into `names`."""
        return Column(np.zeros(len(ids)), ids + 1, names)

    def take(self, rows: np.ndarray) -> "Column":
        spellings = None if self.spellings is None else self.spellings[rows]
        if self.name_ids is None or not (name_ids := self.name_ids[rows]).any():
            return Column(self.numbers[rows], spellings=spellings)
        return Column(self.numbers[rows], name_ids, self.names, spellings)

    def task(self) -> str:
        """What `infer_task` says of these labels, without spelling out millions of numbers."""
        if self.name_ids is not None or self._has(ZERO_PADDED):
            return infer_task(self.present_classes())
        if self.is_two_sided():
            return "binary"
        return task_of_numbers(self.distinct_numbers()) if self.is_whole() else "regression"

    def distinct_numbers(self) -> list[float]:
        ids, values = self._number_ids
        return values[_is_present(ids, len(values))].tolist()

    def is_percentage(self) -> np.ndarray | None:
        """For each row, if any is."""
        return np.asarray(self.spellings) == PERCENTAGE if self._has(PERCENTAGE) else None

    def first_name(self) -> str | None:
        if self.name_ids is None:
            return None
        return self.names[self.name_ids[np.argmax(self.name_ids > 0)] - 1]

    def is_whole(self) -> bool:
        """Whether no row holds a fraction."""
        return self._is_whole

    @cached_property
    def _is_whole(self) -> bool:
        return all((block == np.rint(block)).all() for block in blocks_of(self.numbers))

    def is_within(self, first: float, second: float) -> bool:
        """Whether every row holds one of two numbers."""
        blocks = blocks_of(self.numbers)
        return self.name_ids is None and all(((b == first) | (b == second)).all() for b in blocks)

    def is_two_sided(self) -> bool:
        return self.is_within(-1, 1) or self.is_within(0, 1)

    def classes(self) -> tuple[np.ndarray, list[str]]:
        """Each row as an index into a list of classes as written, which may hold unused ones."""
        ids, values = self._number_ids
        names = [number_name(value) for value in values.tolist()]
        if self.spellings is not None and (self._has(ZERO_PADDED) or not self.is_whole()):
            keys, ids = np.unique(ids.astype(np.int64) << 8 | self.spellings, return_inverse=True)
            names = [_as_written(names[key >> 8], key & 0xFF) for key in keys.tolist()]
        if self.name_ids is not None:
            ids = np.where(self.name_ids > 0, self.name_ids + (len(names) - 1), ids)
        return ids, [*names, *self.names]

    def present_classes(self) -> list[str]:
        return present(*self.classes()) if len(self.numbers) else []

    @cached_property
    def _number_ids(self) -> tuple[np.ndarray, np.ndarray]:
        low, high = self.numbers.min(), self.numbers.max()
        if high - low >= _MAX_DIRECT_RANGE or not self.is_whole():
            values, ids = np.unique(self.numbers, return_inverse=True)
            return ids, values
        ids = np.empty(len(self.numbers), np.int32)
        np.subtract(self.numbers, low, out=ids, casting="unsafe")
        return ids, low + np.arange(high - low + 1)

    def _has(self, flag: int) -> bool:
        return self.spellings is not None and bool(np.bitwise_or.reduce(self.spellings) & flag)


class ClassScores(NamedTuple):
    """A row of `scores` for each example, and a column for each name."""

    names: Sequence[str]
    scores: np.ndarray

    def take(self, rows: np.ndarray) -> "ClassScores":
        return ClassScores(self.names, self.scores[rows])


def blocks_of(rows: np.ndarray) -> list[np.ndarray]:
    """Pieces whose temporaries stay in the cache, and after any of which a search can end."""
    return [rows[start : start + _BLOCK_ROWS] for start in range(0, len(rows), _BLOCK_ROWS)]


def present(ids: np.ndarray, names: Sequence[str]) -> list[str]:
    """The names that some row has."""
    return [names[index] for index in np.flatnonzero(_is_present(ids, len(names))).tolist()]


def _is_present(ids: np.ndarray, count: int) -> np.ndarray:
    is_present = np.zeros(count, bool)
    for block in blocks_of(ids):
        is_present[block] = True
        if is_present.all():
            break
    return is_present


def _as_written(name: str, spelling: int) -> str:
    length = spelling & LENGTH_MASK
    if spelling & ZERO_PADDED:
        return name.zfill(length)
    if length <= len(name) or "e" in name:
        return name
    return name.ljust(length, "0") if "." in name else f"{name}.0"
