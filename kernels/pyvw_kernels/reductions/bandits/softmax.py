"""Boltzmann exploration: an action's probability falls exponentially with its score."""

from pyvw_kernels.lang.core import export
from pyvw_kernels.records.exploration import SoftmaxState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.distributions import raise_to_floor, softmax


@export
def predict(explorer: SoftmaxState, ec: Instance) -> None:
    stack.predict(explorer.base, ec, 0)
    softmax(ec, explorer.sharpness)
    raise_to_floor(ec.scores, ec.count, explorer.epsilon, True)


@export
def learn(explorer: SoftmaxState, ec: Instance) -> None:
    stack.update(explorer.base, ec, 0)
