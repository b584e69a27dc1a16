"""Makes a batch of a matrix's rows, with no text in between."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import loader, prefetch
from pyvw_kernels.memory import I64, U32, Span
from pyvw_kernels.parsing.characters import SPACE
from pyvw_kernels.records.batch import ACTION, LABELLED, Batch
from pyvw_kernels.records.matrices import Matrix, MatrixExamples

_load_bits = loader(U32, 1)
_ROWS_AHEAD = 8


@export
def gather(matrix: Matrix, examples: MatrixExamples, first: int, stop: int, batch: Batch) -> None:
    """The batch must have room for all the rows' stored values."""
    end = 0
    for at in range(first, stop):
        if at + 2 * _ROWS_AHEAD < stop:
            _prefetch_rows(
                matrix, examples.rows[at + _ROWS_AHEAD], examples.rows[at + 2 * _ROWS_AHEAD]
            )
        row, example = examples.rows[at], batch.examples[at - first]
        _open(batch, at - first, end)
        example.label, example.weight, example.initial = (
            examples.labels[at],
            examples.weights[at],
            0,
        )
        example.role, example.kind, example.line = LABELLED, ACTION, row
        for cell in range(matrix.starts[row], matrix.starts[row + 1]):
            batch.hashes[end] = matrix.first_hash + _column(matrix, row, cell)
            batch.values[end] = matrix.values[cell]
            end += matrix.values[cell] != 0
    _open(batch, stop - first, end)
    batch.count = batch.line_count = stop - first


@inline
def _open(batch: Batch, index: int, end: int) -> None:
    segment, batch.examples[index].first_segment = batch.segments[index], index
    segment.namespace, segment.first_feature, segment.first_value = SPACE, end, end


@inline
def _prefetch_rows(matrix: Matrix, near: int, far: int) -> None:
    prefetch(matrix.starts, far)
    for cell in range(
        matrix.starts[near], min(matrix.starts[near + 1], matrix.starts[near] + 64), 16
    ):
        prefetch(matrix.values, cell)
        prefetch(matrix.columns, cell)


@inline
def _column(matrix: Matrix, row: int, cell: int) -> int:
    return matrix.columns[cell] if len(matrix.columns) else cell - matrix.starts[row]


@export
def fingerprint(matrix: Matrix, first: int, stop: int, prints: Span[I64]) -> None:
    """Add to each row's print a hash of its cells. Their order and any zeros do not matter."""
    for row in range(first, stop):
        total = _mixed(prints[row])
        for cell in range(matrix.starts[row], matrix.starts[row + 1]):
            bits = _load_bits(matrix.values, cell)
            total += _mixed(_column(matrix, row, cell) << 32 | bits) * (bits & 0x7FFFFFFF != 0)
        prints[row] = total


@inline
def _mixed(word: int) -> int:
    for _ in range(2):
        word = (word ^ (word >> 32 & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    return word ^ (word >> 32 & 0xFFFFFFFF)
