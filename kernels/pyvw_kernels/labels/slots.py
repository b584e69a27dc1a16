"""Measures and writes predictions that give each slot a distribution, the drawn action first.

An event's lists follow one another in its scores, and a slot's own outcome has its list's length.
"""

import math
from collections.abc import Callable

from pyvw_kernels.labels.action_scores import action_at, put_trimmed
from pyvw_kernels.labels.evaluation import count_overflows, evaluator, score_at
from pyvw_kernels.labels.formatting import formatter
from pyvw_kernels.labels.lists import cost_of, listed
from pyvw_kernels.labels.validation import is_out_of_range, validator
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.optimizers.losses import ZERO
from pyvw_kernels.parsing.characters import COLON, COMMA, LF
from pyvw_kernels.parsing.events import lines_of
from pyvw_kernels.readable.digits import put, put_integer
from pyvw_kernels.records.batch import SLOT, UNLABELLED, Batch
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import LABEL_OUT_OF_RANGE, VALID, LabelValidation, LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _slots_of(batch: Batch, head: int) -> range:
    first = stop = lines_of(batch, head).stop
    while batch.examples[first - 1].kind == SLOT:
        first -= 1
    return range(first, stop)


@inline
def _check_costs(validation: LabelValidation, _task: Task, batch: Batch, index: int) -> int:
    for slot in _slots_of(batch, index):
        if is_out_of_range(validation, batch.examples[index], cost_of(batch, slot).cost):
            return LABEL_OUT_OF_RANGE
    return VALID


def _slot_loss(has_all_slots: bool) -> Callable[..., float]:
    @inline
    def loss_of(
        _task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int
    ) -> float:
        count_overflows(stats, block, index)
        place, loss = 0, ZERO
        for slot in _slots_of(batch, block.first + index):
            logged = cost_of(batch, slot)
            count = block.outcomes[slot - block.first].count
            if count and logged.label == action_at(block, index, place):
                loss += logged.cost / logged.probability * score_at(block, index, place)
            if not has_all_slots:
                break
            place += count
        return loss

    return loss_of


@inline
def _slate_loss(
    _task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int
) -> float:
    """The pseudoinverse estimator (Swaminathan et al., 2017), for slots drawn independently."""
    count_overflows(stats, block, index)
    if batch.examples[block.first + index].role == UNLABELLED:
        return ZERO
    slots, place, ratios, cost = _slots_of(batch, block.first + index), 0, ZERO, f32(math.nan)
    for slot in slots:
        logged = cost_of(batch, slot)
        ratios, cost = ratios + score_at(block, index, place) / logged.probability, logged.cost
        place += block.outcomes[slot - block.first].count
    return cost * (ratios - f32(slots.stop - slots.start - 1))


@inline
def _place_in_slot(batch: Batch, slot: int, action: int) -> int:
    """A slate's slot lists its actions in rising order."""
    own = listed(batch, slot)
    low, high = own.start + 1, own.stop - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if batch.costs[middle].label < action else (low, middle)
    return low - own.start - 1


def _slot_writer(counts_within_slots: bool) -> Callable[..., int]:
    @inline
    def put_slots(
        _task: Task, batch: Batch, block: Block, index: int, _is_raw: int, text: Span[U8], at: int
    ) -> int:
        first = 0
        for slot in _slots_of(batch, block.first + index):
            stop = first + block.outcomes[slot - block.first].count
            for place in range(first, stop):
                action = action_at(block, index, place)
                action = _place_in_slot(batch, slot, action) if counts_within_slots else action
                at = put_integer(text, put(text, at, COMMA) if place > first else at, action)
                at = put_trimmed(text, put(text, at, COLON), score_at(block, index, place))
            first, at = stop, put(text, at, LF)
        return put(text, at, LF)

    return put_slots


validate = export(validator(_check_costs))
evaluate = export(evaluator(_slot_loss(False)))
evaluate_all_slots = export(evaluator(_slot_loss(True)))
evaluate_slates = export(evaluator(_slate_loss))
format_lines = export(formatter(_slot_writer(False), True))
format_slates = export(formatter(_slot_writer(True), True))
