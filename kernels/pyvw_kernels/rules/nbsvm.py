"""NBSVM (Wang and Manning, 2012): a linear model of features scaled by their log-count ratio r.

A feature's weight is r (pull + v), where AdaGrad learns v from 0. So the model starts as Naive
Bayes, and departs from it only where the examples insist, as in fast.ai's NBSVM++.

While an example is learned from, its own counts are left out of r. Otherwise its rare features
would give its label away, as they never do for a new example.

A slot holds the weight, the summed squared gradients, and the feature's smoothed counts in the
class and outside it, whose quotient's logarithm is r. The constant has no counts.
"""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import (
    LANES,
    LN2,
    floats,
    gather_quads,
    larger,
    load_floats,
    log2,
    places,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import prefetch, select, sqrt, store, total
from pyvw_kernels.losses import slope
from pyvw_kernels.records.batch import LABELLED, Batch
from pyvw_kernels.records.learning import ONE_AGAINST_ALL, Learner, Task
from pyvw_kernels.records.statistics import Pull
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.scoring import score

_AHEAD = 64
_SETTLED = 1e-3  # a slope too slight to be worth a step


@export
def learn(
    learner: Learner,
    task: Task,
    table: Table,
    batch: Batch,
    block: Block,
    first: int,
    stop: int,
    pull: Pull,
) -> None:
    for index in range(first, stop):
        example = batch.examples[block.first + index]
        if example.role != LABELLED or example.weight == 0:
            score(learner, table, block, index, example.initial)
            continue
        outcome, weight = block.outcomes[index], example.weight
        outcome.lowest, outcome.highest = learner.lowest, learner.highest
        for slot in range(table.width):
            label, margin = example.label, example.initial
            if task.kind == ONE_AGAINST_ALL:
                label, margin = f32(1 if slot + task.first_class == label else -1), f32(0)
            is_own = 2 * label > task.loss.lowest_label + task.loss.highest_label
            own = weight * pull.own_scales[slot] if is_own else f32(0)
            rest = f32(0) if is_own else weight * pull.rest_scales[slot]
            margin += _score_left_out(learner, table, block, index, slot, pull, own, rest)
            block.scores[index * table.width + slot] = margin
            gradient = slope(task.loss, margin, label)
            if abs(gradient) > _SETTLED:
                _step(learner, table, block, index, slot, pull, gradient, weight)
        learner.time += weight


@inline
def _score_left_out(
    learner: Learner,
    table: Table,
    block: Block,
    index: int,
    slot: int,
    pull: Pull,
    own_part: float,
    rest_part: float,
) -> float:
    """The score without this much of each feature's counts. Keeps the ratios for `_step`."""
    weights, rows, row_size, offset = table.weights, block.rows, table.row_size, 4 * slot
    start, sums, strength = block.starts[index], floats(0), pull.strength
    for at in range(start, block.starts[index + 1], LANES):
        for upcoming in places(rows, at + _AHEAD, row_size, offset):
            prefetch(weights, upcoming)
        weight, _, own, rest = gather_quads(weights, places(rows, at, row_size, offset))
        is_counted = own > 0
        whole = log2(larger(own, floats(1)) / larger(rest, floats(1))) * LN2
        ratio = log2(larger(own - own_part, floats(1)) / larger(rest - rest_part, floats(1))) * LN2
        sums += (weight + (ratio - whole) * strength) * load_floats(block.values, at)
        store(learner.scratch, at - start, select(is_counted, ratio, pull.bias_scale))
    return total(sums)


@inline
def _step(
    learner: Learner,
    table: Table,
    block: Block,
    index: int,
    slot: int,
    pull: Pull,
    gradient: float,
    importance: float,
) -> None:
    weights, start, rate = table.weights, block.starts[index], learner.rate * importance
    for at in range(start, block.starts[index + 1], LANES):
        where = places(block.rows, at, table.row_size, 4 * slot)
        weight, gradients, own, rest = gather_quads(weights, where)
        ratio = load_floats(learner.scratch, at - start)
        part = load_floats(block.values, at) * ratio * gradient
        gradients += part * part * importance
        weight -= ratio * part * rate / sqrt(gradients + pull.first_gradients)
        scatter_quads(weights, where, (weight, gradients, own, rest))
