"""Online Cover over events. The base is the first policy."""

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.bandits import IPS, MTR
from pyvw_kernels.records.exploration import CoverState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.costs import (
    clear_estimates,
    estimate_costs,
    restore_label,
    set_robust_costs,
)
from pyvw_kernels.reductions.bandits.covering import added_mass, bonus, floor_of
from pyvw_kernels.reductions.bandits.distributions import (
    clear_votes,
    list_by_votes,
    raise_to_floor,
)
from pyvw_kernels.reductions.bandits.exploration import chosen_action, count_tied, overflow


@export
def predict(cover: CoverState, ec: Instance) -> None:
    stack.predict(cover.base, ec, 0)
    _vote(cover, ec, -1)


@export
def learn(cover: CoverState, ec: Instance) -> None:
    chosen = chosen_action(ec)
    if cover.cb_type == IPS:
        clear_estimates(cover.model, ec)
    else:  # under dr, the base trains this model
        estimate_costs(cover.model, ec, chosen, cover.cb_type == MTR)
    stack.learn(cover.base, ec, 0)
    _vote(cover, ec, chosen)
    cover.settings.counter[0] += 1


@routine
def _vote(cover: CoverState, ec: Instance, chosen: int) -> None:
    """Go on from the base's prediction. The other policies learn too, unless `chosen` is -1."""
    settings, chances, taint = cover.settings, cover.votes.probabilities, ZERO
    floor, share = floor_of(settings, ec.count), ONE / f32(settings.size)
    mass = floor * f32(ec.count) + (share - floor)
    clear_votes(cover.votes, ec.count)
    for policy in range(settings.size):
        if policy:
            stack.predict(cover.policies, ec, policy + 1)
        if policy and chosen >= 0:
            _learn_policy(cover, ec, chosen, policy, floor, mass)
        tied, taint = count_tied(ec, cover.first_only), taint + overflow(ec)
        for at in range(tied):
            mass += added_mass(chances[ec.actions[at]], share / f32(tied), floor) * f32(policy > 0)
            chances[ec.actions[at]] += share / f32(tied)
    raise_to_floor(chances, ec.count, floor * f32(ec.count), not settings.nounif)
    list_by_votes(cover.votes, ec)
    ec.scores[0] += taint


@inline
def _learn_policy(
    cover: CoverState, ec: Instance, chosen: int, policy: int, floor: float, mass: float
) -> None:
    cost = ec.lines[chosen].cost
    set_robust_costs(cover.model, ec, chosen, cost, ec.lines[chosen].probability)
    for action in range(ec.line_count):
        probability = cover.votes.probabilities[action]
        ec.lines[action].cost -= bonus(cover.settings, probability, floor, mass)
    stack.learn(cover.policies, ec, policy + 1)
    restore_label(ec, chosen, cost)
