"""Turns scores into predictions, and keeps the tally of their losses."""

import math
from collections.abc import Callable

from pyvw_kernels.lang.core import export, f32, f64, inline, routine
from pyvw_kernels.losses import ONE, TWO, ZERO, value
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.batch import HELD_OUT, LABELLED, UNLABELLED, Batch, Example
from pyvw_kernels.records.learning import (
    BINARY,
    CLASS_PROBABILITIES,
    GLF1_LINK,
    IDENTITY_LINK,
    LOGISTIC_LINK,
    ONE_AGAINST_ALL,
    Task,
)
from pyvw_kernels.records.progress import Mean, Tally
from pyvw_kernels.records.table import Block
from pyvw_kernels.scoring import clipped

_HOPELESS_LOG_LOSS = 999.0  # vw's charge for a probability of zero


def judge_by(predict: Callable[[Task, Tally, Batch, Block, int], float]) -> Callable[..., int]:
    """`predict` sets one example's prediction, and gives its loss."""

    def judge(
        task: Task, tally: Tally, batch: Batch, block: Block, first: int, stop: int, has_rows: int
    ) -> int:
        """Judge the block's examples in this range, or until a progress row is due.

        Gives the index to go on from.
        """
        tally.row_is_due = False
        for index in range(first, stop):
            example = batch.examples[block.first + index]
            if example.role != LABELLED and example.role != HELD_OUT and example.role != UNLABELLED:
                continue
            loss = predict(task, tally, batch, block, index)
            if _count_in(tally, example, block, index, loss) and has_rows:
                tally.row_is_due = True
                return index + 1
        return stop

    return judge


@inline
def _predict(task: Task, tally: Tally, batch: Batch, block: Block, index: int) -> float:
    example = batch.examples[block.first + index]
    if task.kind == ONE_AGAINST_ALL:
        return _predict_class(task, tally, example, block, index)
    return _predict_number(task, tally, example, block, index)


judge = export(judge_by(_predict))


@inline
def _count_in(tally: Tally, example: Example, block: Block, index: int, loss: float) -> bool:
    """Gives whether the weight of the next progress row is reached."""
    weight = example.weight
    if example.role == HELD_OUT:
        _add(tally.holdout_loss, loss, weight)
        _add(tally.recent_holdout_loss, loss, weight)
        _add(tally.pass_holdout_loss, loss, weight)
        return False
    if example.role == LABELLED:
        _add(tally.loss, loss, weight)
        _add(tally.recent_loss, loss, weight)
    else:
        tally.unlabelled_weight += weight
    tally.example_count += 1
    tally.feature_count += block.outcomes[index].feature_count
    return tally.loss.weight + tally.unlabelled_weight >= tally.next_row_weight


@export
def measure_loss(task: Task, prediction: float, label: float, weight: float, mean: Mean) -> None:
    _add(mean, value(task.loss, f32(prediction), f32(label)), f32(weight))


@export
def measure_probability(block: Block, index: int, classes: int, slot: int, into: Span[F32]) -> None:
    into[0] = probability(block, index, classes, slot, probability_total(block, index, classes))


@inline
def _add(mean: Mean, loss: float, weight: float) -> None:
    mean.total += loss * weight
    mean.weight += weight


@inline
def _predict_number(task: Task, tally: Tally, example: Example, block: Block, index: int) -> float:
    margin, label, outcome = clipped_score(block, index, 1, 0), example.label, block.outcomes[index]
    tally.not_a_number += math.isnan(block.scores[index])
    tally.clipped += margin != block.scores[index]
    is_positive = margin > task.threshold
    if task.kind == BINARY:
        outcome.prediction = task.positive_label if is_positive else task.negative_label
    else:
        outcome.prediction = linked(task, outcome.forecast if task.reports_forecast else margin)
    if example.role == UNLABELLED:
        return ZERO
    if example.role == LABELLED:
        tally.label_sum += f64(label) * example.weight
    if tally.distinct_labels < 3:
        _note_label(tally, label)
    if task.kind == BINARY:
        middle = (task.loss.lowest_label + task.loss.highest_label) / TWO
        return f32(is_positive != (label > middle))
    return value(task.loss, margin, label)


@inline
def _note_label(tally: Tally, label: float) -> None:
    if tally.distinct_labels == 0:
        tally.distinct_labels, tally.first_label = 1, label
    elif tally.distinct_labels == 1 and label != tally.first_label:
        tally.distinct_labels, tally.second_label = 2, label
    elif tally.distinct_labels == 2:
        tally.distinct_labels += (label != tally.first_label) & (label != tally.second_label)


@inline
def _predict_class(task: Task, tally: Tally, example: Example, block: Block, index: int) -> float:
    classes, best, best_score = task.classes, 0, f32(-math.inf)
    for slot in range(classes):
        tally.not_a_number += math.isnan(block.scores[index * classes + slot])
        score = clipped_score(block, index, classes, slot)
        best, best_score = slot if score > best_score else best, max(score, best_score)
    block.outcomes[index].prediction = best + task.first_class
    right = int(example.label) - task.first_class
    if task.class_output == CLASS_PROBABILITIES and example.role != UNLABELLED:
        chance = ZERO
        if 0 <= right < classes:
            chance = probability(
                block, index, classes, right, probability_total(block, index, classes)
            )
        mean = tally.holdout_log_loss if example.role == HELD_OUT else tally.log_loss
        _add(mean, -math.log(chance) if chance > 0 else f32(_HOPELESS_LOG_LOSS), example.weight)
    return f32(best + task.first_class != example.label)


@inline
def clipped_score(block: Block, index: int, classes: int, slot: int) -> float:
    outcome = block.outcomes[index]
    return clipped(block.scores[index * classes + slot], outcome.lowest, outcome.highest)


@inline
def _sigmoid(margin: float) -> float:
    return ONE / (ONE + math.exp(-margin))


@inline
def linked(task: Task, margin: float) -> float:
    if task.link == IDENTITY_LINK:
        return margin
    if task.link == LOGISTIC_LINK:
        return _sigmoid(margin)
    return TWO * _sigmoid(margin) - ONE if task.link == GLF1_LINK else math.exp(margin)


@routine
def probability_total(block: Block, index: int, classes: int) -> float:
    total = ZERO
    for slot in range(classes):
        total += _sigmoid(clipped_score(block, index, classes, slot))
    return total


@inline
def probability(block: Block, index: int, classes: int, slot: int, total: float) -> float:
    return _sigmoid(clipped_score(block, index, classes, slot)) * (ONE / total)
