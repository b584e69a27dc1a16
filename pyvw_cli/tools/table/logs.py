"""A bandit's log as a table: three of its columns make the label `ACTION:COST:PROBABILITY`."""

import textwrap
from collections.abc import Callable
from typing import Any

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.readers.tables.arrow import CellError, Column, compute, distinct, map_cells, pa
from pyvw_cli.readers.tables.formats import open_table
from pyvw_cli.readers.tables.rows import RecordBatch, TableReader, excerpt, note
from pyvw_cli.tools.converting.labels import LabelFormatter, note_look_alikes
from pyvw_cli.tools.converting.lines import LinePart, join
from pyvw_cli.tools.table.decide import ColumnOptions
from pyvw_cli.tools.table.fields import FieldBatch, FileConventions
from pyvw_cli.tools.table.plan import Input, LogColumns, Plan
from pyvw_cli.tools.table.source import ProfiledFile, TableSource
from pyvw_cli.tools.text_table import printable
from pyvw_cli.training.classes import in_natural_order

_MAX_ACTIONS = 1 << 16


class LogSource(TableSource):
    """For a new plan it reads the table twice, since it must first find the actions."""

    def __init__(self, log: LogColumns, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._log, self._names = log, LabelFormatter([])
        self._columns: list[str] = []  # the action's, the cost's and the probability's, here

    def decide(self, choices: ColumnOptions) -> tuple[Plan, str]:
        named = (self._log.action, self._log.cost, self._log.probability)
        self._log = log = self._log._replace(actions=self._find_actions(named))
        plan, summary = super().decide(choices._replace(drop=[*choices.drop, *named]))
        numbered = ", ".join(f"{at} {printable(name)}" for at, name in enumerate(log.actions, 1))
        if log.actions[0] == "0" and log.actions[-1] == str(len(log.actions) - 1):
            numbered = "each is the table's number plus 1"
        numbered = textwrap.shorten(numbered, 1000, placeholder=" ...")
        lines = [
            textwrap.fill(f"{len(log.actions)} actions: {numbered}", 100, subsequent_indent="  "),
            f"cost: {'minus ' * log.is_reward}{printable(log.cost)}",
            f"learn with: --cb_explore {len(log.actions)}",
        ]
        return plan._replace(log=log), "\n".join(lines + summary.splitlines()[1:])

    def _find_actions(self, named: tuple[str, ...]) -> list[str]:
        table, names = open_table(self._path, self._reading._replace(expected=named)), set[str]()
        if len(set(map(table.column, named))) < len(named):
            raise UsageError("the action, the cost and the probability need a column each")
        table.is_skimmed, column = True, table.column(self._log.action)
        for batch in table.batches([column]):
            with batch.naming(column):
                names.update(distinct(self._names.spell(batch.columns[column]))[0])
            if len(names) > _MAX_ACTIONS:
                raise DataError(f"the column '{column}' has over {_MAX_ACTIONS:,} actions")
        ordered = [name.decode() for name in in_natural_order({n.encode() for n in names if n})]
        if not ordered:
            raise DataError(f"the column '{column}' has no action")
        note_look_alikes("the actions", ordered)
        # Small numbers keep their places, even if the log lacks some of them.
        numbers = list(map(str, range(ordered[0] != "0", 2 * len(ordered) + 10)))
        return numbers[: numbers.index(ordered[-1]) + 1] if names <= {"", *numbers} else ordered

    def _label_inputs(self, table: TableReader) -> list[Input]:
        named = (self._log.action, self._log.cost, self._log.probability)
        if not table.find(self._log.cost):
            note(f"{table.source} has no column '{self._log.cost}', so its rows have no label")
            return []
        self._columns = list(map(table.column, named))
        return list(map(Input, self._columns, ("category", "number", "number")))

    def _prepare(
        self, file: ProfiledFile, plan: Plan, inferred: set[str] | None
    ) -> FileConventions:
        conventions = super()._prepare(file, plan, inferred)
        self._numbers = [conventions.number_reader(Input(n, "number")) for n in self._columns[1:]]
        self._places = {name: str(at) for at, name in enumerate(self._log.actions, 1)}
        return conventions

    def _rows_of(self, batch: RecordBatch, labels: Column) -> FieldBatch:
        rows = super()._rows_of(batch, labels)
        return rows._replace(labels=self._labels(batch)) if self._columns else rows

    def _labels(self, batch: RecordBatch) -> Column:
        readers: list[Callable[[Column], Column]] = [self._names.spell, *self._numbers]
        checks = (self._action, _negated if self._log.is_reward else None, _probability)
        parts = []
        for name, read, check in zip(self._columns, readers, checks, strict=True):
            with batch.naming(name):
                cells = read(batch.columns[name])
                parts.append(map_cells(cells, check) if check else cells)
        gaps = [compute("equal", part, pa.scalar("")) for part in parts]
        is_labelled = compute("invert", compute("and", compute("and", *gaps[:2]), gaps[2]))
        for name, is_empty in zip(self._columns, gaps, strict=True):
            if compute("any", is_wrong := compute("and", is_empty, is_labelled)).as_py():
                with batch.naming(name):
                    error = CellError(
                        "it is empty, though the row has other parts of a label\n"
                        "write 0 where nothing happened, or leave out the row"
                    )
                    error.row = is_wrong.to_pylist().index(True)
                    raise error
        return join(list(map(LinePart, ("", ":", ":"), parts)), batch.size)

    def _action(self, name: str) -> str:
        if name and name not in self._places:
            raise CellError(f"the action {excerpt(name)} is new to the encoder")
        return name and self._places[name]


def _negated(number: str) -> str:
    if not number or not float(number):
        return number and "0"
    return number[1:] if number[0] == "-" else "-" + number.removeprefix("+")


def _probability(number: str) -> str:
    if number and not 0 < float(number) <= 1:
        raise CellError(f"the probability {number} is not above 0 and at most 1\nwrite 25% as 0.25")
    return number
