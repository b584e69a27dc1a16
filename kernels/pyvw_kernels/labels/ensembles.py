"""A label that is one number, with the predictions of --bootstrap, --boosting and --confidence."""

import math

from pyvw_kernels.labels.evaluation import clipped_score, evaluator, linked, score_at
from pyvw_kernels.labels.formatting import end_line, formatter, put_decimals, put_pair
from pyvw_kernels.labels.simple import simple_loss
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import LF, SPACE
from pyvw_kernels.readable.digits import put, put_fixed
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _mean_loss(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    loss, outcome, total = simple_loss(task, stats, batch, block, index), block.outcomes[index], 0.0
    for place in range(1, outcome.count):
        total += linked(task, clipped_score(block, index, place))
    if not task.is_binary:
        outcome.prediction = f32(total) / f32(outcome.count - 1)
    return loss


@inline
def _vote_loss(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    loss, outcome = simple_loss(task, stats, batch, block, index), block.outcomes[index]
    if task.is_binary:
        return loss
    outcome.prediction = outcome.margin
    return f32(outcome.margin != batch.examples[block.first + index].label)


@inline
def _sign_loss(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    loss, outcome = simple_loss(task, stats, batch, block, index), block.outcomes[index]
    if task.is_binary:
        return loss
    outcome.prediction = outcome.margin
    return f32((outcome.margin > 0) != (batch.examples[block.first + index].label > 0))


@inline
def _put_range(
    task: Task, batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    """The prediction, the tag, and then the members' lowest and highest."""
    outcome, lowest, highest = block.outcomes[index], f32(math.inf), f32(-math.inf)
    for place in range(1, outcome.count):
        member = linked(task, clipped_score(block, index, place))
        lowest, highest = min(lowest, member), max(highest, member)
        if is_raw:
            at = put(text, at, SPACE) if place > 1 else at
            at = put_pair(place, score_at(block, index, place), text, at)
    if is_raw:
        return end_line(batch, block.first + index, text, at)
    at = end_line(batch, block.first + index, text, put_decimals(text, at, outcome.prediction)) - 1
    at = put_decimals(text, put(text, at, SPACE), lowest)
    return put(text, put_decimals(text, put(text, at, SPACE), highest), LF)


@inline
def _put_confidence(
    _task: Task, batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    if is_raw:
        return put_fixed(text, at, score_at(block, index, 0))
    at = put(text, put_decimals(text, at, block.outcomes[index].prediction), SPACE)
    at, position = put_decimals(text, at, score_at(block, index, 1)), block.first + index
    has_tag = batch.examples[position + 1].first_tag_byte > batch.examples[position].first_tag_byte
    return at if has_tag else put(text, at, SPACE)  # as vw does


evaluate_means = export(evaluator(_mean_loss))
evaluate_votes = export(evaluator(_vote_loss))
evaluate_signs = export(evaluator(_sign_loss))
format_ranges = export(formatter(_put_range, writes_tags=True))
format_confidences = export(formatter(_put_confidence))
