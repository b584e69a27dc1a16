"""Opens a source, by a new schema or a model's, and reads it into frames."""

import contextlib
import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import Column, cast, compute, pa, text_of
from pyvw_cli.readers.tables.rows import BadCellError, ReadOptions, RecordBatch, excerpt
from pyvw_cli.tools.fitting.inputs import kinds
from pyvw_cli.tools.fitting.inputs.arrays import category_keys
from pyvw_cli.tools.fitting.inputs.frame import Frame, to_numpy
from pyvw_cli.tools.fitting.inputs.schema import CATEGORY_KINDS, Schema
from pyvw_cli.tools.table.decide import ColumnRoles
from pyvw_cli.tools.table.fields import FieldReader, FileConventions
from pyvw_cli.tools.table.numbers import NumberReader, as_floats, without_empty
from pyvw_cli.tools.table.plan import Input
from pyvw_cli.tools.table.source import ProfiledFile, lacks_convention
from pyvw_cli.tools.text.tokens import Tokeniser, TokenOptions

_tokens = Tokeniser(TokenOptions())
_NAN = pa.scalar(np.nan, pa.float64())


class SourceOptions(NamedTuple):
    """How one file is written."""

    reading: ReadOptions = ReadOptions()
    decimal: str | None = None
    date_order: str | None = None
    na: Sequence[str] = ()

    @staticmethod
    def among(given: dict[str, Any]) -> "SourceOptions":
        reading = ReadOptions(**{n: given[n] for n in ReadOptions._fields if n in given})
        return SourceOptions(reading, given["decimal"], given["date_order"], given["na"])


def open_new(path: str, source: SourceOptions, options: kinds.KindOptions) -> "FrameReader":
    """Decides the schema."""
    choices = options.for_table()
    reading = source.reading._replace(
        expected=[*choices.names(), options.label],
        allow_documents=options.label == "label",  # as in fastText's files and in class folders
        finds_all_keys=True,
    )
    file = ProfiledFile.at(path, reading)
    table, file.missing = file.table, source.na
    if options.label == "label" and table.names and not table.find("label"):
        listed = ", ".join(excerpt(name, 30) for name in table.names[-12:])
        raise UsageError(
            "name the column to predict with --label\n"
            f"the last columns of {table.source} are {listed}"
        )
    roles = ColumnRoles(table, choices, label_is_separate=False)
    wanted = [*roles.columns(), *([table.column(options.time)] if options.time else [])]
    table.single_valued = set(wanted) - {roles.label}
    file.read(wanted, wanted)
    file.complete_profile(lambda column: not column.is_settled)
    first = next(file.profile.batches)
    file.profile.batches = itertools.chain([first], file.profile.batches)
    schema = kinds.decide(table, roles, file.profile, first, options)
    guessed = () if file.profile.is_complete else roles.inferred(schema.plan) - {roles.label}
    reader = FrameReader(file, schema, source, guessed)
    conventions = reader.conventions
    plan = schema.plan._replace(
        decimal_mark=conventions.decimal_mark, date_order=conventions.date_order
    )
    reader.schema = schema._replace(plan=plan)
    return reader


def open_for(schema: Schema, path: str, source: SourceOptions) -> ProfiledFile:
    width = schema.plan.unnamed_width
    reading = source.reading._replace(
        expected=schema.names,
        no_header=source.reading.no_header or width is not None,
        allow_documents=schema.names == ["text"],
    )
    file = ProfiledFile.at(path, reading)
    # Without the label, the columns after it would move up.
    if width and len(file.table.names) not in (width, width - (schema.label == f"c{width}")):
        raise DataError(
            f"{file.table.source} has {len(file.table.names)} columns, and the model needs "
            f"{width}\nwith no header, columns are matched by position"
        )
    return file


def follow(
    schema: Schema,
    file: ProfiledFile,
    source: SourceOptions,
    *,
    has_labels: bool = False,
    extras: Sequence[str] = (),
) -> "FrameReader":
    """Matches the schema's columns by name. `extras` are read too, and stay in each batch."""
    plan, table, file.missing = schema.plan, file.table, [*schema.missing, *source.na]
    inputs = [column._replace(name=table.column(column.name)) for column in plan.inputs]
    label = table.column(schema.label) if has_labels else None
    weight = table.find(plan.weight) if has_labels and plan.weight else None
    others = list(filter(None, [label, weight]))
    wanted = [*(column.name for column in inputs), *others, *extras]
    table.single_valued = set(wanted) - {label}
    file.copied = set(extras) - {column.name for column in inputs}
    file.read(wanted, [*(c.name for c in inputs if c.kind in ("number", "date")), *others])
    file.complete_profile(lacks_convention)
    plan = plan._replace(
        inputs=inputs, label=Input(label, "category") if label else None, weight=weight
    )
    return FrameReader(file, schema._replace(plan=plan, time=None), source, ())


class FrameReader:
    """The schema carries this file's column names. Calls may come from any thread."""

    def __init__(
        self, file: ProfiledFile, schema: Schema, source: SourceOptions, guessed: Collection[str]
    ) -> None:
        self.schema, self.batches, self.source = schema, file.profile.batches, file.table.source
        plan = schema.plan
        chosen = {"decimal": source.decimal or "", "date_order": source.date_order or ""}
        self._label, self._weight = (
            plan.label,
            Input(plan.weight, "number") if plan.weight else None,
        )
        typed = [column for column in plan.inputs if column.kind != "text"]
        typed += filter(None, [self._weight, schema.time])

        def conventions(inputs: list[Input]) -> FileConventions:
            return FileConventions(file.table, file.profile, inputs, plan, chosen, guessed, False)

        self.conventions = conventions(typed)
        self._readers = {
            (c.name, c.kind): FieldReader([c], None, None, self.conventions) for c in typed
        }
        self.amounts: NumberReader | None = None  # reads the label, if it proves to be a number
        if plan.label:
            amount = Input(schema.label, "number", unit=file.profile.columns[schema.label].unit())
            self.amounts = conventions([*typed, amount]).number_reader(amount)

    def frames(self) -> Iterator[Frame]:
        return map_in_order(self, self.batches)

    def __call__(self, batch: RecordBatch) -> Frame:
        inputs, time = self.schema.plan.inputs, self.schema.time
        measured = [c for kind in ("number", "date") for c in inputs if c.kind == kind]
        numbers = list(itertools.chain(*(self._numbers(batch, column) for column in measured)))
        keys = [
            self._keys(batch, c, at in self.schema.cased)
            for at, c in enumerate(inputs)
            if c.kind in CATEGORY_KINDS
        ]
        return Frame(
            np.array(numbers, np.float64).reshape(-1, batch.size),
            np.array(keys, np.uint32).reshape(-1, batch.size),
            [_tokens(batch.columns[column.name]) for column in inputs if column.kind == "text"],
            batch.columns[self._label.name] if self._label else None,
            self._importance(batch),
            self._numbers(batch, time)[0] if time else np.zeros(batch.size, np.float32),
        )

    def _fields(self, batch: RecordBatch, column: Input) -> list[Column]:
        try:
            return self._readers[column.name, column.kind](batch, None).fields
        except BadCellError as error:
            ours = "; if it stands for no value, give it to --na"
            raise DataError(
                str(error).replace(", or name the column in --categorical", ours)
            ) from error

    def _keys(self, batch: RecordBatch, column: Input, keeps_case: bool) -> np.ndarray:
        (cells,) = self._fields(batch, column)
        lower = "ascii_lower" if bytes(text_of(cells)).isascii() else "utf8_lower"
        return category_keys(cells if keeps_case else compute(lower, cells))

    def _numbers(self, batch: RecordBatch, column: Input) -> list[np.ndarray]:
        if column.kind == "number":
            return [floats(*self._fields(batch, column))]
        try:  # Arrow reads the usual form much faster
            moments = cast(without_empty(batch.columns[column.name]), pa.timestamp("s"))
            seconds = cast(cast(moments, pa.int64()), pa.float64())
            return _calendar(
                np.floor(to_numpy(compute("coalesce", seconds, _NAN), np.float64) / 3600)
            )
        except pa.ArrowInvalid:
            year, month, day, _, hour = self._fields(batch, column)
        months = np.nan_to_num((floats(year) - 1970) * 12 + floats(month) - 1).astype(np.int64)
        days = months.astype("M8[M]").astype("M8[D]").astype(np.int64) + floats(day) - 1
        return _calendar(24 * days + np.nan_to_num(floats(hour)))

    def _importance(self, batch: RecordBatch) -> np.ndarray:
        if not self._weight:
            return np.ones(batch.size, np.float32)
        weights = np.nan_to_num(self._numbers(batch, self._weight)[0], nan=1)
        if len(bad := np.flatnonzero((weights < 0) | (weights > 1e30))):
            raise DataError(
                f"{batch.source}, row {batch.rows_before + bad[0] + 1}: "
                f"the weight {weights[bad[0]]:g} is negative or too large"
            )
        return weights.astype(np.float32)


def floats(numbers: Column) -> np.ndarray:
    """Of tidy numbers, with NaN for an empty cell."""
    with contextlib.suppress(pa.ArrowInvalid):
        return to_numpy(cast(numbers, pa.float64()), np.float64)
    return to_numpy(compute("coalesce", as_floats(numbers), _NAN), np.float64)


def _calendar(hours: np.ndarray) -> list[np.ndarray]:
    """A date's fields, from the hours since 1970."""
    days = np.nan_to_num(hours).astype(np.int64) // 24
    months = days.astype("M8[D]").astype("M8[M]")
    day = days - months.astype("M8[D]").astype(np.int64) + 1
    fields = [hours / 24, months.astype(np.int64) % 12 + 1, day, (days + 3) % 7, hours - 24 * days]
    return [np.where(np.isnan(hours), np.nan, field) for field in fields]
