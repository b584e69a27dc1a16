"""A table's first rows, and what they say about each column."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from pyvw_cli.reading.arrow import compute, pa
from pyvw_cli.reading.rows import Batch
from pyvw_cli.table import dates, numbers

SAMPLE_ROWS = 10_000
_MOST_BATCHES = 16
_FIRST_CELLS = 500  # so many different cells are enough to tell a column's kind


class Sample:
    def __init__(self, batches: Iterator[Batch]) -> None:
        self._first: list[Batch] = []
        for batch in itertools.islice(batches, _MOST_BATCHES):
            self._first.append(batch)
            if batch.rows_before + batch.size >= SAMPLE_ROWS:
                break
        self.all_batches = itertools.chain(self._first, batches)
        self.cells = functools.cache(self._cells)

    def _cells(self, name: str) -> dict[str, int]:
        """The column's different cells and their counts, in order, without the missing ones."""
        column = pa.chunked_array([batch.columns[name] for batch in self._first])
        cells, counts = compute("value_counts", column[:SAMPLE_ROWS]).flatten()
        pairs = zip(cells.to_pylist(), counts.to_pylist(), strict=True)
        return {cell: count for cell, count in pairs if not numbers.is_missing(cell)}

    def _are_mostly(self, name: str, test: Callable[[str], object]) -> bool:
        """A stray word among numbers or dates is a mistake to report, not a category."""
        cells = dict(itertools.islice(self.cells(name).items(), _FIRST_CELLS))
        passed = [count for cell, count in cells.items() if test(cell)]
        enough = len(passed) >= 0.75 * len(cells) or sum(passed) >= 0.95 * sum(cells.values())
        return bool(passed) and enough

    def kind(self, name: str) -> str:
        if self._are_mostly(name, lambda cell: numbers.readings(cell)[0]):
            # Postcodes, account numbers and the like.
            is_code = re.compile(r"\s*(0[0-9]+|[0-9]{16,})\s*").fullmatch
            if len(self._units(name)) > 1:
                return "category"
            return "code" if any(map(is_code, self.cells(name))) else "number"
        return (
            "date" if self._are_mostly(name, lambda cell: dates.readings(cell)[0]) else "category"
        )

    def _units(self, name: str) -> Counter[str]:
        return Counter(filter(None, (numbers.readings(cell)[1] for cell in self._dressed(name))))

    def _dressed(self, name: str) -> Iterator[str]:
        cells = (cell for cell in self.cells(name) if not cell.isdigit())
        return itertools.islice(cells, 4 * _FIRST_CELLS)

    def unit(self, name: str) -> str:
        return next((unit for unit, _ in self._units(name).most_common(1)), "")

    def decimal_mark(self, name: str) -> str | None:
        return _proven(numbers.readings(cell)[0] for cell in self._dressed(name))

    def has_commas(self, name: str) -> bool:
        return any("," in cell for cell in self.cells(name))

    def date_order(self, name: str) -> str | None:
        return _proven(dates.readings(cell)[0] for cell in self.cells(name))


def _proven(readings: Iterator[Mapping[str, object]]) -> str | None:
    """The convention of the first cell that can be read in only one."""
    return next((next(iter(ways)) for ways in readings if len(ways) == 1), None)
