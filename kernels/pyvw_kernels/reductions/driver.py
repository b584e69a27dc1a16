"""Feeds a block's examples to the top of a stack, and keeps their predictions."""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.records.batch import FOLLOWING, LABELLED, SAVE_COMMAND, SHARED, SKIPPED
from pyvw_kernels.records.stack import MAX_GRAVITY, MIN_CONTRACTION, Driver, Instance
from pyvw_kernels.reductions.stack import in_range, learn, predict


@export
def run(driver: Driver, ec: Instance, first: int, stop: int, learns: int) -> int:
    """Returns the index to go on from: early, when the lazy penalties must be applied."""
    shared, block = driver.shared, ec.block
    for index in range(first, stop):
        example, outcome = ec.batch.examples[block.first + index], block.outcomes[index]
        if example.role in (FOLLOWING, SKIPPED, SAVE_COMMAND):
            continue
        end = _enter(driver, ec, index)
        is_learned = learns and example.role == LABELLED
        if is_learned and driver.learn_returns_prediction:
            learn(driver.top, ec, 0)
        else:
            predict(driver.top, ec, 0)
        _keep_prediction(ec, index)
        if is_learned and not driver.learn_returns_prediction:
            is_scalar, score = ec.count == 0, ec.score
            _enter(driver, ec, index)
            ec.is_scored, ec.score = driver.reuses_score, score
            learn(driver.top, ec, 0)
            if is_scalar:  # as in vw, the loss is measured on the score that was learned from
                block.scores[index * block.score_stride] = ec.score
                outcome.margin = in_range(ec, ec.score)
        if learns:
            shared.example_counter += end - index + driver.is_multiline
            shared.time += example.weight * (is_learned and driver.advances_time)
            if shared.contraction < MIN_CONTRACTION or shared.gravity > MAX_GRAVITY:
                return end
    return stop


@inline
def _enter(driver: Driver, ec: Instance, index: int) -> int:
    """Make the example or event at this index the instance. Returns where it ends."""
    batch, position = ec.batch, ec.block.first + index
    example = batch.examples[position]
    ec.line = ec.head = ec.source = index
    ec.label, ec.weight, ec.initial = example.label, example.weight, example.initial
    ec.lowest, ec.highest = driver.shared.lowest, driver.shared.highest
    ec.is_scored = ec.count = ec.line_count = 0
    if not driver.is_multiline:
        ec.cost_count = batch.examples[position + 1].first_cost - example.first_cost
        for at in range(ec.cost_count):
            ec.costs[at] = batch.costs[example.first_cost + at]
        return index + 1
    while index < ec.block.count and (index == ec.head or example.role == FOLLOWING):
        line, following = ec.lines[ec.line_count], batch.examples[ec.block.first + index + 1]
        line.index, line.kind, line.weight, line.score = index, example.kind, example.weight, 0
        line.label, line.cost, line.probability = 0, f32(math.nan), 0
        if following.first_cost > example.first_cost:
            own = batch.costs[example.first_cost]
            line.label, line.cost, line.probability = own.label, own.cost, own.probability
        ec.line_count += example.kind != SHARED
        index, example = index + 1, following
    return index


@inline
def _keep_prediction(ec: Instance, index: int) -> None:
    block, start = ec.block, index * ec.block.score_stride
    outcome = block.outcomes[index]
    outcome.lowest, outcome.highest, outcome.count = ec.lowest, ec.highest, ec.count
    outcome.prediction, outcome.margin = ec.prediction, ec.score if ec.count else ec.prediction
    block.scores[start] = ec.score
    for at in range(ec.count):
        block.scores[start + at] = ec.scores[at]
    for at in range(ec.count if len(block.actions) else 0):
        block.actions[start + at] = ec.actions[at]
    for at in range(ec.line_count):
        block.outcomes[ec.lines[at].index].line_score = ec.lines[at].score
