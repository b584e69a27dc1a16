"""An event whose lines each have a simple label, which is kept as the line's one cost."""

import math

from pyvw_kernels.labels.action_scores import action_at
from pyvw_kernels.labels.evaluation import count_loss, score_at
from pyvw_kernels.labels.events import event_reader, set_role
from pyvw_kernels.labels.formatting import end_line, formatter, put_decimals
from pyvw_kernels.labels.label_words import Fault
from pyvw_kernels.labels.lists import cost_of
from pyvw_kernels.labels.simple import count_distinct
from pyvw_kernels.labels.validation import is_out_of_range, validator
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.optimizers.losses import value
from pyvw_kernels.parsing.characters import LF, SPACE
from pyvw_kernels.parsing.events import lines_of
from pyvw_kernels.parsing.header import finite, next_word
from pyvw_kernels.readable.digits import put, put_fixed
from pyvw_kernels.records.batch import HELD_OUT, LABELLED, UNLABELLED, Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.parsing import BAD_LABEL, NO_FAULT, TOO_MANY_LABEL_WORDS, Parser
from pyvw_kernels.records.progress import (
    LABEL_OUT_OF_RANGE,
    VALID,
    LabelValidation,
    LossStatistics,
)
from pyvw_kernels.records.table import Block


@inline
def _read_event(
    _reader: LabelReader, parser: Parser, text: Span[U8], batch: Batch, head: int, stop: int
) -> tuple[int, Fault]:
    is_labelled = False
    for line in range(head, stop):
        example, bounds = batch.examples[line], parser.label_bounds[line]
        own, count = batch.costs[example.first_cost], 0
        batch.examples[line + 1].first_cost, own.cost = example.first_cost + 1, f32(math.nan)
        word, end = next_word(text, bounds.start, bounds.end)
        while word < bounds.end:
            number = finite(text, word, end)
            if count == 3:
                return line, (TOO_MANY_LABEL_WORDS, word, end)
            if math.isnan(number) or (count == 1 and number < 0):
                return line, (BAD_LABEL + count, word, end)
            own.cost = number if count == 0 else own.cost
            example.weight = number if count == 1 else example.weight
            example.initial = number if count == 2 else example.initial
            word, end = next_word(text, end, bounds.end)
            count, is_labelled = count + 1, True
    set_role(batch, head, is_labelled)
    return head, (NO_FAULT, 0, 0)


@inline
def _check(validation: LabelValidation, _task: Task, batch: Batch, index: int) -> int:
    for line in lines_of(batch, index):
        own = cost_of(batch, line)
        if is_out_of_range(validation, batch.examples[index], own.cost):
            return LABEL_OUT_OF_RANGE
        own.cost -= validation.reads_zero_as_negative and own.cost == 0
    return VALID


@export
def evaluate(
    task: Task,
    stats: LossStatistics,
    batch: Batch,
    block: Block,
    first: int,
    stop: int,
    has_rows: int,
) -> int:
    """As `evaluator`'s, but each line counts as an example."""
    stats.row_is_due = False
    for index in range(first, stop):
        role = batch.examples[block.first + index].role
        if role not in (LABELLED, HELD_OUT, UNLABELLED):
            continue
        for line in lines_of(batch, block.first + index):
            _count_line(
                task, stats, batch, line, block.outcomes[line - block.first].line_score, role
            )
        if role != HELD_OUT:
            stats.feature_count += block.outcomes[index].feature_count
            if has_rows and stats.loss.weight + stats.unlabelled_weight >= stats.next_row_weight:
                stats.row_is_due = True
                return index + 1
    return stop


@inline
def _count_line(
    task: Task, stats: LossStatistics, batch: Batch, line: int, margin: float, role: int
) -> None:
    label, weight = cost_of(batch, line).cost, batch.examples[line].weight
    stats.not_a_number += math.isnan(margin)
    stats.example_count += role != HELD_OUT
    if math.isnan(label):
        stats.unlabelled_weight += weight * (role != HELD_OUT)
        return
    count_distinct(stats, label)
    count_loss(stats, role, value(task.loss, margin, label), weight)
    if role != HELD_OUT:
        stats.label_sum += label * weight


@inline
def _put_prediction(
    _task: Task, batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    head = block.first + index
    for line in lines_of(batch, head) if is_raw else range(0):
        score = block.outcomes[line - block.first].line_score
        at = end_line(batch, line, text, put_fixed(text, at, score))
    for place in range(0 if is_raw else block.outcomes[index].count):
        at = put(text, put_decimals(text, at, score_at(block, index, place)), SPACE)
        at = end_line(batch, head + action_at(block, index, place), text, at) - 1
        at = put(text, put(text, at, SPACE), LF)  # vw's spaces
    return put(text, at, LF)


read_labels = export(event_reader(_read_event))
validate = export(validator(_check))
format_lines = export(formatter(_put_prediction, is_multiline=True))
