"""The row of totals that ends a spreadsheet, and would be learned as a huge example."""

import contextlib
import math
import re
from collections.abc import Callable, Iterable, Iterator

from pyvw_cli.readers.tables.arrow import Column, column_of
from pyvw_cli.readers.tables.rows import excerpt

_TITLE = re.compile(r"(?i)((grand|overall) )?(totals?|sum|summe|gesamt|totale|totaal|итого):?")
_ROUNDING = 0.01

Columns = list[Column]  # one that was not wanted is None


def without_totals(batches: Iterable[Columns], note: Callable[[str], None]) -> Iterator[Columns]:
    """A row with such a title waits until the file turns out to end there."""
    recent: list[Columns] = []
    held: list[str] = []
    count = 0
    for columns in batches:
        if not any(columns):
            continue
        if held:
            yield [column_of([cell]) for cell in held]
        held, row = [], ["" if column is None else column[-1].as_py() for column in columns]
        if any(_TITLE.fullmatch(cell.strip()) for cell in row):
            held, columns = row, [column and column[:-1] for column in columns]
        recent, count = [*recent[-1:], columns], count + 1
        yield columns
    if any(
        _is_sum(cell, [part[at] for part in recent], count <= 2) for at, cell in enumerate(held)
    ):
        note(f"skipped the last row, which holds totals: {excerpt(', '.join(filter(None, held)))}")
    elif held:
        yield [column_of([cell]) for cell in held]


def _is_sum(cell: str, above: list[Column], is_whole: bool) -> bool:
    """Of a long column only the end is at hand, and the sum can then only be larger."""
    if not re.search("[1-9]", cell):
        return False
    cells = [own for part in above if part for own in part.to_pylist()]
    for mark in ".,":
        values = _numbers(cells, mark)
        for total in _numbers([cell], mark) if len(values) > 1 else ():
            is_larger = not is_whole and min(values) >= 0 and total > sum(values) > 0
            if is_larger or math.isclose(total, sum(values), rel_tol=_ROUNDING):
                return True
    return False


def _numbers(cells: list[str], mark: str) -> list[float]:
    """Without their units and separators. Other cells are left out."""
    values = []
    for cell in cells:
        with contextlib.suppress(ValueError):
            values.append(float(re.sub(f"[^-0-9{mark}]", "", cell).replace(mark, ".")))
    return values
