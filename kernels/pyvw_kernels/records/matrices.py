"""A matrix in memory, as a source of examples."""

from pyvw_kernels.memory import F32, I64, U32, Record, Span


class Matrix(Record):
    """Compressed sparse rows. A dense matrix has no `columns`."""

    starts: Span[I64]
    columns: Span[U32]
    values: Span[F32]
    first_hash: I64  # that of column 0


class MatrixExamples(Record):
    """Which rows to learn from, in order."""

    rows: Span[I64]
    labels: Span[F32]
    weights: Span[F32]
