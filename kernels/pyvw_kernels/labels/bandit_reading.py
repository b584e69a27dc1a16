"""Reads a bandit's labels: `ACTION:COST:PROBABILITY`.

An event has at most one `Cost`. It belongs to the chosen action's line, and its label is that
line's place among the actions, from 0. A single line has a `Cost` for each action that it lists.
"""

import math

from pyvw_kernels.labels.events import event_reader, is_shared, read_shared, set_role
from pyvw_kernels.labels.label_words import Fault, next_byte, number_in
from pyvw_kernels.labels.reading import add_cost, line_reader
from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COLON, QUOTE, is_blank
from pyvw_kernels.parsing.header import next_word
from pyvw_kernels.records.bandit_labels import (
    BAD_ACTION,
    BAD_OUTCOME,
    BAD_PROBABILITY,
    NO_POLICY_ACTION,
    NO_PROBABILITY,
    REPEATED_CHOICE,
    SECOND_COST,
    SECOND_LABEL,
    TOUCHES_BAR,
)
from pyvw_kernels.records.batch import LABELLED, LARGEST_VALUE, SHARED, Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.parsing import NO_FAULT, Parser


@inline
def check_outcome(cost: float, probability: float) -> int:
    """Returns a fault unless the cost over the probability is a number that can be learned."""
    if not abs(cost) < LARGEST_VALUE:
        return BAD_OUTCOME
    is_usable = probability <= 1 and max(abs(cost), f32(1)) < probability * LARGEST_VALUE
    return NO_FAULT if is_usable else BAD_PROBABILITY


@routine
def read_outcome(text: Span[U8], start: int, end: int) -> tuple[int, int, float, float]:
    """Returns a fault, where the action's name ends, the cost or else NaN, and the probability."""
    first = next_byte(text, start, end, COLON)
    if first == end:
        return NO_FAULT, end, f32(math.nan), f32(0)
    second = next_byte(text, first + 1, end, COLON)
    cost = number_in(text, first + 1, second)
    if second + 1 >= end:
        return BAD_OUTCOME if math.isnan(cost) else NO_PROBABILITY, first, cost, f32(0)
    probability = number_in(text, second + 1, end)
    return check_outcome(cost, probability), first, cost, probability


@routine
def check_tag(text: Span[U8], start: int) -> Fault:
    """Refuse the tag that starts here, if it is a label that touches the bar."""
    end = start
    while text[end] != BAR and text[end] > 32 and not is_blank(text[end]):
        end += 1
    if end > start and text[start] != QUOTE:
        fault, name_end, _, _ = read_outcome(text, start, end)
        if (fault == NO_FAULT and name_end < end) or is_shared(text, start, end):
            return TOUCHES_BAR, start, end
    return NO_FAULT, start, end


@inline
def _read_event(
    _reader: LabelReader, parser: Parser, text: Span[U8], batch: Batch, head: int, stop: int
) -> tuple[int, Fault]:
    first_cost = batch.examples[head].first_cost
    for line in range(head, stop):
        bounds = parser.label_bounds[line]
        if bounds.start == bounds.header_end:  # as most lines are
            batch.examples[line + 1].first_cost = batch.examples[line].first_cost
            continue
        fault, start, end = read_shared(parser, text, batch, line, head, stop)
        if fault == NO_FAULT and start == end:
            fault, start, end = check_tag(text, bounds.end)
        elif fault == NO_FAULT and batch.examples[line].kind != SHARED:
            fault, _, cost, probability = read_outcome(text, start, end)
            other, other_end = next_word(text, end, bounds.end)
            if fault == NO_FAULT and other < other_end:
                fault, start, end = SECOND_LABEL, other, other_end
            elif fault == NO_FAULT and not math.isnan(cost):
                fault = SECOND_COST if batch.examples[line].first_cost > first_cost else NO_FAULT
                action = line - head - (batch.examples[head].kind == SHARED)
                add_cost(batch, line, f32(action), cost, probability)
        if fault != NO_FAULT:
            return line, (fault, start, end)
    set_role(batch, head, batch.examples[stop].first_cost > first_cost)
    return head, (NO_FAULT, 0, 0)


@inline
def _action_number(reader: LabelReader, text: Span[U8], start: int, end: int) -> int:
    """0 unless it is one of the actions."""
    number = number_in(text, start, end)
    return int(number) if 1 <= number < len(reader.last_list) and number == int(number) else 0


@routine
def _read_actions(
    reader: LabelReader, text: Span[U8], start: int, limit: int, batch: Batch, index: int
) -> Fault:
    """`action[:cost:probability] ...`. The chosen action serves as the example's label."""
    example = batch.examples[index]
    word, end = next_word(text, start, limit)
    while word < limit:
        fault, name_end, cost, probability = read_outcome(text, word, end)
        action = _action_number(reader, text, word, name_end)
        if action == 0:
            return BAD_ACTION, word, name_end
        if fault != NO_FAULT:
            return fault, word, end
        if reader.last_list[action] == reader.list_count:
            return REPEATED_CHOICE, word, name_end
        reader.last_list[action] = reader.list_count
        if not math.isnan(cost):
            if example.role == LABELLED:
                return SECOND_COST, word, end
            example.label, example.role = action, LABELLED
        add_cost(batch, index, f32(action), cost, probability)
        word, end = next_word(text, end, limit)
    return (NO_FAULT, start, limit) if example.role == LABELLED else check_tag(text, limit)


@inline
def _read_evaluation(
    reader: LabelReader, text: Span[U8], start: int, limit: int, batch: Batch, index: int
) -> Fault:
    """A policy's action, which serves as the example's label, and then the log's label."""
    word, end = next_word(text, start, limit)
    fault = _read_actions(reader, text, end, limit, batch, index)
    action = _action_number(reader, text, word, end)
    if fault[0] == NO_FAULT and (action == 0 or batch.examples[index].role != LABELLED):
        return NO_POLICY_ACTION, word, end
    batch.examples[index].label = action
    return fault


read_events = export(event_reader(_read_event))
read_lines = export(line_reader(_read_actions))
read_evaluations = export(line_reader(_read_evaluation))
