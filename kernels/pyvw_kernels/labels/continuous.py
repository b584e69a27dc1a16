"""Measures and writes a drawn action with its density, or a whole density.

A density is a list of segments, each as its two ends and its height.
"""

import math

from pyvw_kernels.labels.evaluation import count_overflows, evaluator, score_at
from pyvw_kernels.labels.formatting import formatter
from pyvw_kernels.labels.lists import listed
from pyvw_kernels.labels.validation import validator
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.optimizers.losses import ZERO
from pyvw_kernels.parsing.characters import COLON, COMMA, LF, MINUS
from pyvw_kernels.readable.digits import put
from pyvw_kernels.readable.shortest import put_shortest
from pyvw_kernels.records.batch import SAVE_COMMAND, SKIPPED, UNLABELLED, Batch
from pyvw_kernels.records.continuous import FIRST_SEGMENT, OUTCOME
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import LABEL_OUT_OF_RANGE, VALID, LabelValidation, LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _check_actions(validation: LabelValidation, _task: Task, batch: Batch, index: int) -> int:
    own = listed(batch, index)
    for at in range(own.start, min(own.stop, own.start + FIRST_SEGMENT)):
        action = batch.costs[at].label
        if action < validation.lowest_label or action > validation.highest_label:
            batch.examples[index].label = action
            return LABEL_OUT_OF_RANGE
    return VALID


@inline
def _smoothed_loss(
    _task: Task, stats: LossStatistics, _batch: Batch, block: Block, index: int
) -> float:
    """The layer that drew the action has left it."""
    stats.label_sum += 1
    stats.not_a_number += math.isnan(score_at(block, index, 0))
    return block.outcomes[index].line_score


@inline
def _logged_cost(
    _task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int
) -> float:
    example = batch.examples[block.first + index]
    stats.label_sum += 1
    count_overflows(stats, block, index)
    return ZERO if example.role == UNLABELLED else batch.costs[example.first_cost + OUTCOME].cost


@export
def format_lines(
    _task: Task, batch: Batch, block: Block, first: int, stop: int, _is_raw: int, text: Span[U8]
) -> int:
    """`action,density`, and as in vw no tag."""
    at = 0
    for index in range(first, stop):
        role = batch.examples[block.first + index].role
        if role == SKIPPED:
            at = put(text, put_shortest(text, at, f32(math.nan)), LF)
        elif role != SAVE_COMMAND:
            at = put(text, put_shortest(text, at, block.outcomes[index].prediction), COMMA)
            at = put(text, put_shortest(text, at, score_at(block, index, 0)), LF)
    return at


@inline
def _put_density(
    _task: Task, _batch: Batch, block: Block, index: int, _is_raw: int, text: Span[U8], at: int
) -> int:
    """`left-right:height,...`, and a blank line."""
    for place in range(0, block.outcomes[index].count, 3):
        at = put(text, at, COMMA) if place else at
        at = put(text, put_shortest(text, at, score_at(block, index, place)), MINUS)
        at = put(text, put_shortest(text, at, score_at(block, index, place + 1)), COLON)
        at = put_shortest(text, at, score_at(block, index, place + 2))
    return put(text, put(text, at, LF), LF)


validate = export(validator(_check_actions))
evaluate = export(evaluator(_smoothed_loss))
evaluate_densities = export(evaluator(_logged_cost))
format_densities = export(formatter(_put_density, True))
