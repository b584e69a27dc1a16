"""What the online loop needs to learn from a label that is a list."""

import math

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.lang.vectors import prefetch
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import COST_SENSITIVE, Learner, Task
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.scoring import score

_SHORT_LIST = 8  # with this many classes for each one listed, scoring them singly is faster
_AHEAD = 16  # features between asking for a weight and using it


@inline
def list_bounds(batch: Batch, position: int) -> tuple[int, int]:
    return batch.examples[position].first_cost, batch.examples[position + 1].first_cost


@inline
def slot_of(task: Task, label: float) -> int:
    """-1 if the label is no class."""
    slot = int(label) - task.first_class
    return slot if 0 <= slot < task.classes else -1


@routine
def set_targets(learner: Learner, task: Task, batch: Batch, position: int) -> int:
    """List the classes to learn in `learner.targets`, in order. Gives their number."""
    start, stop = list_bounds(batch, position)
    targets, count = learner.targets, 0
    if task.kind == COST_SENSITIVE:
        for at in range(start, stop):
            targets[count].slot = slot_of(task, batch.costs[at].label)
            targets[count].value = batch.costs[at].cost
            count += not math.isnan(batch.costs[at].cost)
        return count
    for slot in range(task.classes):
        targets[slot].slot, targets[slot].value = slot, -1
    for at in range(start, stop):
        targets[slot_of(task, batch.costs[at].label)].value = 1
    return task.classes


@inline
def score_short_list(
    learner: Learner, task: Task, table: Table, batch: Batch, block: Block, index: int
) -> bool:
    """Score only the classes that may be chosen, if they are few. Gives whether they were."""
    start, stop = list_bounds(batch, block.first + index)
    if task.kind != COST_SENSITIVE or not 0 < (stop - start) * _SHORT_LIST <= task.classes:
        return False
    block.outcomes[index].lowest = learner.lowest
    block.outcomes[index].highest = learner.highest
    for at in range(start, stop):
        slot = slot_of(task, batch.costs[at].label)
        if slot >= 0:
            score_class(learner, table, block, index, slot)
    return True


@export
def score_block(learner: Learner, task: Task, table: Table, batch: Batch, block: Block) -> None:
    """As `scoring.score_block`, but only the listed classes where they are few."""
    for index in range(block.count):
        if not score_short_list(learner, task, table, batch, block, index):
            score(learner, table, block, index, f32(0))


@routine
def score_class(learner: Learner, table: Table, block: Block, index: int, slot: int) -> None:
    weights, rows, row_size = table.weights, block.rows, table.row_size
    offset, gravity, dot = slot * table.slot_step, f32(learner.gravity), f32(0)
    for at in range(block.starts[index], block.starts[index + 1]):
        prefetch(weights, rows[at + _AHEAD] * row_size + offset)
        own = weights[rows[at] * row_size + offset]
        dot += (own - min(max(own, -gravity), gravity)) * block.values[at]
    block.scores[index * table.width + slot] = dot * f32(learner.contraction)
