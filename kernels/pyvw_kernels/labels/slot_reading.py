"""Reads events that end in slots: those of --ccb_explore_adf, and slates.

Both leave the same thing. A slot's first `Cost` has the logged action or -1, with its cost or NaN.
Any others list the actions that the slot allows. Actions count from 0, through the whole event.
"""

import math
from collections.abc import Callable

from pyvw_kernels.labels.bandit_reading import check_outcome, read_outcome
from pyvw_kernels.labels.events import event_reader, set_role
from pyvw_kernels.labels.label_words import Fault, is_word, next_byte, number_in, touching_label
from pyvw_kernels.labels.lists import cost_of, listed
from pyvw_kernels.labels.reading import add_cost
from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, COMMA, word_of
from pyvw_kernels.parsing.header import next_word
from pyvw_kernels.records.bandit_labels import BAD_OUTCOME
from pyvw_kernels.records.batch import ACTION, SHARED, SLOT, Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.parsing import MISPLACED_SHARED, NO_FAULT, Parser
from pyvw_kernels.records.slots import (
    ACTION_NOT_OFFERED,
    BAD_DISTRIBUTION,
    BAD_LINE_KIND,
    EMPTY_SLOT,
    EXTRA_WORD,
    LINE_OUT_OF_ORDER,
    MAX_SLOTS,
    NO_SLOT_CHOICE,
    NO_SLOTS,
    NO_SUCH_ACTION,
    NO_SUCH_SLOT,
    TOO_MANY_SLOTS,
)

_CCB, _SLATES = word_of(b"ccb"), word_of(b"slates")
_SHARED, _ACTION, _SLOT = word_of(b"shared"), word_of(b"action"), word_of(b"slot")
_SUM_TOLERANCE = 1e-4


@routine
def _read_kinds(
    parser: Parser, text: Span[U8], batch: Batch, head: int, stop: int, prefix: int
) -> tuple[int, Fault]:
    """Take the first two words off each label. Returns the first slot, or else the bad line."""
    first_slot = stop
    for line in range(head, stop):
        bounds, example = parser.label_bounds[line], batch.examples[line]
        start, prefix_end = next_word(text, bounds.start, bounds.end)
        word, end = next_word(text, prefix_end, bounds.end)
        is_shared, is_slot = is_word(text, word, end, _SHARED), is_word(text, word, end, _SLOT)
        is_known = is_shared or is_slot or is_word(text, word, end, _ACTION)
        if not (is_known and is_word(text, start, prefix_end, prefix)):
            return line, (BAD_LINE_KIND, bounds.start, bounds.header_end)
        bounds.start, example.kind = end, SHARED if is_shared else SLOT if is_slot else ACTION
        if is_shared and line > head:
            return line, (MISPLACED_SHARED, start, end)
        if not is_slot and first_slot < line:
            return line, (LINE_OUT_OF_ORDER, start, end)
        if is_slot:
            first_slot = min(first_slot, line)
            actions = first_slot - head - (batch.examples[head].kind == SHARED)
            if line - first_slot >= min(actions, MAX_SLOTS):
                return line, (TOO_MANY_SLOTS, start, end)
        elif line == stop - 1:
            return line, (NO_SLOTS, start, end)
    return first_slot, (NO_FAULT, 0, 0)


@inline
def _index_in(text: Span[U8], start: int, end: int, count: int) -> int:
    """-1 unless it is a whole number under `count`."""
    number = number_in(text, start, end)
    return int(number) if 0 <= number < count and number == int(number) else -1


@routine
def _check_others(text: Span[U8], start: int, at: int, end: int, actions: int, own: float) -> Fault:
    """The `,action:probability` pairs from `at` on must make a distribution, with `own`."""
    total = own if at < end else f32(1)
    while at < end:
        stop = next_byte(text, at + 1, end, COMMA)
        colon = next_byte(text, at + 1, stop, COLON)
        chance = number_in(text, colon + 1, stop)
        if _index_in(text, at + 1, colon, actions) < 0:
            return NO_SUCH_ACTION, at + 1, colon
        total, at = total + (chance if chance >= 0 else f32(math.nan)), stop
    return NO_FAULT if abs(total - 1) < _SUM_TOLERANCE else BAD_DISTRIBUTION, start, end


@routine
def _read_ccb_slot(
    text: Span[U8], start: int, limit: int, batch: Batch, line: int, actions: int
) -> Fault:
    """`[action:cost:probability[,action:probability...]] [action,...]`"""
    add_cost(batch, line, f32(-1), f32(math.nan), f32(0))
    own, fault = cost_of(batch, line), (NO_FAULT, start, limit)
    word, end = next_word(text, start, limit)
    while word < limit:
        stop = next_byte(text, word, end, COMMA)
        if next_byte(text, word, end, COLON) < end:
            if own.label >= 0:
                return EXTRA_WORD, word, end
            kind, name_end, own.cost, own.probability = read_outcome(text, word, stop)
            own.label = _index_in(text, word, name_end, actions)
            if kind != NO_FAULT or math.isnan(own.cost):
                return kind if kind != NO_FAULT else BAD_OUTCOME, word, stop
            if own.label < 0:
                return NO_SUCH_ACTION, word, name_end
            fault = _check_others(text, word, stop, end, actions, own.probability)
            if fault[0] != NO_FAULT:
                return fault
        else:
            while word < end:
                stop = next_byte(text, word, end, COMMA)
                action = _index_in(text, word, stop, actions)
                if action < 0:
                    return NO_SUCH_ACTION, word, stop
                add_cost(batch, line, f32(action), f32(math.nan), f32(0))
                word = stop + 1
        word, end = next_word(text, end, limit)
    return fault


@inline
def _is_offered(batch: Batch, first_slot: int, line: int) -> bool:
    """Whether the slot could have had its logged action."""
    own = listed(batch, line)
    action, is_offered = batch.costs[own.start].label, own.stop == own.start + 1
    for at in range(own.start + 1, own.stop):
        is_offered |= batch.costs[at].label == action
    for earlier in range(first_slot, line):
        is_offered &= cost_of(batch, earlier).label != action
    return is_offered or action < 0


@inline
def _read_ccb(
    parser: Parser, text: Span[U8], batch: Batch, head: int, first_slot: int, line: int, _stop: int
) -> Fault:
    bounds = parser.label_bounds[line]
    word, end = next_word(text, bounds.start, bounds.end)
    if line < first_slot:
        return EXTRA_WORD if word < end else NO_FAULT, word, end
    actions = first_slot - head - (batch.examples[head].kind == SHARED)
    fault = _read_ccb_slot(text, word, bounds.end, batch, line, actions)
    if fault[0] != NO_FAULT:
        return fault
    if not _is_offered(batch, first_slot, line):
        return ACTION_NOT_OFFERED, word, end
    return touching_label(text, bounds.end)


@inline
def _read_slate(
    parser: Parser, text: Span[U8], batch: Batch, head: int, first_slot: int, line: int, stop: int
) -> Fault:
    """Until the slots are read, a line's own label has the slate's cost, or an action's slot."""
    bounds, example = parser.label_bounds[line], batch.examples[line]
    word, end = next_word(text, bounds.start, bounds.end)
    other, other_end = next_word(text, end, bounds.end)
    if other < other_end:
        return EXTRA_WORD, other, other_end
    if word == end and touching_label(text, bounds.end)[0] != NO_FAULT:
        return touching_label(text, bounds.end)
    if example.kind == SHARED:
        example.label = number_in(text, word, end)
        return BAD_OUTCOME if word < end and math.isnan(example.label) else NO_FAULT, word, end
    if example.kind == ACTION:
        example.label = _index_in(text, word, end, stop - first_slot)
        return NO_SUCH_SLOT if example.label < 0 else NO_FAULT, word, end
    has_shared = batch.examples[head].kind == SHARED
    cost = batch.examples[head].label if has_shared else f32(math.nan)
    add_cost(batch, line, f32(-1), cost, f32(0))
    for action in range(first_slot - head - has_shared):
        if batch.examples[head + has_shared + action].label == line - first_slot:
            add_cost(batch, line, f32(action), f32(math.nan), f32(0))
    return _read_slate_choice(text, word, end, batch, line)


@routine
def _read_slate_choice(text: Span[U8], word: int, end: int, batch: Batch, line: int) -> Fault:
    """`action:probability,...`, with the actions counted within the slot."""
    places = listed(batch, line)
    own, actions = batch.costs[places.start], places.stop - places.start - 1
    if actions == 0:
        return EMPTY_SLOT, word, end
    if word == end:
        return NO_FAULT if math.isnan(own.cost) else NO_SLOT_CHOICE, word, end
    stop = next_byte(text, word, end, COMMA)
    colon = next_byte(text, word, stop, COLON)
    action = _index_in(text, word, colon, actions)
    if action < 0:
        return NO_SUCH_ACTION, word, colon
    own.label = batch.costs[places.start + 1 + action].label
    own.probability = number_in(text, colon + 1, stop)
    kind = check_outcome(f32(0) if math.isnan(own.cost) else own.cost, own.probability)
    if kind != NO_FAULT:
        return kind, word, stop
    return _check_others(text, word, stop, end, actions, own.probability)


def _slot_reader(prefix: int, read_line: Callable[..., Fault]) -> Callable[..., None]:
    @inline
    def read_event(
        _reader: LabelReader, parser: Parser, text: Span[U8], batch: Batch, head: int, stop: int
    ) -> tuple[int, Fault]:
        first_slot, fault = _read_kinds(parser, text, batch, head, stop, prefix)
        if fault[0] != NO_FAULT:
            return first_slot, fault
        is_labelled = False
        for line in range(head, stop):
            first_cost = batch.examples[line + 1].first_cost = batch.examples[line].first_cost
            fault = read_line(parser, text, batch, head, first_slot, line, stop)
            if fault[0] != NO_FAULT:
                return line, fault
            is_labelled |= line >= first_slot and not math.isnan(batch.costs[first_cost].cost)
        set_role(batch, head, is_labelled)
        return head, fault

    return event_reader(read_event)


read_ccb = export(_slot_reader(_CCB, _read_ccb))
read_slates = export(_slot_reader(_SLATES, _read_slate))
