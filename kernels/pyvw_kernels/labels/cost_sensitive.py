"""A label that lists the classes to choose among, each with its cost."""

import math

from pyvw_kernels.labels.evaluation import evaluator, score_at
from pyvw_kernels.labels.formatting import formatter, put_class, put_pair
from pyvw_kernels.labels.lists import check_list, listed, scan_lists, slot_of
from pyvw_kernels.labels.validation import validator
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import SPACE
from pyvw_kernels.readable.digits import put
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _regret(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    chosen, lowest = _costs(task, stats, batch, block, index)
    return chosen - lowest


@inline
def _cost(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    return _costs(task, stats, batch, block, index)[0]


@inline
def _costs(
    task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int
) -> tuple[float, float]:
    """The chosen class's cost, and the lowest."""
    chosen, chosen_cost = block.outcomes[index].prediction, f32(math.nan)
    lowest, highest = f32(math.inf), f32(-math.inf)
    stats.not_a_number += math.isnan(score_at(block, index, int(chosen) - task.first_class))
    for at in listed(batch, block.first + index):
        item = batch.costs[at]
        if slot_of(task, item.label) >= 0:
            stats.not_a_number += math.isnan(score_at(block, index, slot_of(task, item.label)))
        if not math.isnan(item.cost):
            lowest, highest = min(lowest, item.cost), max(highest, item.cost)
        chosen_cost = item.cost if item.label == chosen else chosen_cost
    # A class with no cost is taken to be as bad as the worst.
    return highest if math.isnan(chosen_cost) else chosen_cost, lowest


@inline
def _put_prediction(
    task: Task, batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    if not is_raw:
        return put_class(task, int(block.outcomes[index].prediction), text, at)
    start = at
    for item in listed(batch, block.first + index):
        slot = slot_of(task, batch.costs[item].label)
        if slot >= 0:
            at = put(text, at, SPACE) if at > start else at
            at = put_pair(slot + task.first_class, score_at(block, index, slot), text, at)
    return at


scan_labels = export(scan_lists)
validate = export(validator(check_list))
evaluate = export(evaluator(_regret))
evaluate_absolute = export(evaluator(_cost))
format_lines = export(formatter(_put_prediction))
