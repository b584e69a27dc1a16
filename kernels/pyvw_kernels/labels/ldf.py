"""An event with one line for each class to choose among: `CLASS[:COST] | features`."""

import math

from pyvw_kernels.labels.action_scores import put_action_scores
from pyvw_kernels.labels.evaluation import add_log_loss, count_overflows, evaluator, score_at
from pyvw_kernels.labels.events import event_reader, read_shared, set_role
from pyvw_kernels.labels.formatting import end_line, formatter, put_pair
from pyvw_kernels.labels.label_words import Fault
from pyvw_kernels.labels.lists import cost_of
from pyvw_kernels.labels.reading import read_costs
from pyvw_kernels.labels.validation import is_out_of_range, validator
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.optimizers.losses import ZERO
from pyvw_kernels.parsing.characters import LF
from pyvw_kernels.parsing.characters import ZERO as ZERO_DIGIT
from pyvw_kernels.parsing.events import actions_of, lines_of
from pyvw_kernels.readable.digits import put, put_fixed, put_integer
from pyvw_kernels.records.batch import SHARED, UNLABELLED, Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.learning import CLASS_PROBABILITIES, CLASS_SCORES, Task
from pyvw_kernels.records.parsing import (
    BAD_CLASS,
    MIXED_COSTS,
    NO_FAULT,
    NOT_ONE_CLASS,
    REPEATED_ACTION,
    Parser,
)
from pyvw_kernels.records.progress import LABEL_OUT_OF_RANGE, VALID, LabelValidation, LossStatistics
from pyvw_kernels.records.table import Block

_MAX_CLASS = 1 << 24  # from here on, a float cannot tell neighbours apart


@inline
def _read_event(
    reader: LabelReader, parser: Parser, text: Span[U8], batch: Batch, head: int, stop: int
) -> tuple[int, Fault]:
    first, highest = batch.examples[head].first_cost, f32(-1)
    for line in range(head, stop):
        fault, start, end = read_shared(parser, text, batch, line, head, stop)
        if fault == NO_FAULT and batch.examples[line].kind != SHARED:
            bounds, at = parser.label_bounds[line], batch.examples[line].first_cost
            fault, start, end = read_costs(reader, text, bounds.start, bounds.end, batch, line)
            if fault == NO_FAULT and batch.examples[line + 1].first_cost != at + 1:
                fault = NOT_ONE_CLASS
            elif fault == NO_FAULT:
                fault = _check_action(batch, first, at, highest)
                highest = max(highest, batch.costs[at].label)
        if fault != NO_FAULT:
            return line, (fault, start, end)
    set_role(batch, head, not math.isnan(batch.costs[first].cost))
    return head, (NO_FAULT, 0, 0)


@inline
def _check_action(batch: Batch, first: int, at: int, highest: float) -> int:
    own = batch.costs[at]
    if not 0 <= own.label < _MAX_CLASS:
        return BAD_CLASS
    for earlier in range(first, at if own.label <= highest else first):
        if batch.costs[earlier].label == own.label:
            return REPEATED_ACTION
    return MIXED_COSTS if math.isnan(own.cost) != math.isnan(batch.costs[first].cost) else NO_FAULT


@inline
def _check(validation: LabelValidation, _task: Task, batch: Batch, head: int) -> int:
    for line in actions_of(batch, head):
        if is_out_of_range(validation, batch.examples[head], cost_of(batch, line).cost):
            return LABEL_OUT_OF_RANGE
    return VALID


@inline
def _loss(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    """The chosen line's cost."""
    example, actions = batch.examples[block.first + index], actions_of(batch, block.first + index)
    count_overflows(stats, block, index)
    loss, best = ZERO, actions.start
    for line in actions:
        own = cost_of(batch, line)
        loss = own.cost if own.label == block.outcomes[index].prediction else loss
        best = line if own.cost < cost_of(batch, best).cost else best
    if task.class_output == CLASS_PROBABILITIES and example.role != UNLABELLED:
        add_log_loss(stats, example, score_at(block, index, best - actions.start))
    return loss


@inline
def _put_event(
    task: Task, batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    head, outcome = block.first + index, block.outcomes[index]
    if is_raw:
        for line in lines_of(batch, head):
            if batch.examples[line].kind == SHARED:
                at = put_pair(0, ZERO, text, at)
            else:
                score = block.outcomes[line - block.first].line_score
                at = put_pair(int(cost_of(batch, line).label), score, text, at)
            at = end_line(batch, line, text, at)
        return at
    if task.class_output == CLASS_SCORES:
        at = end_line(batch, head, text, put_action_scores(block, index, text, at))
    elif task.class_output == CLASS_PROBABILITIES:
        for place in range(outcome.count):
            at = end_line(batch, head, text, put_fixed(text, at, score_at(block, index, place)))
    else:
        for line in actions_of(batch, head):
            if cost_of(batch, line).label == outcome.prediction:
                at = put_integer(text, at, int(outcome.prediction))
            else:
                at = put(text, at, ZERO_DIGIT)
            at = end_line(batch, line, text, at)
    return put(text, at, LF)


@inline
def _put_without_gap(
    task: Task, batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    return _put_event(task, batch, block, index, is_raw, text, at) - (not is_raw)


read_labels = export(event_reader(_read_event))
validate = export(validator(_check))
evaluate = export(evaluator(_loss))
format_without_gaps = export(formatter(_put_without_gap, True))
format_lines = export(formatter(_put_event, True))
