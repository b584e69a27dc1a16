"""What the labels that are lists of classes have in common."""

import math

from pyvw_kernels.labels.validation import check_class, is_out_of_range, note_label
from pyvw_kernels.lang.core import inline
from pyvw_kernels.records.batch import Batch, Cost
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import (
    LABEL_OUT_OF_RANGE,
    NOT_A_CLASS,
    VALID,
    LabelStatistics,
    LabelValidation,
)


@inline
def listed(batch: Batch, position: int) -> range:
    """Where the example's list is in `batch.costs`."""
    return range(batch.examples[position].first_cost, batch.examples[position + 1].first_cost)


@inline
def cost_of(batch: Batch, line: int) -> Cost:
    """The first in the line's list."""
    return batch.costs[batch.examples[line].first_cost]


@inline
def observed_cost(batch: Batch, position: int) -> Cost:
    """The one action with a cost, in a bandit's labelled example or event."""
    at = batch.examples[position].first_cost
    while math.isnan(batch.costs[at].cost):
        at += 1
    return batch.costs[at]


@inline
def slot_of(task: Task, label: float) -> int:
    """-1 if the label is no class."""
    slot = int(label) - task.first_class
    return slot if 0 <= slot < task.classes else -1


def scan_lists(task: Task, batch: Batch, seen: LabelStatistics) -> None:
    for at in range(batch.examples[batch.count].first_cost):
        note_label(task, batch.costs[at].label, seen)


@inline
def check_list(validation: LabelValidation, task: Task, batch: Batch, index: int) -> int:
    for at in listed(batch, index):
        item = batch.costs[at]
        if check_class(validation, task, item.label) != VALID:
            batch.examples[index].label = item.label
            return NOT_A_CLASS
        if is_out_of_range(validation, batch.examples[index], item.cost):
            return LABEL_OUT_OF_RANGE
    return VALID
