"""What an update rule is given, and how it finds the example's features and their slots."""

from typing import NamedTuple

from pyvw_kernels.lang.core import inline, onward
from pyvw_kernels.lang.lanes import LANES, Places, load_floats, places
from pyvw_kernels.lang.vectors import Vector
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.table import Block, Table


class Lesson(NamedTuple):
    """What one class should learn from one example."""

    table: Table
    block: Block
    example: int  # in the block
    slot: int
    prediction: float
    label: float
    weight: float


@inline
def lanes_of(lesson: Lesson) -> range:
    """Where the example's features are in the block, padding included."""
    return range(lesson.block.starts[lesson.example], lesson.block.starts[lesson.example + 1])


@inline
def groups(lesson: Lesson) -> range:
    """Where each group of eight features starts in the block."""
    starts = lesson.block.starts
    return range(starts[lesson.example], starts[lesson.example + 1], LANES)


@inline
def group_values(lesson: Lesson, group: int) -> Vector:
    return load_floats(lesson.block.values, group)


@inline
def group_places(lesson: Lesson, group: int) -> Places:
    """Where the group's slots are in `class_slots`."""
    return places(lesson.block.rows, group, lesson.table.row_size, 0)


@inline
def class_slots(lesson: Lesson) -> Span[F32]:
    return onward(lesson.table.weights, lesson.slot * lesson.table.slot_step)
