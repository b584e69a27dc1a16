"""Keeps the statistics of predictions' losses."""

import math
from collections.abc import Callable

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.optimizers.linear import clipped
from pyvw_kernels.optimizers.losses import ONE, TWO
from pyvw_kernels.records.batch import HELD_OUT, LABELLED, UNLABELLED, Batch, Example
from pyvw_kernels.records.learning import GLF1_LINK, IDENTITY_LINK, LOGISTIC_LINK, Task
from pyvw_kernels.records.progress import LossStatistics, Mean
from pyvw_kernels.records.table import Block

_HOPELESS_LOG_LOSS = 999.0  # vw's charge for a probability of zero


def evaluator(
    loss_of: Callable[[Task, LossStatistics, Batch, Block, int], float],
) -> Callable[..., int]:
    """`loss_of` puts one example's prediction in the user's terms, and returns its loss."""

    def evaluate(
        task: Task,
        stats: LossStatistics,
        batch: Batch,
        block: Block,
        first: int,
        stop: int,
        has_rows: int,
    ) -> int:
        """Evaluate the block's examples in this range, or until a progress row is due.

        Returns the index to go on from.
        """
        stats.row_is_due = False
        for index in range(first, stop):
            example = batch.examples[block.first + index]
            if example.role != LABELLED and example.role != HELD_OUT and example.role != UNLABELLED:
                continue
            loss = loss_of(task, stats, batch, block, index)
            if _count_in(stats, example, block, index, loss) and has_rows:
                stats.row_is_due = True
                return index + 1
        return stop

    return evaluate


@inline
def _count_in(
    stats: LossStatistics, example: Example, block: Block, index: int, loss: float
) -> bool:
    """Returns whether the weight of the next progress row is reached."""
    count_loss(stats, example.role, loss, example.weight)
    if example.role == HELD_OUT:
        return False
    stats.example_count += 1
    stats.feature_count += block.outcomes[index].feature_count
    return stats.loss.weight + stats.unlabelled_weight >= stats.next_row_weight


@inline
def count_loss(stats: LossStatistics, role: int, loss: float, weight: float) -> None:
    if role == HELD_OUT:
        add_loss(stats.holdout_loss, loss, weight)
        add_loss(stats.recent_holdout_loss, loss, weight)
        add_loss(stats.pass_holdout_loss, loss, weight)
    elif role == LABELLED:
        add_loss(stats.loss, loss, weight)
        add_loss(stats.recent_loss, loss, weight)
    else:
        stats.unlabelled_weight += weight


@inline
def add_loss(mean: Mean, loss: float, weight: float) -> None:
    mean.total += loss * weight
    mean.weight += weight


@inline
def add_log_loss(stats: LossStatistics, example: Example, chance: float) -> None:
    mean = stats.holdout_log_loss if example.role == HELD_OUT else stats.log_loss
    add_loss(mean, -math.log(chance) if chance > 0 else f32(_HOPELESS_LOG_LOSS), example.weight)


@inline
def score_at(block: Block, index: int, place: int) -> float:
    return block.scores[index * block.score_stride + place]


@inline
def clipped_score(block: Block, index: int, place: int) -> float:
    outcome = block.outcomes[index]
    return clipped(score_at(block, index, place), outcome.lowest, outcome.highest)


@inline
def count_overflows(stats: LossStatistics, block: Block, index: int) -> None:
    for place in range(block.outcomes[index].count):
        stats.not_a_number += math.isnan(score_at(block, index, place))


@inline
def sigmoid(margin: float) -> float:
    return ONE / (ONE + math.exp(-margin))


@inline
def linked(task: Task, margin: float) -> float:
    if task.link == IDENTITY_LINK:
        return margin
    if task.link == LOGISTIC_LINK:
        return sigmoid(margin)
    return TWO * sigmoid(margin) - ONE if task.link == GLF1_LINK else math.exp(margin)
