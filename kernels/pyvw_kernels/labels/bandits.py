"""Measures and writes a bandit's predictions, which rank the actions or give each a probability.

The loss is an estimate of the prediction's cost, from the one cost that the log holds.
"""

import math

from pyvw_kernels.features.ranges import line_features
from pyvw_kernels.labels.action_scores import action_at, put_action_scores
from pyvw_kernels.labels.evaluation import count_overflows, evaluator, score_at
from pyvw_kernels.labels.formatting import end_line, formatter
from pyvw_kernels.labels.lists import observed_cost
from pyvw_kernels.labels.validation import is_out_of_range, validator
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.optimizers.losses import ZERO
from pyvw_kernels.parsing.characters import LF
from pyvw_kernels.parsing.events import actions_of
from pyvw_kernels.readable.digits import put, put_integer
from pyvw_kernels.records.batch import HELD_OUT, SHARED, UNLABELLED, Batch
from pyvw_kernels.records.learning import BEST_CLASS, Task
from pyvw_kernels.records.progress import LABEL_OUT_OF_RANGE, VALID, LabelValidation, LossStatistics
from pyvw_kernels.records.table import Block


@inline
def check_cost(validation: LabelValidation, _task: Task, batch: Batch, index: int) -> int:
    example = batch.examples[index]
    if example.role == UNLABELLED:
        return VALID
    cost = observed_cost(batch, index).cost
    return LABEL_OUT_OF_RANGE if is_out_of_range(validation, example, cost) else VALID


@inline
def _count_features(task: Task, stats: LossStatistics, block: Block, index: int) -> None:
    count_overflows(stats, block, index)
    if task.has_classes:  # each action has a copy of the line's features
        block.outcomes[index].feature_count *= block.outcomes[index].count


@inline
def _count_shared_apart(stats: LossStatistics, batch: Batch, head: int, times: int) -> None:
    """Some of vw's totals count a shared line by itself, and not as part of each action."""
    example = batch.examples[head]
    if example.kind == SHARED and example.role != HELD_OUT:
        size = len(line_features(batch, head))
        stats.feature_count += (size + 1) * times - size * len(actions_of(batch, head))


@inline
def _ranking_loss(
    task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int
) -> float:
    """Doubly robust, where the learner has a cost model; `margin` is that model's estimate."""
    _count_features(task, stats, block, index)
    head, estimate = block.first + index, block.outcomes[index].margin
    _count_shared_apart(stats, batch, head, 1)
    if batch.examples[head].role == UNLABELLED:
        return ZERO
    observed = observed_cost(batch, head)
    stats.not_a_number += math.isnan(estimate)
    if observed.label != action_at(block, index, 0):
        return estimate
    return estimate + (observed.cost - estimate) / observed.probability


@inline
def _expected_loss(
    task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int
) -> float:
    _count_features(task, stats, block, index)
    if batch.examples[block.first + index].role != UNLABELLED:
        observed = observed_cost(batch, block.first + index)
        for place in range(block.outcomes[index].count):
            if action_at(block, index, place) == observed.label:
                return observed.cost / observed.probability * score_at(block, index, place)
    return ZERO


@inline
def _replayed_loss(
    task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int
) -> float:
    _count_shared_apart(stats, batch, block.first + index, 0)
    return _expected_loss(task, stats, batch, block, index)


@inline
def _put_prediction(
    task: Task, batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    if task.class_output == BEST_CLASS and not is_raw:
        at = put_integer(text, at, action_at(block, index, 0))
    else:
        at = put_action_scores(block, index, text, at)
    return put(text, end_line(batch, block.first + index, text, at), LF)


validate = export(validator(check_cost))
evaluate = export(evaluator(_ranking_loss))
evaluate_probabilities = export(evaluator(_expected_loss))
evaluate_replay = export(evaluator(_replayed_loss))
format_lines = export(formatter(_put_prediction, True))
