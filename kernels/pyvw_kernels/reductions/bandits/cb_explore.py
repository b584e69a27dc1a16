"""The explorers of --cb_force_legacy. They leave the estimated loss in `ec.score`."""

from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.actions import BAG, COVER, FIRST, GREEDY, CbExploreState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.covering import added_mass, bonus, floor_of
from pyvw_kernels.reductions.bandits.distributions import raise_to_floor
from pyvw_kernels.reductions.bandits.exploration import overflow
from pyvw_kernels.reductions.bandits.logged import (
    estimate_costs,
    list_allowed,
    put_label_back,
    robust_cost,
    take_label,
)
from pyvw_kernels.weights.variates import draw_poisson


@export
def predict(state: CbExploreState, ec: Instance) -> None:
    logged, chances, taint = state.logged, state.chances, ZERO
    take_label(logged, ec)
    count, even = logged.allowed.count, state.epsilon if state.explorer == GREEDY else ZERO
    if state.explorer == FIRST and state.tau[0]:
        even, state.tau[0] = ONE, state.tau[0] - 1
    for at in range(count):
        chances[at] = even / f32(count)
    list_allowed(logged, ec)
    for policy in range(state.size):
        if state.explorer == BAG:
            draw_poisson(state.shared)  # vw draws one here too
        if state.explorer == COVER:
            stack.predict(state.policies, ec, policy + (policy > 0))
        else:
            stack.predict(state.base, ec, policy)
        place, taint = 0, taint + overflow(ec)
        while logged.allowed.actions[place] + 1 != ec.prediction:
            place += 1
        chances[place] += (ONE - even) / f32(state.size)
        state.choices[policy] = place
    if state.explorer == COVER:
        epsilon = floor_of(state.cover, count) * f32(count)
        raise_to_floor(chances, count, epsilon, not state.cover.nounif)
    chances[0] += taint
    for action in range(logged.allowed.total):
        state.model.estimates[action] = 0
    put_label_back(logged, ec)
    _list_chances(state, ec)


@inline
def _list_chances(state: CbExploreState, ec: Instance) -> None:
    allowed = state.logged.allowed
    ec.count, ec.score = allowed.total, 0
    for action in range(allowed.total):
        ec.scores[action] = 0
    for at in range(allowed.count):
        ec.scores[allowed.actions[at]] = state.chances[at]
        ec.score += state.chances[at] * robust_cost(state.model, state.logged, allowed.actions[at])


@export
def learn(state: CbExploreState, ec: Instance) -> None:
    predict(state, ec)
    update(state, ec)


@export
def update(state: CbExploreState, ec: Instance) -> None:
    take_label(state.logged, ec)
    if state.explorer == BAG:
        for policy in range(state.size):
            for _ in range(draw_poisson(state.shared)):
                stack.update(state.base, ec, policy)
    elif state.explorer != FIRST or state.logged.probability < 1:
        stack.update(state.base, ec, 0)
    if state.explorer == COVER:
        _learn_cover(state, ec)
    state.tau[0] -= state.tau[0] != 0  # so, as in vw, an example that is learned counts twice
    _list_chances(state, ec)


@inline
def _learn_cover(state: CbExploreState, ec: Instance) -> None:
    cover, logged, count = state.cover, state.logged, state.logged.allowed.count
    votes, floor = onward(state.chances, count), floor_of(cover, count)
    share, mass = ONE / f32(cover.size), floor * f32(count)
    cover.counter[0] += 1
    estimate_costs(state.model, logged, ec, False)
    list_allowed(logged, ec)
    for at in range(count):
        votes[at] = 0
    for policy in range(cover.size):
        if policy:
            for at in range(count):
                cost = robust_cost(state.model, logged, logged.allowed.actions[at])
                ec.costs[at].cost = cost - bonus(cover, votes[at], floor, mass) + ONE
            stack.learn(state.policies, ec, policy + 1)
        mass += added_mass(votes[state.choices[policy]], share, floor)
        votes[state.choices[policy]] += share
    put_label_back(logged, ec)
