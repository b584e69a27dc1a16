"""Sets weights from class counts: those of Naive Bayes, and those that NBSVM starts from."""

import math

from pyvw_kernels.features.counting import next_seen
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import prefetch
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.optimizers import NbsvmState
from pyvw_kernels.records.statistics import Counts, Evidence, Weighing
from pyvw_kernels.records.table import Table
from pyvw_kernels.weights.table import place_of

_IMPOSSIBLE = -1e9  # the log prior of a class with no example
_AHEAD = 128


@export
def add_up(counts: Counts, weighing: Weighing, evidence: Evidence) -> None:
    row = _next_kept(counts, weighing, 0)
    while row < counts.row_count:
        evidence.vocabulary += 1
        for column in range(counts.classes):
            evidence.totals[column] += counts.cells[row * counts.columns + column]
        row = _next_kept(counts, weighing, row + 1)


@export
def set_likelihoods(
    counts: Counts, weighing: Weighing, evidence: Evidence, task: Task, table: Table
) -> None:
    """A weight is the log of the feature's smoothed share of a class, and the constant's is the
    log prior. Only differences between classes matter, so each is taken relative to column 0.
    """
    row = _next_kept(counts, weighing, 0)
    while row < counts.row_count:
        start, base = place_of(table, row) * table.row_size, _log_share(counts, evidence, row, 0)
        for slot in range(table.width):
            own = _log_share(counts, evidence, row, _column_of(task, slot))
            table.weights[start + slot * table.slot_step] = own - base
        row = _next_kept(counts, weighing, row + 1)
    if weighing.constant_row >= 0:
        start = place_of(table, weighing.constant_row) * table.row_size
        base = 0.0 if task.has_classes else _log_prior(counts, 0)
        for slot in range(table.width):
            own = _log_prior(counts, _column_of(task, slot))
            table.weights[start + slot * table.slot_step] = own - base


@export
def set_ratios(
    counts: Counts,
    weighing: Weighing,
    evidence: Evidence,
    task: Task,
    table: Table,
    nbsvm: NbsvmState,
) -> None:
    """Fill the slots that `nbsvm` describes.

    A class and the rest share the smoothing in proportion to their sizes, so that a feature
    with no counts says nothing, however rare the class.
    """
    total = 0.0
    for column in range(counts.classes):
        total += evidence.totals[column]
    for slot in range(table.width):
        share = min(
            max(evidence.totals[_column_of(task, slot)] / max(total, 1e-30), 1e-6), 0.999999
        )
        nbsvm.own_scales[slot] = 1 / (2 * evidence.smoothing * share)
        nbsvm.rest_scales[slot] = 1 / (2 * evidence.smoothing * (1 - share))
    row = _next_kept(counts, weighing, 0)
    while row < counts.row_count:
        prefetch(counts.cells, (row + _AHEAD) * counts.columns)
        start, row_total = place_of(table, row) * table.row_size, 0.0
        for column in range(counts.classes):
            row_total += counts.cells[row * counts.columns + column]
        for slot in range(table.width):
            count = counts.cells[row * counts.columns + _column_of(task, slot)]
            at, weights = start + slot * table.slot_step, table.weights
            weights[at + 1] = 0
            weights[at + 2] = 1 + count * nbsvm.own_scales[slot]
            weights[at + 3] = 1 + (row_total - count) * nbsvm.rest_scales[slot]
            weights[at] = nbsvm.strength * math.log(weights[at + 2] / weights[at + 3])
        row = _next_kept(counts, weighing, row + 1)


@inline
def _next_kept(counts: Counts, weighing: Weighing, row: int) -> int:
    row = next_seen(counts, row)
    while row < len(weighing.factors) and weighing.factors[row] == 0:
        row = next_seen(counts, row + 1)
    return row


@inline
def _column_of(task: Task, slot: int) -> int:
    if not task.has_classes:
        return 1
    return 0 if slot + task.first_class == task.classes else slot + task.first_class


@inline
def _log_share(counts: Counts, evidence: Evidence, row: int, column: int) -> float:
    count = counts.cells[row * counts.columns + column] + evidence.smoothing
    return math.log(count / (evidence.totals[column] + evidence.smoothing * evidence.vocabulary))


@inline
def _log_prior(counts: Counts, column: int) -> float:
    weight = counts.class_weights[column]
    return math.log(weight) if weight > 0 else _IMPOSSIBLE
