"""What an update rule is given, and how it finds the example's features and their slots."""

from typing import NamedTuple

from pyvw_kernels.lang.core import inline, onward
from pyvw_kernels.lang.lanes import LANES, Places, load_floats, places
from pyvw_kernels.lang.vectors import Vector
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.optimizers.linear import clipped
from pyvw_kernels.records.stack import Instance, Target
from pyvw_kernels.records.table import Block, Table


class Update(NamedTuple):
    """What one copy of the weights should learn from one example."""

    table: Table
    block: Block
    line: int
    slot: int  # counted from where the block's rows point
    offset: int  # which copy that is
    prediction: float
    label: float
    weight: float


@inline
def update_of(ec: Instance) -> Update:
    slot = ec.offset - ec.origin
    return Update(ec.table, ec.block, ec.line, slot, ec.offset, ec.prediction, ec.label, ec.weight)


@inline
def update_toward(ec: Instance, target: Target) -> Update:
    offset, prediction = ec.offset + target.problem, target.prediction
    slot = offset - ec.origin
    return Update(ec.table, ec.block, ec.line, slot, offset, prediction, target.label, ec.weight)


@inline
def rescore(ec: Instance, dot: float) -> None:
    """For the rules that make their weights afresh before each step."""
    ec.score = ec.initial + dot
    ec.prediction = clipped(ec.score, ec.lowest, ec.highest)


@inline
def lanes_of(update: Update) -> range:
    """Where the example's features are in the block, padding included."""
    return range(update.block.starts[update.line], update.block.starts[update.line + 1])


@inline
def groups(update: Update) -> range:
    """Where each group of eight features starts in the block."""
    starts = update.block.starts
    return range(starts[update.line], starts[update.line + 1], LANES)


@inline
def group_values(update: Update, group: int) -> Vector:
    return load_floats(update.block.values, group)


@inline
def group_places(update: Update, group: int) -> Places:
    """Where the group's slots are in `slots_of`."""
    return places(update.block.rows, group, update.table.row_size, 0)


@inline
def slots_of(update: Update) -> Span[F32]:
    return onward(update.table.weights, update.slot * update.table.slot_step)
