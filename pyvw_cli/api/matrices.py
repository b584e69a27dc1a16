"""Learns from the rows of a dense or sparse matrix."""

from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.model.model import Model
from pyvw_cli.readers.sources import Job
from pyvw_kernels.memory import F32, I64, U32, Span, c_type
from pyvw_kernels.records.batch import LARGEST_VALUE, SLACK
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.matrices import Matrix, MatrixExamples

_gather, _fingerprint = Kernel("parsing.matrices.gather"), Kernel("parsing.matrices.fingerprint")

_FIRST_HASH = CONSTANT_HASH + 1  # so that no column shares the intercept's row
_CELLS_AT_ONCE = 1 << 17
_MIN_PIECES, _PIECES_A_ROW = 1 << 18, 4  # a pass may take up to the larger of these


class Schedule(NamedTuple):
    """The examples of one pass."""

    rows: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


def _span(element: Any, array: np.ndarray) -> Span[Any]:
    return Span(element, over=np.require(array, c_type(element), ["C", "W"]).reshape(-1))


def matrix_of(x: Any) -> Matrix:
    """From an array or a CSR matrix of float32."""
    if isinstance(x, np.ndarray):
        matrix = Matrix(starts=_span(I64, np.arange(len(x) + 1) * x.shape[1]))
        values = x
    else:
        x.check_format()  # a kernel trusts the indices
        columns = x.indices.view(np.uint32) if x.indices.itemsize == 4 else x.indices
        matrix, values = Matrix(starts=_span(I64, x.indptr), columns=_span(U32, columns)), x.data
    if values.size and max(values.max(), -values.min()) > LARGEST_VALUE:
        raise ValueError(f"X has a value beyond {LARGEST_VALUE:g}; rescale it")
    matrix.values, matrix.first_hash = _span(F32, values), _FIRST_HASH
    return matrix


def canonical_schedule(matrix: Matrix, labels: np.ndarray, weights: np.ndarray) -> Schedule:
    """One that depends neither on the rows' order, nor on whether weights or repeats were used.

    Equal rows are merged, and then cut into pieces of about equal weight.
    """
    prints = labels.astype(np.float64).view(np.int64)
    span, count = _span(I64, prints), len(labels)
    step = _CELLS_AT_ONCE * count // (len(matrix.values) + 1) * 8 + 1

    def hash_rows(first: int) -> None:
        _fingerprint(matrix, first, min(first + step, count), span)

    list(map_in_order(hash_rows, range(0, count, step)))
    order = np.argsort(prints)
    order = order if weights.all() else order[weights[order] > 0]
    ordered = prints[order]
    firsts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
    totals = np.add.reduceat(weights[order].astype(np.float64), firsts)
    unit = max(min(totals.mean(), 1), totals.sum() / max(_MIN_PIECES, _PIECES_A_ROW * len(totals)))
    pieces = np.ceil(totals / unit).astype(np.int64)
    rows = np.repeat(order[firsts], pieces)
    return Schedule(rows, labels[rows], np.repeat(totals / pieces / unit, pieces))


class MatrixSource:
    may_stall = False

    def __init__(self, matrix: Matrix, schedule: Schedule) -> None:
        self._matrix = matrix
        self._examples = MatrixExamples(
            rows=_span(I64, schedule.rows),
            labels=_span(F32, schedule.labels),
            weights=_span(F32, schedule.weights),
        )
        sizes = np.diff(np.frombuffer(matrix.starts.bytes, np.int64))[schedule.rows] + 1
        self._ends = np.append(0, np.cumsum(sizes))
        self._ranges: dict[Job, tuple[int, int]] = {}
        self._next = 0

    def fetch(self, job: Job) -> bool:
        first, ends = self._next, self._ends
        self._next = min(int(ends.searchsorted(ends[first] + _CELLS_AT_ONCE)), len(ends) - 1)
        job.name, job.first_line, self._ranges[job] = "X", 0, (first, self._next)
        return first < self._next

    def load(self, job: Job) -> None:
        first, stop = self._ranges[job]
        cells = (1 << int(self._ends[stop] - self._ends[first]).bit_length()) + SLACK
        job.batch.reserve(examples=cells, segments=cells, hashes=cells, values=cells)
        _gather(self._matrix, self._examples, first, stop, job.batch)

    def finish(self, job: Job) -> None:
        """Rows need no line numbers."""


def coefficients(model: Model, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """A row of weights for each class, and the intercepts."""
    model.apply_penalties()
    table = model.table
    steps = 4 * table.row_size, 4 * table.slot_step
    shape = table.row_count + 1, table.width
    weights = np.ndarray(shape, np.float32, table.weights.bytes, strides=steps)
    rows: np.ndarray = np.arange(CONSTANT_HASH, _FIRST_HASH + columns) % table.row_count
    if table.directory:
        rows = np.frombuffer(table.directory.bytes, np.uint32)[rows]
    found = weights[rows].astype(np.float64)
    return found[1:].T, found[0]
