"""Opens a table and its labels, by a new plan or a saved one, and gives its rows."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import Column, column_of, compute, pa
from pyvw_cli.readers.tables.formats import open_table
from pyvw_cli.readers.tables.rows import ReadOptions, RecordBatch, TableReader, note
from pyvw_cli.readers.text import is_regular
from pyvw_cli.tools.table.decide import ColumnOptions, ColumnRoles, summary
from pyvw_cli.tools.table.fields import FieldBatch, FieldReader, FileConventions, LabelColumnReader
from pyvw_cli.tools.table.plan import NUMBER_KINDS, Input, Plan
from pyvw_cli.tools.table.profiles import ColumnProfile, TableProfile


class ProfiledFile:
    def __init__(self, open_reader: Callable[[], TableReader], is_rereadable: bool) -> None:
        self._open, self.table, self.is_rereadable = open_reader, open_reader(), is_rereadable
        self.missing: Sequence[str] = ()  # cells to read as empty
        self.copied: Collection[str] = ()  # columns to which that does not apply

    @staticmethod
    def at(path: str, reading: ReadOptions) -> "ProfiledFile":
        is_rereadable = os.path.isdir(path) or is_regular(path)
        return ProfiledFile(lambda: open_table(path, reading), is_rereadable)

    def read(self, names: Iterable[str], profiled: Iterable[str]) -> None:
        self.profile = TableProfile(self._batches(self.table, names), profiled)

    def _batches(self, table: TableReader, names: Iterable[str]) -> Iterator[RecordBatch]:
        return (with_blanks(batch, self.missing, self.copied) for batch in table.batches(names))

    def complete_profile(self, is_open: Callable[[ColumnProfile], bool]) -> None:
        names = [name for name, column in self.profile.columns.items() if is_open(column)]
        if names and self.is_rereadable and not self.profile.is_complete:
            again = self._open()
            again.is_skimmed = True
            self.profile.complete(self._batches(again, names), names)


def with_blanks(
    batch: RecordBatch, missing: Sequence[str], copied: Collection[str] = ()
) -> RecordBatch:
    def blanked(cells: Column) -> Column:
        trimmed = compute("utf8_trim_whitespace", cells)
        for word in missing:
            is_word = compute("equal", trimmed, pa.scalar(word.strip()))
            cells = compute("if_else", is_word, pa.scalar(""), pa.concat_arrays([cells]))
        return cells

    if not missing:
        return batch
    return batch._replace(
        columns=batch.columns
        | {name: blanked(batch.columns[name]) for name in batch.columns.keys() - set(copied)}
    )


class TableSource:
    """Call `decide` or `follow`, and then go through `rows` once.

    A long file is read an extra time first, so that its last rows count as much as its first.
    `optimistic` spares that: a row that breaks the plan is then a `BadCellError`, and if
    `is_provisional` the caller should start again without it. A pipe is always read so.
    """

    def __init__(
        self,
        path: str,
        label_path: str | None,
        reading: ReadOptions,
        chosen: dict[str, str],
        optimistic: bool = False,
    ) -> None:
        self._path, self._label_path = path, label_path
        self._reading, self._chosen, self._optimistic = reading, chosen, optimistic
        self._label_file: ProfiledFile | None = None
        self._label_reader: LabelColumnReader | None = None
        self._label_parts: list[Input] = []
        self.row_count = 0
        self.is_provisional = False

    def decide(self, choices: ColumnOptions) -> tuple[Plan, str]:
        """A new plan, and its summary."""
        reading = self._reading._replace(expected=choices.names())
        file = ProfiledFile.at(self._path, reading)
        table = file.table
        self._label_parts = self._label_inputs(table)
        parts = [column.name for column in self._label_parts]
        roles = ColumnRoles(table, choices, bool(self._label_path or parts))
        table.single_valued = set(roles.columns()) - {roles.label}
        unread = {roles.tag, roles.label if choices.positive else None}
        profiled = {*roles.features, *filter(None, [roles.weight]), *set(roles.columns()) - unread}
        file.read([*roles.columns(), *parts], profiled | {*parts})
        label_name = roles.label
        if self._label_path:
            label_name = self._open_labels(self._label_path, choices.label)
        self._complete_profiles(file, lambda column: not column.is_settled)
        label_profile = (self._label_file or file).profile
        label = roles.label_input(label_profile, label_name) if label_name else None
        plan = roles.plan(file.profile, label)
        roles.note_ids(plan, file.profile)
        conventions = self._prepare(file, plan, roles.inferred(plan))
        plan = plan._replace(
            label=plan.label and plan.label._replace(name=roles.label or choices.label or ""),
            decimal_mark=conventions.decimal_mark,
            date_order=conventions.date_order,
        )
        return plan, summary(
            plan, (name for name in table.names if name in roles.dropped - {*parts})
        )

    def follow(self, plan: Plan) -> None:
        """Match the saved plan's columns by name. Only the label and the weight may be absent."""
        names = [column.name for column in plan.inputs]
        no_header = self._reading.no_header or plan.unnamed_width is not None
        file = ProfiledFile.at(
            self._path, self._reading._replace(expected=names, no_header=no_header)
        )
        table = file.table
        if plan.unnamed_width not in (None, len(table.names)):
            raise DataError(
                f"{table.source} has {len(table.names)} columns, and the encoder needs "
                f"{plan.unnamed_width}\nwith no header, columns are matched by position"
            )
        label_name = None
        if plan.label and self._label_path:
            has_header = plan.label_is_separate and plan.label.name
            label_name = self._open_labels(self._label_path, has_header or None)
        elif self._label_path:
            raise DataError("the encoder was fitted with no label, so it takes no --label-file")
        elif plan.label and plan.label.name:
            label_name = table.find(plan.label.name)
        if plan.label and not label_name:
            note(f"{table.source} has no label column, so its rows have no label")
        here = plan._replace(
            inputs=[column._replace(name=table.column(column.name)) for column in plan.inputs],
            label=plan.label._replace(name=label_name) if plan.label and label_name else None,
            weight=table.find(plan.weight) if plan.weight and label_name else None,
            tag=plan.tag and table.column(plan.tag),
        )
        if plan.weight and label_name and not here.weight:
            note(f"{table.source} has no column '{plan.weight}', so every row has weight 1")
        self._label_parts = self._label_inputs(table)
        inputs = self._own_inputs(here)
        wanted = [*(column.name for column in inputs), *filter(None, [here.tag])]
        table.single_valued = set(wanted) - {label_name}
        file.read(wanted, (c.name for c in inputs if c.kind in (*NUMBER_KINDS, "date")))
        self._complete_profiles(file, lacks_convention)
        self._prepare(file, here, None)

    def _open_labels(self, path: str, name: str | None) -> str:
        """The file has a header only if the label has a name."""
        reading = ReadOptions(
            encoding=self._reading.encoding,
            no_header=not name,
            expected=[name] if name else [],
            allow_spaces=bool(name),
        )
        file = self._label_file = ProfiledFile.at(path, reading)
        names = file.table.names
        if not name and len(names) > 1:
            raise DataError(f"{path} has {len(names)} columns; name the label's with --label")
        name = file.table.column(name) if name else names[0]
        file.read([name], [name])
        return name

    def _complete_profiles(
        self, table: ProfiledFile, is_open: Callable[[ColumnProfile], bool]
    ) -> None:
        files = [table, *filter(None, [self._label_file])]
        if self._optimistic and all(file.is_rereadable for file in files):
            self.is_provisional = not all(file.profile.is_complete for file in files)
        else:
            for file in files:
                file.complete_profile(is_open)

    def _own_inputs(self, plan: Plan) -> list[Input]:
        weight = Input(plan.weight, "number") if plan.weight else None
        others = filter(None, [weight, None if self._label_file else plan.label])
        return [*plan.inputs, *others, *self._label_parts]

    def _label_inputs(self, table: TableReader) -> list[Input]:
        """The columns from which a subclass makes labels of its own."""
        return []

    def _prepare(
        self, file: ProfiledFile, plan: Plan, inferred: set[str] | None
    ) -> FileConventions:
        """`plan` has this file's names. If it is new, `inferred` are those of guessed kinds."""

        def conventions_of(file: ProfiledFile, inputs: list[Input]) -> FileConventions:
            guessed = () if inferred is None or file.profile.is_complete else inferred
            keeps_zeros = self.is_provisional and inferred is not None
            return FileConventions(
                file.table, file.profile, inputs, plan, self._chosen, guessed, keeps_zeros
            )

        conventions = for_labels = conventions_of(file, self._own_inputs(plan))
        if plan.label:
            if self._label_file:
                for_labels = conventions_of(self._label_file, [plan.label])
            self._label_reader = LabelColumnReader(plan.label, plan, for_labels)
        weight = Input(plan.weight, "number") if plan.weight else None
        self._read = FieldReader(plan.inputs, weight, plan.tag, conventions)
        self._batches = file.profile.batches
        return conventions

    def rows(self) -> Iterator[FieldBatch]:
        return map_in_order(lambda pair: self._rows_of(*pair), self._with_separate_labels())

    def _rows_of(self, batch: RecordBatch, labels: Column) -> FieldBatch:
        if self._label_reader and labels is None:
            labels = self._label_reader(batch)
        return self._read(batch, labels)

    def _with_separate_labels(self) -> Iterator[tuple[RecordBatch, Column]]:
        separate: Iterator[Column] = iter([])
        if self._label_file and self._label_reader:
            separate = map(self._label_reader, self._label_file.profile.batches)
        waiting, label_count = column_of([]), 0
        for batch in self._batches:
            self.row_count += batch.size
            while len(waiting) < batch.size and (more := next(separate, None)) is not None:
                waiting, label_count = pa.concat_arrays([waiting, more]), label_count + len(more)
            if not self._label_file:
                yield batch, None
            elif len(waiting) >= batch.size:
                yield batch, waiting[: batch.size]
            waiting = waiting[batch.size :]
        label_count += sum(map(len, separate))
        if self._label_file and label_count != self.row_count:
            raise DataError(
                f"{self._label_path} has {label_count} labels for {self.row_count} rows\n"
                "if it starts with a header, give that name as --label"
            )

    def check_positives(self, is_saved: bool = True) -> None:
        if self._label_reader:
            self._label_reader.labels.check_positives(is_saved)

    def negatives(self) -> list[str] | None:
        """For the plan to keep, once all the rows are read."""
        return self._label_reader.labels.negatives() if self._label_reader else None

    def report(self) -> None:
        self._read.report()
        if self._label_reader:
            self._label_reader.labels.report()


def lacks_convention(column: ColumnProfile) -> bool:
    is_proven = column.decimal_mark or column.date_order
    return column.is_empty or (column.has_ambiguous_cells and not is_proven)
