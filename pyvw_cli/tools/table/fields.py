"""Reads batches by a plan: each becomes labels, weights, tags, and tidy numbers and categories."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import (
    CellError,
    Column,
    cells_of,
    map_cells,
    map_distinct,
    text_of,
)
from pyvw_cli.readers.tables.rows import RecordBatch, TableReader, excerpt, note
from pyvw_cli.tools.converting.labels import LabelFormatter
from pyvw_cli.tools.converting.lines import tidied
from pyvw_cli.tools.table import categories, dates, numbers
from pyvw_cli.tools.table.plan import NUMBER_KINDS, Input, Plan
from pyvw_cli.tools.table.profiles import TableProfile, sort_of

_has_digits = Kernel("convert.spellings.has_digits")


class FieldBatch(NamedTuple):
    """Text columns, with an empty cell for a missing value. The first three may be None."""

    labels: Column
    weights: Column
    tags: Column
    fields: list[Column]

    @property
    def size(self) -> int:
        return len(self.fields[0])

    def columns(self) -> list[Column]:
        return [self.labels, self.weights, self.tags, *self.fields]

    @staticmethod
    def of(columns: Iterable[Column]) -> "FieldBatch":
        labels, weights, tags, *fields = columns
        return FieldBatch(labels, weights, tags, fields)

    def changed(self, change: Callable[[Column], Column]) -> "FieldBatch":
        return FieldBatch.of(
            None if column is None else change(column) for column in self.columns()
        )

    def in_slices(self, size: int) -> Iterator["FieldBatch"]:
        for start in range(0, self.size, size):
            part = slice(start, start + size)
            yield self if size >= self.size else self.changed(lambda c, part=part: c[part])  # type: ignore[misc]


class FileConventions:
    """How one file writes numbers and dates.

    An option decides. Failing that, the column's own cells do, then the other columns, and last
    the file that the encoder was fitted on. What stays open is an error once a cell depends on it.
    """

    def __init__(
        self,
        table: TableReader,
        profile: TableProfile,
        inputs: list[Input],
        plan: Plan,
        chosen: dict[str, str],
        guessed: Collection[str],
        keeps_zeros: bool,
    ) -> None:
        """`guessed` are the columns whose kind rests on the first rows alone."""
        self._table, self._profiles, self._plan, self._chosen = table, profile.columns, plan, chosen
        self._guessed, self._keeps_zeros = guessed, keeps_zeros
        marks = (self._profiles[c.name].decimal_mark for c in inputs if c.kind in NUMBER_KINDS)
        orders = (self._profiles[c.name].date_order for c in inputs if c.kind == "date")
        self.decimal_mark = chosen.get("decimal") or _agreed(marks)
        self.date_order = chosen.get("date_order") or _agreed(orders)

    def number_reader(self, column: Input) -> numbers.NumberReader:
        table, name, profile = self._table, column.name, self._profiles[column.name]
        mark = "." if name in table.typed else self._chosen.get("decimal") or profile.decimal_mark
        # Where commas also part the cells, one column like "1,2" is weak evidence for the others.
        if not mark and (self.decimal_mark, table.delimiter) != (",", ","):
            has_only_points = table.delimiter != ";" and not profile.has_commas
            mark = self.decimal_mark or ("." if has_only_points else self._plan.decimal_mark)
        holds_fractions = column.unit == "%" and profile.holds_fractions()
        return numbers.NumberReader(
            column, mark or numbers.MARKS, holds_fractions, name in self._guessed
        )

    def date_reader(self, column: Input) -> dates.DateReader:
        order = self._chosen.get("date_order") or self._profiles[column.name].date_order
        order = order or self.date_order or self._plan.date_order
        return dates.DateReader(column, (order,) if order else dates.ORDERS)

    def category_reader(self, column: Input) -> Callable[[Column], Column]:
        if column.is_verbatim:
            return functools.partial(categories.verbatim, column)
        return self.watched(column, categories.CategoryReader(column, self._keeps_zeros))

    def watched(
        self, column: Input, read: Callable[[Column], Column]
    ) -> Callable[[Column], Column]:
        """Refuses numbers and dates in a column that was a category only for want of them."""
        if column.name not in self._guessed or not self._profiles[column.name].awaits_values:
            return read

        def check_and_read(cells: Column) -> Column:
            if _has_digits(cells_of(cells)):
                map_distinct(cells, _refuse_value)
            return read(cells)

        return check_and_read


def _refuse_value(cell: str) -> None:
    if (sort := sort_of(cell)) in ("number", "date"):
        raise CellError(
            f"{excerpt(cell)} is the column's first {sort}, too late to make it a column of them\n"
            f"name the column in {'--date' if sort == 'date' else '--numeric'} or --categorical"
        )


def _agreed(findings: Iterable[str | None]) -> str | None:
    found = set(findings) - {None}
    return found.pop() if len(found) == 1 else None


class FieldReader:
    """The inputs carry this file's column names. The label may come from another file."""

    def __init__(
        self,
        inputs: list[Input],
        weight: Input | None,
        tag: str | None,
        conventions: FileConventions,
    ) -> None:
        self._inputs, self._weight, self._tag = inputs, weight, tag
        self._numbers = {
            column.name: conventions.number_reader(column)
            for column in [*inputs, *filter(None, [weight])]
            if column.kind in NUMBER_KINDS
        }
        self._dates = {c.name: conventions.date_reader(c) for c in inputs if c.kind == "date"}
        self._categories = {
            column.name: conventions.category_reader(column)
            for column in inputs
            if column.kind not in (*NUMBER_KINDS, "date")
        }

    def __call__(self, batch: RecordBatch, labels: Column) -> FieldBatch:
        fields = []
        for column in self._inputs:
            with batch.naming(column.name):
                fields += self._fields(column, batch.columns[column.name])
        weights = None
        if self._weight and labels is not None:
            with batch.naming(self._weight.name):
                weights = self._numbers[self._weight.name](batch.columns[self._weight.name])
                if b"-" in bytes(text_of(weights)):
                    weights = map_cells(weights, _not_negative)
            # On a row with no label, vw would take the weight for one.
            weights = numbers.emptied(weights, labels)
        return FieldBatch(
            labels, weights, tidied(batch.columns[self._tag]) if self._tag else None, fields
        )

    def _fields(self, column: Input, cells: Column) -> list[Column]:
        if column.kind == "date":
            return self._dates[column.name](cells)
        if column.kind in NUMBER_KINDS:
            return [_transformed(column, self._numbers[column.name](cells))]
        return [self._categories[column.name](cells)]

    def report(self) -> None:
        for name, reader in self._numbers.items():
            if spellings := sorted(reader.missing_spellings - {""})[:5]:
                note(f"column '{name}': {', '.join(map(excerpt, spellings))} read as missing")


def _transformed(column: Input, values: Column) -> Column:
    transform = {"log": numbers.logarithm, "bucket": numbers.bucket}.get(column.kind)
    return map_cells(values, transform) if transform else values


def _not_negative(weight: str) -> str:
    if weight and float(weight) < 0:
        raise CellError(f"the weight {weight} is negative")
    return weight


class LabelColumnReader:
    def __init__(self, label: Input, plan: Plan, conventions: FileConventions) -> None:
        self._label = label
        self.labels = LabelFormatter(plan.positive, plan.negative, label.is_verbatim)
        if label.kind in NUMBER_KINDS:
            self._read: Callable[[Column], Column] = conventions.number_reader(label)
        else:
            self._read = conventions.watched(label, self.labels.spell)

    def __call__(self, batch: RecordBatch) -> Column:
        with batch.naming(self._label.name):
            return _transformed(self._label, self._read(batch.columns[self._label.name]))
