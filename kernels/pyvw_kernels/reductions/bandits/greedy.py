"""Epsilon-greedy: a share of the probability is spread evenly, and the best action has the rest."""

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.bandits import GreedyState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.exploration import count_tied, overflow


@export
def predict(greedy: GreedyState, ec: Instance) -> None:
    stack.predict(greedy.base, ec, 0)
    tied = count_tied(ec, greedy.first_only)
    floor = greedy.epsilon / f32(ec.count) + overflow(ec)
    for at in range(ec.count):
        ec.scores[at] = floor + (ONE - greedy.epsilon) / f32(tied) if at < tied else floor


@export
def learn(greedy: GreedyState, ec: Instance) -> None:
    stack.update(greedy.base, ec, 0)
