"""Opens a table and its labels, by a new plan or a saved one, and gives its rows."""

from collections.abc import Iterator

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import Column, column_of, pa
from pyvw_cli.readers.tables.formats import open_table
from pyvw_cli.readers.tables.rows import ReadOptions, RecordBatch, TableReader, note
from pyvw_cli.tools.table.decide import ColumnOptions, ColumnRoles, summary
from pyvw_cli.tools.table.fields import FieldBatch, FieldReader, FileConventions, LabelColumnReader
from pyvw_cli.tools.table.plan import Input, Plan
from pyvw_cli.tools.table.sample import Sample


class TableSource:
    """Call `decide` or `follow`, and then go through `rows` once."""

    def __init__(
        self, path: str, label_path: str | None, reading: ReadOptions, chosen: dict[str, str]
    ) -> None:
        self._path, self._label_path = path, label_path
        self._reading, self._chosen = reading, chosen
        self._label_file: tuple[TableReader, Sample] | None = None
        self._label_reader: LabelColumnReader | None = None
        self.row_count = 0

    def decide(self, choices: ColumnOptions) -> tuple[Plan, str]:
        """A new plan, and its summary."""
        table = open_table(self._path, self._reading._replace(expected=choices.names()))
        roles = ColumnRoles(table, choices, self._label_path is not None)
        table.single_valued = set(roles.columns()) - {roles.label}
        sample = Sample(table.batches(roles.columns()))
        label = roles.label and roles.label_input(sample, roles.label)
        if self._label_path:
            name, label_sample = self._open_labels(self._label_path, choices.label)
            label = roles.label_input(label_sample, name)
        plan = roles.plan(sample, label or None)
        conventions = self._prepare(table, sample, plan)
        plan = plan._replace(
            label=plan.label and plan.label._replace(name=roles.label or choices.label or ""),
            decimal_mark=conventions.decimal_mark,
            date_order=conventions.date_order,
        )
        return plan, summary(plan, (name for name in table.names if name in roles.dropped))

    def follow(self, plan: Plan) -> None:
        """Match the saved plan's columns by name. Only the label and the weight may be absent."""
        names = [column.name for column in plan.inputs]
        no_header = self._reading.no_header or plan.unnamed_width is not None
        table = open_table(self._path, self._reading._replace(expected=names, no_header=no_header))
        if plan.unnamed_width not in (None, len(table.names)):
            raise DataError(
                f"{table.source} has {len(table.names)} columns, and the encoder needs "
                f"{plan.unnamed_width}\nwith no header, columns are matched by position"
            )
        label_name = None
        if plan.label and self._label_path:
            has_header = plan.label_is_separate and plan.label.name
            label_name, _ = self._open_labels(self._label_path, has_header or None)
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
        others = [None if self._label_path else label_name, here.weight, here.tag]
        wanted = [*(column.name for column in here.inputs), *filter(None, others)]
        self._prepare(table, Sample(table.batches(wanted)), here)

    def _open_labels(self, path: str, name: str | None) -> tuple[str, Sample]:
        """The file has a header only if the label has a name."""
        reading = ReadOptions(encoding=self._reading.encoding, no_header=not name)
        table = open_table(path, reading._replace(expected=[name] if name else []))
        if not name and len(table.names) > 1:
            raise DataError(f"{path} has {len(table.names)} columns; name the label's with --label")
        name = table.column(name) if name else table.names[0]
        self._label_file = table, Sample(table.batches([name]))
        return name, self._label_file[1]

    def _prepare(self, table: TableReader, sample: Sample, plan: Plan) -> FileConventions:
        """`plan` has the names of this file's columns."""
        weight = Input(plan.weight, "number") if plan.weight else None
        own_label = None if self._label_file else plan.label
        inputs = [*plan.inputs, *filter(None, [weight, own_label])]
        conventions = for_labels = FileConventions(table, sample, inputs, plan, self._chosen)
        if plan.label:
            if self._label_file:
                for_labels = FileConventions(*self._label_file, [plan.label], plan, self._chosen)
            self._label_reader = LabelColumnReader(plan.label, plan.positive, for_labels)
        self._read = FieldReader(plan.inputs, weight, plan.tag, conventions)
        self._batches = sample.all_batches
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
            separate = map(self._label_reader, self._label_file[1].all_batches)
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

    def check_positives(self) -> None:
        if self._label_reader:
            self._label_reader.labels.check_positives()

    def report(self) -> None:
        self._read.report()
        if self._label_reader:
            self._label_reader.labels.report()
