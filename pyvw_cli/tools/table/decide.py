"""Makes the plan for a table from the user's choices and its first rows, and describes it."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.readers.tables.rows import TableReader
from pyvw_cli.tools.converting.labels import note_look_alikes
from pyvw_cli.tools.table import dates, numbers
from pyvw_cli.tools.table.plan import KINDS, NUMBER_KINDS, Input, Plan
from pyvw_cli.tools.table.profiles import TableProfile
from pyvw_cli.tools.text_table import printable

_KIND_OPTIONS = {
    "categorical": "category",
    "numeric": "number",
    "log": "log",
    "bucket": "bucket",
    "date": "date",
}
_TRANSFORMS = {"log", "bucket"}
_MAX_LISTED = 60
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|guid|key|index|idx|rownames)$)|[a-z]I[dD]$")


class ColumnOptions(NamedTuple):
    """The options that shape a plan. A list holds names, ranges like `c2..c14`, or `all`."""

    label: str | None
    positive: Sequence[str]
    weight: str | None
    tag: str | None
    drop: Sequence[str]
    namespace: Sequence[str]
    categorical: Sequence[str]
    numeric: Sequence[str]
    log: Sequence[str]
    bucket: Sequence[str]
    date: Sequence[str]
    no_header: bool

    def names(self) -> list[str]:
        lists = [*self.drop, *(text for option in _KIND_OPTIONS for text in getattr(self, option))]
        listed = [name for text in lists for name in re.split(r",|\.\.", text) if name != "all"]
        return [*filter(None, [self.label, self.weight, self.tag]), *listed]


def listed_columns(table: TableReader, lists: Iterable[str]) -> list[str]:
    """The columns in these lists, leaving out the word `all`."""
    found = []
    for text in lists:
        for name in [text] if table.find(text) else filter(None, map(str.strip, text.split(","))):
            first, dots, last = name.partition("..")
            if dots and not table.find(name):
                start, end = sorted(table.names.index(table.column(at)) for at in (first, last))
                found += table.names[start : end + 1]
            elif name != "all" or table.find(name):
                found.append(table.column(name))
    return found


def _namespaces(table: TableReader, groups: Sequence[str]) -> dict[str, str]:
    namespaces: dict[str, str] = {}
    for group in groups:
        name, _, columns = group.partition("=")
        if not name or not columns:
            raise UsageError(f"--namespace takes NAME=COLUMNS, such as user=age,job; not '{group}'")
        for column in listed_columns(table, [columns]):
            if namespaces.setdefault(column, name) != name:
                raise UsageError(f"the column '{column}' is in two namespaces")
    return namespaces


class ColumnRoles:
    """What the options alone say of each column."""

    def __init__(self, table: TableReader, choices: ColumnOptions, label_is_separate: bool) -> None:
        self._table, self._choices, self._label_is_separate = table, choices, label_is_separate
        self.label = None
        if not label_is_separate:
            is_needed = choices.label or choices.positive
            self.label = (table.column if is_needed else table.find)(choices.label or "label")
        self.weight = choices.weight and table.column(choices.weight)
        self.tag = choices.tag and table.column(choices.tag)
        self._namespaces = _namespaces(table, choices.namespace)
        self._kinds: dict[str, str] = {}
        self._kinds_of_all = []
        for option, kind in _KIND_OPTIONS.items():
            lists = getattr(choices, option)
            self._kinds_of_all += [kind] * ("all" in lists and not table.find("all"))
            for name in listed_columns(table, lists):
                earlier = self._kinds.get(name, kind)
                if earlier != kind and not (earlier == "number" and kind in NUMBER_KINDS):
                    raise UsageError(f"the column '{name}' is given two kinds")
                self._kinds[name] = kind
        of_all = set(self._kinds_of_all)
        if len(of_all & _TRANSFORMS) > 1 or len(of_all - _TRANSFORMS) > 1:
            raise UsageError("two options give a kind to all the columns")
        # A column with no name is usually a data frame's row numbers, which can leak the label.
        self.dropped = {*listed_columns(table, choices.drop)}
        self.dropped |= table.unnamed - {*self._kinds, *self._namespaces}
        self.dropped -= {self.label, self.weight, self.tag}
        self._check_kinds_apply()
        taken = {self.label, self.weight, self.tag, *self.dropped}
        self.features = [table.column(name) for name in table.names if name not in taken]
        if not self.features:
            raise DataError(f"{table.source} has no column left for features; check --delimiter")

    def _check_kinds_apply(self) -> None:
        """A range may pass over the label, the weight or the tag. A name is meant."""
        roles = {self.tag: "tag", self.weight: "weight", self.label: "label"}
        for option in ("log", "bucket", "date"):
            listed = (name for text in getattr(self._choices, option) for name in text.split(","))
            named = {self._table.find(name) for name in listed}
            for name, role in roles.items():
                if not name or self._kinds.get(name) != option:
                    continue
                if name not in named:
                    del self._kinds[name]
                elif role != "label" or option == "date" or self._choices.positive:
                    raise UsageError(f"--{option} cannot apply to '{name}', which is the {role}")

    def inferred(self, plan: Plan) -> set[str]:
        """The columns whose kind no option gives."""
        names = set() if set(self._kinds_of_all) - _TRANSFORMS else set(self.features)
        if plan.label and not plan.positive:
            names.add(plan.label.name)
        return names - self._kinds.keys()

    def columns(self) -> list[str]:
        return [*filter(None, [self.label, self.weight, self.tag]), *self.features]

    def plan(self, profile: TableProfile, label: Input | None) -> Plan:
        inputs = [self._input(profile, name) for name in self.features]
        is_confirmed = self._choices.no_header or self.label or self._choices.names()
        for column in inputs:
            if not is_confirmed and column.kind == "number" and numbers.readings(column.name)[0]:
                raise DataError(
                    f"{self._table.source}: its first row looks like data ('{column.name}')\n"
                    "use --no-header; if it is a header, name one of its columns in an option"
                )
        return Plan(
            inputs,
            label,
            self._label_is_separate,
            list(self._choices.positive),
            self.weight,
            self.tag,
            len(self._table.names) if self._choices.no_header else None,
        )

    def note_ids(self, plan: Plan, profile: TableProfile) -> None:
        """A linear model takes a larger id for more of something."""
        inferred = self.inferred(plan)
        names = [column.name for column in plan.inputs if column.kind == "number"]
        names = [name for name in names if name in inferred and ID_NAME.search(name)]
        if ids := [name for name in names if profile.columns[name].holds_whole_numbers()]:
            self._table.note(
                f"read as amounts, though named like ids: {_abridged(ids)}; "
                "name any ids in --categorical or --drop"
            )

    def label_input(self, profile: TableProfile, name: str) -> Input:
        if self._choices.positive:
            return Input(name, "category")
        given = None if self._label_is_separate else self._kinds.get(name)
        kind = given or profile.columns[name].kind()
        if kind not in NUMBER_KINDS:
            return Input(name, "category")
        return Input(name, kind, unit=profile.columns[name].unit())

    def _input(self, table: TableProfile, name: str) -> Input:
        profile = table.columns[name]
        kind = found = profile.kind()
        if kind == "number" and dates.is_date_name(name) and profile.holds_serials():
            kind = "date"
        is_inferred = name not in self._kinds and not self._kinds_of_all
        if kind == "number" and is_inferred and (moments := profile.recent_serials()):
            self._table.note(
                f"column '{printable(name)}' is read as numbers; if it holds a spreadsheet's "
                f"dates, such as {min(moments):%Y-%m-%d}, name it in --date"
            )
        for wanted in self._kinds_of_all:  # --log all and --bucket all mean all the numbers
            kind = wanted if wanted not in _TRANSFORMS or kind == "number" else kind
        kind = self._kinds.get(name, kind)
        if kind == "category":
            kind = {"number": "code", "code": "code", "boolean": "boolean"}.get(found, kind)
        column = Input(name, kind, self._namespaces.get(name, ""))
        if kind == "category":
            note_look_alikes(f"in the column '{printable(name)}',", profile.words)
            return column
        if kind == "code":
            return column._replace(code_width=profile.code_width())
        if kind == "boolean":
            return column._replace(truth_values=profile.truth_values())
        unit = profile.unit() if kind in NUMBER_KINDS else ""
        return column._replace(unit=unit, placeholders=profile.placeholders())


def summary(plan: Plan, dropped: Iterable[str]) -> str:
    label = "none; name one with --label"
    if plan.label:
        ways = {"number": "as a number", "log": "as a logarithm", "bucket": "in buckets"}
        how = ways.get(plan.label.kind, "by name")
        how = f"1 for {', '.join(plan.positive)}, else -1" if plan.positive else how
        label = f"{'from its own file' if plan.label_is_separate else plan.label.name}, {how}"
    lines: dict[str, Sequence[str | None]] = {
        "label": [label],
        "weight": [plan.weight],
        "tag": [plan.tag],
    }
    return listing(lines | column_lines(plan) | {"dropped": list(dropped)} | convention_lines(plan))


def column_lines(plan: Plan) -> dict[str, list[str]]:
    return {
        words: [
            column.name + (f" ({column.unit})" if column.unit else "")
            for column in plan.inputs
            if column.kind == kind
        ]
        for kind, words in KINDS.items()
    }


def convention_lines(plan: Plan) -> dict[str, list[str | None]]:
    return {
        "decimal mark": ["comma" if plan.decimal_mark == "," else None],
        "date order": [plan.date_order],
    }


def listing(lines: Mapping[str, Sequence[str | None]]) -> str:
    """A wrapped line for each title that has entries."""
    return "\n".join(
        textwrap.fill(f"{title}: {_abridged(names)}", 100, subsequent_indent="    ")
        for title, entries in lines.items()
        if (names := list(filter(None, entries)))
    )


def _abridged(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_LISTED} more" if len(names) > _MAX_LISTED else ""
    return printable(", ".join(names[:_MAX_LISTED])) + more
