"""The state of the learners other than plain gradient descent."""

from pyvw_kernels.memory import F32, F64, I64, U8, U32, Record, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.table import Block, Table

# What a pass of L-BFGS sums, and the floats of a slot under it.
FIRST_GRADIENT, CURVATURE, GRADIENT = range(3)
SLOPE, DIRECTION, BEND = 1, 2, 3


class Objective(Record):
    """One pass's sums over the training examples."""

    phase: I64
    loss: F64
    weight: F64
    curvature: F64  # along the search direction


class Inner(Record):
    """For learners that run gradient descent on examples of their own making."""

    # Each of these three holds one record.
    example: Span[Block]
    cells: Span[Table]  # the model's weights, with every slot as a row of its own
    batch: Span[Batch]

    mask: Span[U8]  # --feature_mask: for each cell, whether it may change

    depth: I64  # hidden units, or the highest rank: a class has one slot more than this
    random_state: I64
    hidden: Span[F32]  # --nn: each class's hidden units, before tanh
    outputs: Span[U32]  # --nn: for each class, the cells of its output weights and bias
    spares: Span[U32]  # --nn: for each class, the cells that vw takes for its hidden biases

    pairs: Span[U32]  # --lrq: two namespaces and a rank, for each
    turn: I64  # --lrq: its parity says which side of a pair learns first
    largest: I64  # --lrq: lanes in the largest of the examples at hand
    hash_mask: I64  # --lrq: with `seed_stride`, gives the index that vw seeds a factor from
    seed_stride: I64
