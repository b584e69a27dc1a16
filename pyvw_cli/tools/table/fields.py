"""Reads batches by a plan: each becomes labels, weights, tags, and tidy numbers and categories."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pyvw_cli.readers.tables.arrow import CellError, Column, compute, map_cells, pa, text_of
from pyvw_cli.readers.tables.rows import RecordBatch, TableReader, excerpt, note
from pyvw_cli.tools.converting.labels import LabelFormatter
from pyvw_cli.tools.converting.lines import tidied
from pyvw_cli.tools.table import dates, numbers
from pyvw_cli.tools.table.plan import NUMBER_KINDS, Input, Plan
from pyvw_cli.tools.table.sample import Sample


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
        sample: Sample,
        inputs: list[Input],
        plan: Plan,
        chosen: dict[str, str],
    ) -> None:
        self._table, self._sample, self._plan, self._chosen = table, sample, plan, chosen
        self._marks = {
            c.name: sample.decimal_mark(c.name) for c in inputs if c.kind in NUMBER_KINDS
        }
        self._orders = {c.name: sample.date_order(c.name) for c in inputs if c.kind == "date"}
        self.decimal_mark = chosen.get("decimal") or _agreed(self._marks.values())
        self.date_order = chosen.get("date_order") or _agreed(self._orders.values())

    def number_reader(self, column: Input) -> numbers.NumberReader:
        table, name = self._table, column.name
        mark = "." if name in table.typed else self._chosen.get("decimal") or self._marks[name]
        # Where commas also part the cells, one column like "1,2" is weak evidence for the others.
        if not mark and (self.decimal_mark, table.delimiter) != (",", ","):
            has_only_points = table.delimiter != ";" and not self._sample.has_commas(name)
            mark = self.decimal_mark or ("." if has_only_points else self._plan.decimal_mark)
        return numbers.NumberReader(mark or numbers.MARKS, column.unit)

    def date_reader(self, column: Input) -> dates.DateReader:
        order = self._chosen.get("date_order") or self._orders[column.name] or self.date_order
        order = order or self._plan.date_order
        return dates.DateReader((order,) if order else dates.ORDERS)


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
            weights = compute("if_else", compute("equal", labels, pa.scalar("")), labels, weights)
        return FieldBatch(
            labels, weights, tidied(batch.columns[self._tag]) if self._tag else None, fields
        )

    def _fields(self, column: Input, cells: Column) -> list[Column]:
        if column.kind == "date":
            return self._dates[column.name](cells)
        if column.kind in NUMBER_KINDS:
            values = self._numbers[column.name](cells)
            transform = {"log": numbers.logarithm, "bucket": numbers.bucket}.get(column.kind)
            return [map_cells(values, transform) if transform else values]
        cells = tidied(cells)
        if column.kind == "boolean":  # spreadsheets, pandas and Parquet each have their own case
            return [compute("ascii_lower", cells)]
        if column.kind == "code" and re.search(rb"[.,]", text_of(cells)):
            # One empty cell makes a data frame write 12 as 12.0, and it is still the same code.
            cells = map_cells(cells, lambda code: re.sub(r"^(-?[0-9]+)[.,]00?$", r"\1", code))
        return [cells]

    def report(self) -> None:
        for name, reader in self._numbers.items():
            if spellings := sorted(reader.missing_spellings - {""})[:5]:
                note(f"column '{name}': {', '.join(map(excerpt, spellings))} read as missing")


def _not_negative(weight: str) -> str:
    if weight and float(weight) < 0:
        raise CellError(f"the weight {weight} is negative")
    return weight


class LabelColumnReader:
    def __init__(self, label: Input, positive: list[str], conventions: FileConventions) -> None:
        self._name, self.labels = label.name, LabelFormatter(positive)
        self._read: Callable[[Column], Column] = self.labels.spell
        if label.kind == "number":
            self._read = conventions.number_reader(label)

    def __call__(self, batch: RecordBatch) -> Column:
        with batch.naming(self._name):
            return self._read(batch.columns[self._name])
