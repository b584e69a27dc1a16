"""Online bootstrap (Oza and Russell, 2001): policies that each saw a resampled log vote."""

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.exploration import BagState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.distributions import (
    clear_votes,
    list_by_votes,
    raise_to_floor,
)
from pyvw_kernels.reductions.bandits.exploration import count_tied, overflow
from pyvw_kernels.weights.variates import draw_poisson


@export
def predict(bag: BagState, ec: Instance) -> None:
    votes, taint = bag.votes, ZERO
    clear_votes(votes, ec.line_count)
    for policy in range(bag.size):
        stack.predict(bag.base, ec, policy)
        tied, taint = count_tied(ec, bag.first_only), taint + overflow(ec)
        for at in range(ec.count):
            votes.scores[ec.actions[at]] += ec.scores[at]
        for at in range(tied):
            votes.probabilities[ec.actions[at]] += ONE / f32(tied)
    for action in range(ec.count):
        votes.probabilities[action] *= ONE / f32(bag.size)
    raise_to_floor(votes.probabilities, ec.count, bag.epsilon, True)
    list_by_votes(votes, ec)
    ec.scores[0] += taint


@export
def learn(bag: BagState, ec: Instance) -> None:
    for policy in range(bag.size):
        for _ in range(1 if bag.greedify and policy == 0 else draw_poisson(bag.shared)):
            stack.update(bag.base, ec, policy)
