"""Counts merged features, and moves counts in and out of their table."""

import math

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import prefetch, trailing_zeros
from pyvw_kernels.memory import Span
from pyvw_kernels.records.batch import LABELLED, Batch
from pyvw_kernels.records.features import Features
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.statistics import Cell, Counts, Weighing

_AHEAD = 24


@export
def count(
    counts: Counts,
    task: Task,
    weighing: Weighing,
    batch: Batch,
    features: Features,
    stop: int,
    counts_examples: int,
    sums_classes: int,
) -> int:
    """Count the training examples before `stop`. Ends early, at one with a negative value to sum.

    Returns where it ended.
    """
    cells, seen, columns, rows = counts.cells, counts.seen, counts.columns, features.hashes
    for index in range(stop):
        example = batch.examples[features.first + index]
        weight = example.weight
        if example.role != LABELLED or weight == 0:
            continue
        column = _column_of(task, example.label) if sums_classes else 0
        if sums_classes:
            counts.class_weights[column] += weight
        counts.examples += counts_examples
        for at in range(features.starts[index], features.starts[index + 1]):
            prefetch(cells, rows[at + _AHEAD] * columns + column)
            prefetch(seen, rows[at + _AHEAD] >> 5)
            row, value = rows[at], features.values[at]
            if row == weighing.constant_row or value == 0:
                continue
            seen[row >> 5] |= 1 << (row & 31)
            if counts_examples:
                cells[row * columns + counts.classes] += 1
            if sums_classes:
                if value < 0:
                    return index
                cells[row * columns + column] += float(value) * weight
    return stop


@inline
def _column_of(task: Task, label: float) -> int:
    if task.has_classes:
        return int(label) % task.classes
    return int(2 * label > task.loss.lowest_label + task.loss.highest_label)


@inline
def next_seen(counts: Counts, row: int) -> int:
    """The first row from this one on that holds anything, or the number of rows."""
    while row < counts.row_count:
        bits = counts.seen[row >> 5] >> (row & 31)
        if bits:
            return row + trailing_zeros(bits)
        row = (row | 31) + 1
    return counts.row_count


@export
def set_factors(counts: Counts, weighing: Weighing, fewest: float, most: float, is_idf: int) -> int:
    """Keep the rows that this many examples have. Returns their number."""
    kept, row = 0, next_seen(counts, 0)
    while row < counts.row_count:
        frequency = counts.cells[row * counts.columns + counts.classes]
        factor = 1 + math.log((1 + counts.examples) / (1 + frequency)) if is_idf else 1.0
        is_kept = fewest <= frequency <= most
        weighing.factors[row] = factor * is_kept
        kept, row = kept + is_kept, next_seen(counts, row + 1)
    return kept


@export
def list_cells(counts: Counts, first_row: int, stop_row: int, listed: Span[Cell]) -> int:
    """List the counts in these rows that are not zero. Returns their number."""
    size, row = 0, first_row
    while row < stop_row:
        if not counts.seen[row >> 5]:
            row = (row | 31) + 1
            continue
        row = next_seen(counts, row)
        for column in range(counts.columns if row < stop_row else 0):
            cell = listed[size]
            cell.row, cell.column = row, column
            cell.value = counts.cells[row * counts.columns + column]
            size += cell.value != 0
        row += 1
    return size


@export
def add_cells(counts: Counts, listed: Span[Cell], size: int) -> int:
    """Add listed counts. Returns the number added, which is short if one is impossible."""
    for at in range(size):
        cell = listed[at]
        if not (
            cell.row < counts.row_count
            and cell.column < counts.columns
            and 0 < cell.value < math.inf
        ):
            return at
        counts.seen[cell.row >> 5] |= 1 << (cell.row & 31)
        counts.cells[cell.row * counts.columns + cell.column] += cell.value
    return size
