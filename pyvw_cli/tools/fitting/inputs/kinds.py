"""Decides each column's kind: those of `pyvw table`, and also text and identifiers."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.readers.tables.arrow import Column, compute, pa
from pyvw_cli.readers.tables.rows import RecordBatch, TableReader
from pyvw_cli.tools.fitting.inputs.schema import Schema
from pyvw_cli.tools.table.decide import ID_NAME, ColumnOptions, ColumnRoles, listed_columns
from pyvw_cli.tools.table.plan import Input
from pyvw_cli.tools.table.profiles import TableProfile

_WORD = re.compile(r"[\u0e00-\u9fff]|[^\s\u0e00-\u9fff]+")
_MAX_IDENTIFIER_LENGTH, _MIN_ROWS_TO_JUDGE = 64, 20
_YEARS = range(1000, 2200)


class KindOptions(NamedTuple):
    label: str = "label"
    weight: str | None = None
    time: str | None = None
    drop: Sequence[str] = ()
    categorical: Sequence[str] = ()
    numeric: Sequence[str] = ()
    date: Sequence[str] = ()
    text: Sequence[str] = ()
    na: Sequence[str] = ()
    no_header: bool = False

    def for_table(self) -> ColumnOptions:
        unused: dict[str, Any] = dict.fromkeys(ColumnOptions._fields, ()) | {"tag": None}
        return ColumnOptions(**{name: getattr(self, name, unused[name]) for name in unused})


def decide(
    table: TableReader,
    roles: ColumnRoles,
    profile: TableProfile,
    first: RecordBatch,
    options: KindOptions,
) -> Schema:
    plan = roles.plan(profile, Input(roles.label or "", "category"))
    texts, inferred = listed_columns(table, options.text), roles.inferred(plan)
    named = listed_columns(table, [*options.categorical, *options.numeric, *options.date])
    if twice := set(texts) & set(named):
        raise UsageError(f"the column '{min(twice)}' is given two kinds")
    inputs, identifiers, is_alone = [], [], len(plan.inputs) == 1
    for column in plan.inputs:
        kind = "text" if column.name in texts else column.kind
        if column.name in inferred and kind == "number" and _has_words(column, profile):
            column, kind = Input(column.name, "category"), "category"
        if column.name in inferred and kind in ("number", "category", "code"):
            kind = _refined(column, first.columns[column.name], is_alone)
        if kind == "identifier":
            identifiers.append(column.name)
        else:
            inputs.append(column._replace(kind=kind))
    if not inputs:
        raise DataError(
            f"{table.source} has only identifiers beside its label\n"
            "to use one, name it in --text, --categorical or --numeric"
        )
    dropped = [name for name in table.names if name in roles.dropped]
    return Schema(
        plan._replace(inputs=inputs),
        _time_column(table.column(options.time), profile) if options.time else None,
        list(options.na),
        [at for at, column in enumerate(inputs) if _is_cased(column, first.columns[column.name])],
        {"left out, as identifiers": identifiers, "dropped": dropped},
    )


def _time_column(name: str, profile: TableProfile) -> Input:
    kind = profile.columns[name].kind()
    if kind not in ("number", "date"):
        raise DataError(f"--time needs dates or numbers, and the column '{name}' has neither")
    return Input(name, kind, placeholders=profile.columns[name].placeholders())


def _has_words(column: Input, table: TableProfile) -> bool:
    """Whether numbers are mixed with too many other cells for those to be slips, as `3+` may be."""
    profile = table.columns[column.name]
    words = {word: n for word, n in profile.words.items() if word not in column.placeholders}
    is_varied = len(words) > 2 or any(letter.isdigit() for word in words for letter in word)
    return is_varied and sum(words.values()) >= max(profile.counts.total() / 50, 3)


def _is_cased(column: Input, cells: Column) -> bool:
    """Whether case alone tells apart values of a letter or two, as in grades and units."""
    if column.kind != "category":
        return False
    values = {cell.strip() for cell in compute("unique", cells)[:1000].to_pylist()}
    short = {value for value in values if len(value) <= 2}
    return len({value.lower() for value in short}) < len(short)


def _refined(column: Input, cells: Column, is_alone: bool) -> str:
    row_count = len(cells)
    cells = compute("filter", cells, compute("not_equal", cells, pa.scalar("")))
    if not len(cells):
        return column.kind
    distinct = compute("unique", cells)
    variety, is_many = len(distinct) / len(cells), len(cells) >= _MIN_ROWS_TO_JUDGE
    is_unique = variety >= (0.99 if column.kind == "number" else 0.95)
    if ID_NAME.search(column.name):
        return "identifier" if is_unique else column.kind
    is_unique &= not is_alone and 2 * len(cells) > row_count  # or having a value may tell
    if column.kind == "number":
        return "identifier" if is_unique and is_many and _are_row_numbers(distinct) else "number"
    first = distinct[:200].to_pylist()
    words = sum(len(_WORD.findall(cell[:1000])) for cell in first) / len(first)
    if is_unique and is_many and words < 1.5:
        is_short = sum(map(len, first)) / len(first) <= _MAX_IDENTIFIER_LENGTH
        return "identifier" if is_short else "text"
    is_prose = words >= 5 or (words >= 1.5 and variety >= 0.4) or (is_alone and variety >= 0.1)
    return "text" if is_prose else column.kind


def _are_row_numbers(distinct: Column) -> bool:
    """Whether they are whole, and take up most of their range."""
    cells = [cell.strip() for cell in distinct.to_pylist()]
    if not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    values = list(map(int, cells))
    return max(values) - min(values) < 2 * len(values) and min(values) not in _YEARS
