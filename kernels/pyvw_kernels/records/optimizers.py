"""The settings, state and scratch of each optimizer."""

from pyvw_kernels.memory import F32, F64, I64, Record, Ref, Span
from pyvw_kernels.records.stack import SharedData

# What a pass of L-BFGS sums, and the floats of a slot under it.
FIRST_GRADIENT, CURVATURE, GRADIENT = range(3)
FIRST_DERIVATIVES, DIRECTION, SECOND_DERIVATIVES = 1, 2, 3


class Normalizer(Record):
    """The running size of examples, measured in each feature's own scale."""

    weighted_norm: F64
    weight: F64


class Descent(Record):
    shared: Ref[SharedData]
    rate: F32
    power_t: F32
    is_adaptive: I64
    is_normalized: I64
    is_invariant: I64
    is_hogwild: I64  # other threads change the table meanwhile
    has_unit_scales: I64  # every value so far was 1 or -1, as those of words are
    l1: F32
    l2: F32
    is_adax: I64
    sparse_l2: F32
    last_multiplier: F32
    normalizers: Span[Normalizer]  # one for each copy of the weights
    scratch: Span[F32]  # a vector for each lane of an example
    class_lanes: Span[F32]  # scratch: three for each class


class FtrlState(Record):
    """For FTRL, PiSTOL and coin betting."""

    shared: Ref[SharedData]
    alpha: F32
    beta: F32
    l1: F32
    l2: F32
    normalizers: Span[Normalizer]  # one


class Objective(Record):
    """One pass's sums over the training examples."""

    shared: Ref[SharedData]
    phase: I64
    loss: F64
    weight: F64
    curvature: F64  # along the search direction


class NbsvmState(Record):
    shared: Ref[SharedData]
    rate: F32
    strength: F32  # of Naive Bayes's pull
    bias_scale: F32
    first_gradients: F32  # where each weight's summed squared gradients start
    # For each class: one over the smoothing of its own counts, and of all the other classes'.
    own_scales: Span[F32]
    rest_scales: Span[F32]
    ratios: Span[F32]  # scratch: one for each lane of an example
