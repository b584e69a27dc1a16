"""Admits, judges and writes examples of --csoaa and --multilabel_oaa.

Each export takes the place of the one with its name in `admission`, `predictions` or `formatting`.
"""

import math

from pyvw_kernels.admission import admit as admit_by_label
from pyvw_kernels.admission import note_label
from pyvw_kernels.classes.targets import list_bounds, slot_of
from pyvw_kernels.digits import put, put_general, put_integer
from pyvw_kernels.formatting import lines_of, put_class, put_classes
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, COMMA, SPACE
from pyvw_kernels.predictions import clipped_score, judge_by
from pyvw_kernels.records.batch import SKIPPED, Batch
from pyvw_kernels.records.learning import BEST_CLASS, COST_SENSITIVE, Task
from pyvw_kernels.records.progress import (
    ADMITTED,
    LABEL_OUT_OF_RANGE,
    NOT_A_CLASS,
    Gate,
    Survey,
    Tally,
)
from pyvw_kernels.records.table import Block


@export
def survey(task: Task, batch: Batch, seen: Survey) -> None:
    for at in range(batch.examples[batch.count].first_cost):
        note_label(task, batch.costs[at].label, seen)


@export
def admit(gate: Gate, task: Task, batch: Batch, first: int, stop: int) -> int:
    """Where it stops at a bad class or cost, that number becomes the example's label."""
    for index in range(first, stop):
        gate.stop = ADMITTED
        if gate.position != gate.example_limit and batch.examples[index].role != SKIPPED:
            gate.stop = _check_list(gate, task, batch, index)
        if gate.stop != ADMITTED or admit_by_label(gate, task, batch, index, index + 1) == index:
            return index
    gate.stop = ADMITTED
    return stop


@inline
def _check_list(gate: Gate, task: Task, batch: Batch, index: int) -> int:
    start, stop = list_bounds(batch, index)
    for at in range(start, stop):
        item = batch.costs[at]
        if slot_of(task, item.label) < 0:
            if gate.is_training:
                batch.examples[index].label = item.label
                return NOT_A_CLASS
            gate.unknown_classes += 1
        if gate.is_training and (item.cost < gate.lowest_label or item.cost > gate.highest_label):
            batch.examples[index].label = item.cost
            return LABEL_OUT_OF_RANGE
    return ADMITTED


@inline
def _predict(task: Task, tally: Tally, batch: Batch, block: Block, index: int) -> float:
    if task.kind == COST_SENSITIVE:
        return _regret(task, tally, batch, block, index)
    return _mistakes(task, tally, batch, block, index)


judge = export(judge_by(_predict))


@inline
def _regret(task: Task, tally: Tally, batch: Batch, block: Block, index: int) -> float:
    """Choose the listed class with the lowest score. Gives its cost above the lowest cost."""
    start, stop = list_bounds(batch, block.first + index)
    best, best_score, chosen_cost = -1, f32(math.inf), f32(math.nan)
    lowest_cost, highest_cost = f32(math.inf), f32(-math.inf)
    for at in range(start, stop):
        slot, cost = slot_of(task, batch.costs[at].label), batch.costs[at].cost
        if not math.isnan(cost):
            lowest_cost, highest_cost = min(lowest_cost, cost), max(highest_cost, cost)
        if slot >= 0:
            score = block.scores[index * task.classes + slot]
            tally.not_a_number += math.isnan(score)
            if score < best_score or (score == best_score and slot < best):
                best, best_score, chosen_cost = slot, score, cost
    for slot in range(task.classes if best < 0 else 0):
        score = block.scores[index * task.classes + slot]
        tally.not_a_number += math.isnan(score)
        if score < best_score:
            best, best_score = slot, score
    block.outcomes[index].prediction = max(best, 0) + task.first_class
    # A class with no cost is taken to be as bad as the worst.
    return (highest_cost if math.isnan(chosen_cost) else chosen_cost) - lowest_cost


@inline
def _mistakes(task: Task, tally: Tally, batch: Batch, block: Block, index: int) -> float:
    """How many classes are predicted and not listed, or listed and not predicted."""
    start, stop = list_bounds(batch, block.first + index)
    count = stop - start
    for slot in range(task.classes):
        tally.not_a_number += math.isnan(block.scores[index * task.classes + slot])
        count += _is_predicted(task, block, index, slot)
    for at in range(start, stop):
        slot = slot_of(task, batch.costs[at].label)
        count -= 2 * (slot >= 0 and _is_predicted(task, block, index, slot))
    return f32(count)


@inline
def _is_predicted(task: Task, block: Block, index: int, slot: int) -> bool:
    return clipped_score(block, index, task.classes, slot) > 0


@inline
def _put_prediction(
    task: Task, batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    if task.kind == COST_SENSITIVE and is_raw:
        return _put_listed_scores(task, batch, block, index, text, at)
    if task.kind == COST_SENSITIVE:
        return put_class(task, int(block.outcomes[index].prediction) - task.first_class, text, at)
    if is_raw or task.class_output != BEST_CLASS:
        return put_classes(task, block, index, is_raw, text, at)
    return put(text, put_predicted(task, block, index, text, at), SPACE)  # as vw does


format_lines = export(lines_of(_put_prediction))


@export
def put_predicted(task: Task, block: Block, index: int, text: Span[U8], at: int) -> int:
    start = at
    for slot in range(task.classes):
        if _is_predicted(task, block, index, slot):
            at = put_class(task, slot, text, put(text, at, COMMA) if at > start else at)
    return at


@inline
def _put_listed_scores(
    task: Task, batch: Batch, block: Block, index: int, text: Span[U8], at: int
) -> int:
    start, stop = list_bounds(batch, block.first + index)
    line_start = at
    for item in range(start, stop):
        slot = slot_of(task, batch.costs[item].label)
        if slot >= 0:
            at = put(text, at, SPACE) if at > line_start else at
            at = put(text, put_integer(text, at, slot + task.first_class), COLON)
            at = put_general(text, at, block.scores[index * task.classes + slot])
    return at
