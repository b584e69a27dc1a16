"""Conditional contextual bandits: each slot in turn chooses among the actions that are left."""

import math

from pyvw_kernels.labels.lists import listed
from pyvw_kernels.lang.core import export, inline, routine
from pyvw_kernels.records.batch import SLOT
from pyvw_kernels.records.slots import CcbState
from pyvw_kernels.records.stack import Instance, Line
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.slot_lines import (
    make_event,
    measure_block,
    note_shared,
    own_size,
)


@export
def measure(ccb: CcbState, ec: Instance) -> int:
    return measure_block(ccb.maker, ec)


@export
def predict(ccb: CcbState, ec: Instance) -> None:
    _fill_slots(ccb, ec, False)


@export
def learn(ccb: CcbState, ec: Instance) -> None:
    _fill_slots(ccb, ec, True)


@routine
def _fill_slots(ccb: CcbState, ec: Instance, learns: bool) -> None:
    maker, outcomes, actions = ccb.maker, ec.block.outcomes, 0
    while ec.lines[actions].kind != SLOT:
        ccb.is_taken[actions], actions = False, actions + 1
    shared_size = note_shared(maker, ec, True)
    if ec.line_count > actions + 1 or own_size(maker, ec, ec.lines[actions].index):
        ccb.has_slots[0] = True
    is_indexed, constant = int(ccb.has_slots[0] and ccb.may_index), maker.plain.has_constant
    features = (shared_size + is_indexed + constant) * ccb.counts_every_line
    ec.count, ec.score, ec.prediction = 0, 0, 0
    for index in range(ec.line_count - actions):
        slot = ec.lines[actions + index]
        count, size = _offer(ccb, ec, slot, actions), own_size(maker, ec, slot.index)
        outcomes[slot.index].count = count
        if count == 0:
            features += size + constant
        elif make_event(maker, ec, slot.index, index if is_indexed else -1, ccb.offered, count):
            made = maker.event.block.outcomes[0].feature_count
            apart = made - count * (shared_size + size + is_indexed)
            features += made + apart * ccb.counts_every_line
            _choose(ccb, ec, slot, learns)
        else:  # so that the run notices
            ec.scores[ec.count], ec.actions[ec.count] = math.nan, ccb.offered[0]
            outcomes[slot.index].count, ec.count = 1, ec.count + 1
    outcomes[ec.head].feature_count = features
    note_shared(maker, ec, False)


@inline
def _offer(ccb: CcbState, ec: Instance, slot: Line, actions: int) -> int:
    """List the actions that the slot allows and no earlier one took. Returns their number."""
    own, count = listed(ec.batch, ec.block.first + slot.index), 0
    for action in range(actions):
        ccb.is_offered[action] = own.stop == own.start + 1
    for at in range(own.start + 1, own.stop):
        ccb.is_offered[int(ec.batch.costs[at].label)] = True
    for action in range(actions):
        ccb.offered[count] = action
        count += ccb.is_offered[action] != 0 and ccb.is_taken[action] == 0
    return count


@inline
def _choose(ccb: CcbState, ec: Instance, slot: Line, learns: bool) -> None:
    """The base lists the logged action first if it learns, and otherwise one that it draws."""
    event, has_label = ccb.maker.event, False
    for at in range(event.line_count if learns else 0):
        if ccb.offered[at] == slot.label:
            event.lines[at].cost, event.lines[at].probability = slot.cost, slot.probability
            has_label = True
    if has_label:
        stack.learn(ccb.base, event, 0)
    else:
        stack.predict(ccb.base, event, 0)
    ec.lowest, ec.highest = event.lowest, event.highest
    for at in range(event.count):
        ec.scores[ec.count], ec.actions[ec.count] = event.scores[at], ccb.offered[event.actions[at]]
        ec.count += 1
    ccb.is_taken[ccb.offered[event.actions[0]]] = True
