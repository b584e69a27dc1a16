"""A label that is one of K classes."""

import math

from pyvw_kernels.labels.class_scores import probability, probability_total, put_classes
from pyvw_kernels.labels.evaluation import add_log_loss, count_overflows, evaluator
from pyvw_kernels.labels.formatting import formatter, put_class
from pyvw_kernels.labels.validation import check_class, scan_single_labels, validator
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import F32, U8, Span
from pyvw_kernels.optimizers.losses import ZERO
from pyvw_kernels.records.batch import LABELLED, UNLABELLED, Batch
from pyvw_kernels.records.learning import BEST_CLASS, CLASS_PROBABILITIES, Task
from pyvw_kernels.records.progress import VALID, LabelValidation, LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _check(validation: LabelValidation, task: Task, batch: Batch, index: int) -> int:
    example = batch.examples[index]
    return check_class(validation, task, example.label) if example.role == LABELLED else VALID


@inline
def _loss(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    example = batch.examples[block.first + index]
    count_overflows(stats, block, index)
    stats.not_a_number += math.isnan(block.outcomes[index].prediction)  # a tree has no scores
    if task.class_output == CLASS_PROBABILITIES and example.role != UNLABELLED:
        right, chance = int(example.label) - task.first_class, ZERO
        if 0 <= right < task.classes:
            chance = probability(block, index, right, probability_total(block, index))
        add_log_loss(stats, example, chance)
    return f32(block.outcomes[index].prediction != example.label)


@export
def measure_probability(block: Block, index: int, slot: int, into: Span[F32]) -> None:
    into[0] = probability(block, index, slot, probability_total(block, index))


@inline
def _put_prediction(
    task: Task, _batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    if is_raw or task.class_output != BEST_CLASS:
        return put_classes(task, block, index, is_raw, text, at)
    return put_class(task, int(block.outcomes[index].prediction), text, at)


scan_labels = export(scan_single_labels)
validate = export(validator(_check))
evaluate = export(evaluator(_loss))
format_lines = export(formatter(_put_prediction))
