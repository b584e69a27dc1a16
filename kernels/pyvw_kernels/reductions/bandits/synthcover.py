"""A cover without its policies: each vote goes to the best action, and makes that look worse."""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.exploration import SynthCoverState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.distributions import (
    clear_votes,
    list_by_votes,
    raise_to_floor,
)
from pyvw_kernels.reductions.bandits.exploration import chosen_action, overflow


@export
def predict(cover: SynthCoverState, ec: Instance) -> None:
    stack.predict(cover.base, ec, 0)
    chances, costs, taint = cover.votes.probabilities, cover.votes.scores, overflow(ec)
    clear_votes(cover.votes, ec.count)
    for at in range(ec.count):
        costs[ec.actions[at]] = min(max(ec.scores[at], cover.cost_range[0]), cover.cost_range[1])
    share, best, rival = ONE / f32(cover.size), 0, f32(-math.inf)
    for _ in range(cover.size):
        if costs[best] > rival:
            best, rival = _two_lowest(costs, ec.count)
        chances[best] += share
        costs[best] += share * cover.psi
    raise_to_floor(chances, ec.count, cover.epsilon, True)
    for action in range(ec.count):
        costs[action] = -action  # among equals, vw lists the last first
    list_by_votes(cover.votes, ec)
    ec.scores[0] = (ec.scores[0] if ec.count > 1 else ONE) + taint


@inline
def _two_lowest(costs: Span[F32], count: int) -> tuple[int, float]:
    """The cheapest action, and the cost of the next."""
    best, rival = 0, f32(math.inf)
    for action in range(1, count):
        rival = min(rival, max(costs[action], costs[best]))
        best = action if costs[action] < costs[best] else best
    return best, rival


@export
def learn(cover: SynthCoverState, ec: Instance) -> None:
    stack.update(cover.base, ec, 0)
    cost, bounds = ec.lines[chosen_action(ec)].cost, cover.cost_range
    bounds[0], bounds[1] = min(bounds[0], cost), max(bounds[1], cost)
