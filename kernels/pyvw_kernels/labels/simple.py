"""A label that is one number, and its prediction: a number, or under --binary one of two."""

import math

from pyvw_kernels.labels.evaluation import add_loss, evaluator, linked, score_at
from pyvw_kernels.labels.formatting import formatter
from pyvw_kernels.labels.validation import scan_single_labels, validator
from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.optimizers.losses import TWO, ZERO, value
from pyvw_kernels.readable.digits import put_fixed
from pyvw_kernels.records.batch import LABELLED, UNLABELLED, Batch
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import (
    LABEL_OUT_OF_RANGE,
    MIXED_NEGATIVES,
    VALID,
    LabelValidation,
    LossStatistics,
    Mean,
)
from pyvw_kernels.records.table import Block


@inline
def _check(validation: LabelValidation, _task: Task, batch: Batch, index: int) -> int:
    example = batch.examples[index]
    label = example.label
    if example.role != LABELLED:
        return VALID
    if not validation.lowest_label <= label <= validation.highest_label:
        return LABEL_OUT_OF_RANGE if validation.is_training else VALID
    if validation.reads_zero_as_negative:
        is_zero, is_signed = label == 0, (label != 0) & (label != 1)
        if (is_zero & (validation.saw_signed != 0)) | (is_signed & (validation.saw_zero != 0)):
            return MIXED_NEGATIVES
        validation.saw_zero |= is_zero
        validation.saw_signed |= is_signed
        example.label = label - is_zero
    return VALID


@inline
def simple_loss(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    example, outcome = batch.examples[block.first + index], block.outcomes[index]
    margin, label, score = outcome.margin, example.label, score_at(block, index, 0)
    stats.not_a_number += math.isnan(score)
    stats.clipped += margin != score
    is_positive = margin > task.threshold
    if task.is_binary:
        outcome.prediction = task.positive_label if is_positive else task.negative_label
    else:
        outcome.prediction = linked(task, outcome.prediction)
    if example.role == UNLABELLED:
        return ZERO
    if example.role == LABELLED:
        stats.label_sum += f64(label) * example.weight
        stats.squared_label_sum += f64(label) * label * example.weight
    if stats.distinct_labels < 3:
        count_distinct(stats, label)
    if task.is_binary:
        middle = (task.loss.lowest_label + task.loss.highest_label) / TWO
        return f32(is_positive != (label > middle))
    return value(task.loss, margin, label)


@inline
def count_distinct(stats: LossStatistics, label: float) -> None:
    if stats.distinct_labels == 0:
        stats.distinct_labels, stats.first_label = 1, label
    elif stats.distinct_labels == 1 and label != stats.first_label:
        stats.distinct_labels, stats.second_label = 2, label
    elif stats.distinct_labels == 2:
        stats.distinct_labels += (label != stats.first_label) & (label != stats.second_label)


@export
def measure_loss(task: Task, prediction: float, label: float, weight: float, mean: Mean) -> None:
    add_loss(mean, value(task.loss, f32(prediction), f32(label)), f32(weight))


@inline
def _put_prediction(
    _task: Task, _batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    number = score_at(block, index, 0) if is_raw else block.outcomes[index].prediction
    return put_fixed(text, at, number)


scan_labels = export(scan_single_labels)
validate = export(validator(_check))
evaluate = export(evaluator(simple_loss))
format_lines = export(formatter(_put_prediction))
