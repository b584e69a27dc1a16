"""What a table's cells say about each column: its kind, and how it writes numbers or dates.

A profile is made of counts and sets, so the order of the rows does not matter to it.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime

from pyvw_cli.readers.tables.arrow import Column, compute
from pyvw_cli.readers.tables.rows import RecordBatch
from pyvw_cli.tools.table import categories, dates, numbers
from pyvw_kernels.records.cells import NumberScan

SAMPLE_ROWS = 10_000
_MAX_SAMPLE_BATCHES = 16
_MAX_WORDS = 100  # different ones; a column with more has no mere strays
_MAX_VALUES = 3 * _MAX_WORDS
_MIN_PLACEHOLDER_COUNT = 5
_RECENT_YEARS = range(1970, 2040)


class ColumnProfile:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()  # of cells that are a "number", "date" or "word"
        self.words: Counter[str] = Counter()
        self.units: Counter[str] = Counter()
        self.decimal_mark: str | None = None  # by the first cell that allows only one
        self.date_order: str | None = None
        self.has_commas = False
        self.has_ambiguous_cells = False  # they depend on the mark or the order
        self._code_widths: set[int] = set()  # of numbers with leading zeros
        self._has_codes = self._is_text = False
        self._values: dict[str, set[str]] = {"number": set(), "date": set()}  # the first few
        self._plain: list[Column] = []  # more numbers, which are seldom looked at

    def update(self, column: Column) -> None:
        if self._is_text:
            return
        scan, others = numbers.scan_numbers(column)
        if scan.plain_count:
            self.counts["number"] += scan.plain_count
            self._plain += [column] * (len(self._plain) < 2)
            self.decimal_mark = self.decimal_mark or ("." if scan.proves_point else None)
            self.has_ambiguous_cells |= bool(scan.has_point)
        if scan.other_count:
            self._add_others(others, scan)

    def _add_others(self, column: Column, scan: NumberScan) -> None:
        if not scan.has_codes and numbers.finite_floats(column):  # exponents, mostly
            self.counts["number"] += len(column)
            self._values["number"].update(column[: 1 if self._plain else _MAX_VALUES].to_pylist())
            self.decimal_mark = self.decimal_mark or ("." if "." in column[0].as_py() else None)
            return
        if len(column) > scan.plain_count and not self._is_typed() and _looks_like_text(column):
            self._is_text = True
            return
        cells, counts = compute("value_counts", column).flatten()
        for cell, count in zip(cells.to_pylist(), counts.to_pylist(), strict=True):
            self._add_cell(cell.strip(), count)

    def _is_typed(self) -> bool:
        return self.counts["number"] + self.counts["date"] > SAMPLE_ROWS * 10

    def _add_cell(self, cell: str, count: int) -> None:
        if not (sort := sort_of(cell)):
            return
        self.counts[sort] += count
        if sort == "word":
            if cell in self.words or len(self.words) <= _MAX_WORDS:
                self.words[cell] += count
            return
        if len(self._values[sort]) < _MAX_VALUES:
            self._values[sort].add(cell)
        if sort == "date":
            days = dates.readings(cell)[0]
            self.date_order = self.date_order or (next(iter(days)) if len(days) == 1 else None)
            self.has_ambiguous_cells |= len(set(days.values())) > 1
        elif numbers.is_code(cell):
            self._has_codes = True
            self._code_widths.update([len(cell)] * cell.startswith("0"))
        else:
            values, unit = numbers.readings(cell)
            self.decimal_mark = self.decimal_mark or (min(values) if len(values) == 1 else None)
            self.has_ambiguous_cells |= len(set(values.values())) > 1
            self.has_commas |= "," in cell
            self.units.update([unit] * bool(unit))

    def _numbers(self) -> set[str]:
        """Some of the different ones."""
        for column in self._plain:
            first = compute("unique", column)[: 2 * _MAX_VALUES].to_pylist()
            self._values["number"].update(cell for cell in first if sort_of(cell) == "number")
        self._plain.clear()
        return self._values["number"]

    def _is_mostly(self, *sorts: str) -> bool:
        """A stray word among numbers or dates is a mistake to report, not a category."""
        if sum(self.counts[sort] for sort in sorts) >= 0.95 * self.counts.total():
            return True
        values = self._values | {"number": self._numbers(), "word": set(self.words)}
        others = sum(len(cells) for sort, cells in values.items() if sort not in sorts)
        return others <= _MAX_WORDS and sum(len(values[sort]) for sort in sorts) >= 3 * others

    def kind(self) -> str:
        if self._is_text or self.is_empty:
            return "category"
        if self.truth_values():
            return "boolean"
        if self.counts["date"] and self._is_mostly("date", *["number"] * self.holds_serials()):
            return "date"
        if not self._is_mostly("number") or len(self.units) > 1:
            return "category"
        return "code" if self._has_codes else "number"

    @property
    def is_empty(self) -> bool:
        return not self.counts and not self._is_text

    @property
    def is_settled(self) -> bool:
        """Whether it is a category whatever follows. A word or two may only mark missing values."""
        return self._is_text or (len(self.words) > 2 and self.kind() == "category")

    @property
    def awaits_values(self) -> bool:
        """Whether a first number or date could still make it a column of them."""
        return not (self.is_settled or self.counts["number"] or self.counts["date"])

    def truth_values(self) -> list[str]:
        if self.counts["date"] or not self.words:
            return []
        return categories.truth_values(self.words, self._numbers())

    def unit(self) -> str:
        return next((unit for unit, _ in self.units.most_common(1)), "")

    def code_width(self) -> int:
        """The digits that its codes are padded to, or 0 if their zeros tell codes apart."""
        return 0 if len(self._code_widths) > 1 else max(self._code_widths, default=1)

    def placeholders(self) -> list[str]:
        """A word or two that recur among numbers or dates stand for a missing one."""
        recurring = [word for word, count in self.words.items() if count >= _MIN_PLACEHOLDER_COUNT]
        return sorted(filter(numbers.may_be_placeholder, recurring)) if len(recurring) <= 2 else []

    def holds_serials(self) -> bool:
        """Whether its numbers could all be a spreadsheet's dates."""
        return all(map(dates.serial, self._numbers()))

    def recent_serials(self) -> list[datetime]:
        """Its first numbers as dates, if they vary, and all fall in the years of most records."""
        moments = map(dates.serial, self._numbers())
        recent = [moment for moment in moments if moment and moment.year in _RECENT_YEARS]
        return recent if len(recent) == len(self._numbers()) > 1 and not self.units else []

    def holds_whole_numbers(self) -> bool:
        return all(cell.strip().isdecimal() for cell in self._numbers())

    def holds_fractions(self) -> bool:
        """Whether its numbers look like shares, written without a percent sign."""
        values = (value for cell in self._numbers() for value in numbers.readings(cell)[0].values())
        return not self.units and max(map(abs, values), default=0) <= 1


def _looks_like_text(column: Column) -> bool:
    """Names, ids and prose would take long to go through, and a spread of them tells."""
    cells = compute("unique", column[: 20 * _MAX_WORDS])
    if len(cells) <= 2 * _MAX_WORDS:
        cells = compute("unique", column)
    if len(cells) <= 2 * _MAX_WORDS:
        return False
    spread = [cells[at].as_py() for at in range(0, len(cells), len(cells) // 20)]
    return 4 * sum(sort_of(cell) == "word" for cell in spread) > 3 * len(spread)


def sort_of(cell: str) -> str:
    if numbers.is_missing(cell):
        return ""
    if cell.isdecimal() or numbers.readings(cell)[0]:
        return "number"
    return "date" if dates.readings(cell)[0] else "word"


class TableProfile:
    """The profiles of some columns, from the first rows until `complete` has read them all."""

    def __init__(self, batches: Iterator[RecordBatch], names: Iterable[str]) -> None:
        self.columns = {name: ColumnProfile() for name in names}
        self.is_complete = False
        sample: list[RecordBatch] = []
        for batch in batches:
            sample.append(batch)
            if self._has_enough(sample[:-1]):
                break
            for name, column in self.columns.items():
                column.update(batch.columns[name])
        else:
            self.is_complete = True
        self.batches = itertools.chain(sample, batches)

    def _has_enough(self, sample: list[RecordBatch]) -> bool:
        if len(sample) >= _MAX_SAMPLE_BATCHES or not self.columns:
            return bool(sample)
        has_rows = sum(batch.size for batch in sample) >= SAMPLE_ROWS
        return has_rows and not any(column.is_empty for column in self.columns.values())

    def complete(self, batches: Iterable[RecordBatch], names: list[str]) -> None:
        """Profile these columns again, from another reading of the whole table."""
        self.columns |= {name: ColumnProfile() for name in names}
        for batch in batches:
            for name in names:
                self.columns[name].update(batch.columns[name])
        self.is_complete = True
