"""Copies the table rows that some examples will change, so that their updates can be undone."""

from pyvw_kernels.lang.core import export
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.table import Block, Table


@export
def copy_rows(table: Table, block: Block, first: int, stop: int, copy: Span[F32]) -> None:
    start, size = block.starts[first], table.row_size
    for lane in range(start, block.starts[stop]):
        for field in range(size):
            copy[(lane - start) * size + field] = table.weights[block.rows[lane] * size + field]


@export
def restore_rows(table: Table, block: Block, first: int, stop: int, copy: Span[F32]) -> None:
    start, size = block.starts[first], table.row_size
    for lane in range(start, block.starts[stop]):
        for field in range(size):
            table.weights[block.rows[lane] * size + field] = copy[(lane - start) * size + field]


@export
def count_overflows(table: Table, block: Block, first: int, stop: int, classes: int) -> int:
    """Counts the scores that are NaN, and the floats in the rows that are not finite."""
    count, size = 0, table.row_size
    for at in range(first * classes, stop * classes):
        count += block.scores[at] != block.scores[at]
    for lane in range(block.starts[first], block.starts[stop]):
        if block.values[lane] != 0:  # or it is padding
            for field in range(size):
                count += table.weights[block.rows[lane] * size + field] * 0 != 0
    return count
