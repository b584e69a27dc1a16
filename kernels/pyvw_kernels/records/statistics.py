"""Counts of hashed features, and how an example's features are weighed."""

from pyvw_kernels.memory import F32, F64, I64, U32, Record, Span


class Counts(Record):
    """Sums over training examples, so the counts of two sets of examples add.

    A row of `cells` belongs to the same row of the weight table. It holds each class's sum of
    the feature's values, if `classes` is not 0, and then the number of examples that have the
    feature, if there is one more column. Class K and class 0 share a column, so that the counts
    hold whether the labels turn out to start at 0 or at 1.
    """

    row_count: I64
    classes: I64
    columns: I64
    examples: F64
    class_weights: Span[F64]
    cells: Span[F64]
    seen: Span[U32]  # a bit for each row that holds anything


class Cell(Record):
    """A count in a model file."""

    row: U32
    column: U32
    value: F64


class Weighing(Record):
    row_mask: I64
    constant_row: I64  # -1 without a constant
    is_presence: I64
    is_sublinear: I64
    has_unit_length: I64
    factors: Span[F32]  # for each row, if any: the inverse document frequency, 1, or 0 to drop it


class Evidence(Record):
    """Naive Bayes's totals, over the features that are not dropped."""

    smoothing: F64
    vocabulary: I64
    totals: Span[F64]  # for each class
