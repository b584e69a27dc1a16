"""Copies what some examples will change, so that updates that overflow can be undone."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.serving import Undo
from pyvw_kernels.records.table import Block


@export
def remember(undo: Undo, block: Block, first: int, stop: int) -> None:
    weights, start, size = undo.table.weights, block.starts[first], undo.lane_size
    for lane in range(start, block.starts[stop]):
        for field in range(size):
            undo.old_rows[(lane - start) * size + field] = weights[
                block.rows[lane] * undo.table.row_size + field
            ]
    for at in range(len(undo.own_floats)):
        undo.old_floats[at] = weights[undo.own_floats[at]]
    for at in range(len(undo.normalizers)):
        undo.old_normalizers[at] = undo.normalizers[at]
    undo.old_shared = undo.shared[0]


@export
def restore(undo: Undo, block: Block, first: int, stop: int) -> None:
    weights, start, size = undo.table.weights, block.starts[first], undo.lane_size
    for lane in range(start, block.starts[stop]):
        for field in range(size):
            weights[block.rows[lane] * undo.table.row_size + field] = undo.old_rows[
                (lane - start) * size + field
            ]
    for at in range(len(undo.own_floats)):
        weights[undo.own_floats[at]] = undo.old_floats[at]
    for at in range(len(undo.normalizers)):
        undo.normalizers[at] = undo.old_normalizers[at]
    undo.shared[0] = undo.old_shared


@export
def count_overflows(undo: Undo, block: Block, first: int, stop: int) -> int:
    """Counts the scores that are NaN, and the learned numbers that are not finite."""
    weights, size = undo.table.weights, undo.lane_size
    count = int(_is_infinite(undo.shared[0].time + undo.shared[0].gravity))
    for at in range(first * block.score_stride, stop * block.score_stride):
        count += block.scores[at] != block.scores[at]
    for lane in range(block.starts[first], block.starts[stop]):
        if block.values[lane] != 0:  # or it is padding
            for field in range(size):
                count += _is_infinite(weights[block.rows[lane] * undo.table.row_size + field])
    for at in range(len(undo.own_floats)):
        count += _is_infinite(weights[undo.own_floats[at]])
    for at in range(len(undo.normalizers)):
        count += _is_infinite(undo.normalizers[at].weighted_norm + undo.normalizers[at].weight)
    return count


@inline
def _is_infinite(number: float) -> bool:
    """Or NaN."""
    return number - number != 0
