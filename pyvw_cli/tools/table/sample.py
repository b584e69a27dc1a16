"""A table's first rows, and what they say about each column."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pyvw_cli.readers.tables.arrow import compute, pa
from pyvw_cli.readers.tables.rows import RecordBatch
from pyvw_cli.tools.table import dates, numbers

SAMPLE_ROWS = 10_000
_MAX_BATCHES = 16
_CODE = re.compile(r"\s*(0[0-9]+|[0-9]{16,})\s*")  # postcodes, account numbers and the like
_TRUTHS = ({"true", "false"}, {"true"}, {"false"})
_FIRST_CELLS = 100  # so many different cells are enough to tell a column's kind


class Sample:
    def __init__(self, batches: Iterator[RecordBatch]) -> None:
        self._first: list[RecordBatch] = []
        for batch in itertools.islice(batches, _MAX_BATCHES):
            self._first.append(batch)
            if batch.rows_before + batch.size >= SAMPLE_ROWS:
                break
        self.all_batches = itertools.chain(self._first, batches)
        self._counted = functools.cache(self._count)

    def _count(self, name: str) -> Any:
        column = pa.chunked_array([batch.columns[name] for batch in self._first])
        return compute("value_counts", column[:SAMPLE_ROWS]).flatten()

    def _cells(self, name: str) -> list[str]:
        """The column's different cells, in order of appearance."""
        return self._counted(name)[0].to_pylist()

    def _are_mostly(self, name: str, readings: Callable[[str], tuple[object, object]]) -> bool:
        """A stray word among numbers or dates is a mistake to report, not a category."""
        first = zip(*(part[:_FIRST_CELLS].to_pylist() for part in self._counted(name)), strict=True)
        cells = {cell: count for cell, count in first if not numbers.is_missing(cell)}
        passed = [count for cell, count in cells.items() if readings(cell)[0]]
        enough = len(passed) >= 0.75 * len(cells) or sum(passed) >= 0.95 * sum(cells.values())
        return bool(passed) and enough

    def _is_plain_number(self, name: str) -> bool:
        """A quick test that spares the slow ones in a table of thousands of measurements."""
        return bool(numbers.finite_floats(self._counted(name)[0]))

    def kind(self, name: str) -> str:
        if {cell.strip().lower() for cell in self.keywords(name)} - {""} in _TRUTHS:
            return "boolean"
        if not (self._is_plain_number(name) or self._are_mostly(name, numbers.readings)):
            return "date" if self._are_mostly(name, dates.readings) else "category"
        if len(self._units(name)) > 1:
            return "category"
        return "code" if any(map(_CODE.fullmatch, self._cells(name))) else "number"

    def keywords(self, name: str) -> list[str]:
        """The column's cells, if it has only a few different ones."""
        return self._cells(name) if len(self._counted(name)[0]) <= _FIRST_CELLS else []

    def _units(self, name: str) -> Counter[str]:
        if self._is_plain_number(name):
            return Counter()
        cells = itertools.islice(self._dressed(name), _FIRST_CELLS)
        return Counter(filter(None, (numbers.readings(cell)[1] for cell in cells)))

    def _dressed(self, name: str) -> Iterator[str]:
        return itertools.filterfalse(str.isdigit, self._cells(name))

    def unit(self, name: str) -> str:
        return next((unit for unit, _ in self._units(name).most_common(1)), "")

    def decimal_mark(self, name: str) -> str | None:
        return _proven(numbers.readings(cell)[0] for cell in self._dressed(name))

    def has_commas(self, name: str) -> bool:
        return any("," in cell for cell in self._cells(name))

    def date_order(self, name: str) -> str | None:
        return _proven(dates.readings(cell)[0] for cell in self._cells(name))


def _proven(readings: Iterator[Mapping[str, object]]) -> str | None:
    """The convention of the first cell that can be read in only one."""
    return next((next(iter(ways)) for ways in readings if len(ways) == 1), None)
