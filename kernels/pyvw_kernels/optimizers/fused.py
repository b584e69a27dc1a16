"""The driver, the scorer and default gradient descent as one loop, for the commonest run."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.optimizers.descent import is_default
from pyvw_kernels.optimizers.gd import descend
from pyvw_kernels.optimizers.linear import clipped, score_line
from pyvw_kernels.optimizers.updates import Update
from pyvw_kernels.records.batch import LABELLED
from pyvw_kernels.records.optimizers import Descent
from pyvw_kernels.records.stack import MAX_GRAVITY, MIN_CONTRACTION, Instance, SharedData
from pyvw_kernels.records.table import Block
from pyvw_kernels.reductions.scorer import widen


@export
def learn(gd: Descent, ec: Instance, first: int, stop: int) -> int:
    """As `reductions.driver.run`."""
    if gd.is_hogwild:  # a copy of the loop, in which the compiler knows that
        return _learn(gd, ec, first, stop)
    return _learn(gd, ec, first, stop)


@inline
def _learn(gd: Descent, ec: Instance, first: int, stop: int) -> int:
    shared, table, block, examples = gd.shared, ec.table, ec.block, ec.batch.examples
    if table.width != 1 or table.row_size != 4 or not is_default(gd):
        return -1  # never so, and the compiler now knows it
    for index in range(first, stop):
        example = examples[block.first + index]
        label, weight, is_labelled = example.label, example.weight, example.role == LABELLED
        if is_labelled:
            widen(shared, label)
        score = score_line(shared, table, block, index, 0, example.initial)
        prediction = _keep_prediction(shared, block, index, score)
        if is_labelled:
            descend(gd, ec.loss, Update(table, block, index, 0, 0, prediction, label, weight))
            shared.time += weight
            if shared.contraction < MIN_CONTRACTION or shared.gravity > MAX_GRAVITY:
                return index + 1
    return stop


@export
def predict(shared: SharedData, ec: Instance, first: int, stop: int) -> int:
    """For one copy of any optimizer's weights."""
    table, block = ec.table, ec.block
    for index in range(first, stop if table.width == 1 else first):
        initial = ec.batch.examples[block.first + index].initial
        _keep_prediction(shared, block, index, score_line(shared, table, block, index, 0, initial))
    return stop


@inline
def _keep_prediction(shared: SharedData, block: Block, index: int, score: float) -> float:
    outcome, block.scores[index] = block.outcomes[index], score
    outcome.lowest, outcome.highest = shared.lowest, shared.highest
    outcome.prediction = outcome.margin = clipped(score, shared.lowest, shared.highest)
    return outcome.prediction
