"""The settings and state of FreeGrad and SVRG."""

from pyvw_kernels.memory import F32, I64, Record, Span
from pyvw_kernels.records.optimizers import Normalizer


class FreegradState(Record):
    wealth: F32  # at the start
    first_hint: F32  # a bound on the gradients, or 0 to take each feature's first
    restarts: I64
    projects: I64
    radius: F32  # below 0, it adapts
    largest_norm: F32  # of the clipped gradients
    summed_norms: F32  # of those, each over the largest until then
    normalizers: Span[Normalizer]  # one, which only counts


class SvrgState(Record):
    rate: F32
    takes_steps: I64  # or this pass sums the gradient
    count: I64  # of the examples in that sum
