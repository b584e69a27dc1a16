"""Explore first: uniformly for some events, and then not at all."""

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.exploration import FirstState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.distributions import raise_to_floor
from pyvw_kernels.reductions.bandits.exploration import overflow


@export
def predict(first: FirstState, ec: Instance) -> None:
    stack.predict(first.base, ec, 0)
    taint = overflow(ec)
    for at in range(ec.count):
        ec.scores[at] = ONE / f32(ec.count) if first.counter[0] else f32(at == 0)
    raise_to_floor(ec.scores, ec.count, first.epsilon, True)
    ec.scores[0] += taint


@export
def learn(first: FirstState, ec: Instance) -> None:
    stack.update(first.base, ec, 0)
    first.counter[0] -= first.counter[0] != 0
