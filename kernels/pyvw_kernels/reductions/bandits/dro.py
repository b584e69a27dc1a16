"""Distributionally robust learning (Karampatziakis, Langford and Mineiro, 2020).

Among the distributions that the log cannot rule out, one gives the policy its lowest reward. An
event is learned with the weight that it has there. Under a chi-squared divergence that weight is
linear in w and w * r, for an importance weight w and a reward r.
"""

import math

from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.records.exploration import DroState, WeightedRewards
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.exploration import chosen_action

_MIN_WEIGHT = 0.01
# The lowest reward, and the duals of its constraints: the divergence, the mass and the mean of w.
Solution = tuple[float, float, float, float]


@export
def predict(dro: DroState, ec: Instance) -> None:
    stack.predict(dro.base, ec, 0)


@export
def learn(dro: DroState, ec: Instance) -> None:
    predict(dro, ec)
    update(dro, ec)


@export
def update(dro: DroState, ec: Instance) -> None:
    chosen, sums = chosen_action(ec), dro.sums
    w, r = f64(f32(1) / ec.lines[chosen].probability), -f64(ec.lines[chosen].cost)
    _add(sums, dro.tau, w if _favourite(dro, ec) == chosen else 0.0, r)
    _, kappa, gamma, beta = _worst_case(sums, dro.radius)
    mass = -(gamma + (beta + r) * w) / ((sums.n + 1) * kappa) if kappa > 1e-8 else 1.0
    weight = ec.lines[0].weight  # the lines of an event have the same
    for action in range(ec.line_count):
        ec.lines[action].weight = weight * max(f32(sums.n * mass / w), f32(_MIN_WEIGHT))
    stack.update(dro.base, ec, 0)
    for action in range(ec.line_count):
        ec.lines[action].weight = weight


@inline
def _favourite(dro: DroState, ec: Instance) -> int:
    """Among equally probable actions, vw takes the last."""
    best = 0
    for at in range(ec.count if dro.explores else 0):
        if (ec.scores[at], ec.actions[at]) > (ec.scores[best], ec.actions[best]):
            best = at
    return ec.actions[best]


@inline
def _add(sums: WeightedRewards, decay: float, w: float, r: float) -> None:
    sums.n, sums.w, sums.ww = decay * sums.n + 1, decay * sums.w + w, decay * sums.ww + w * w
    sums.wr, sums.wwr = decay * sums.wr + w * r, decay * sums.wwr + w * w * r
    sums.wwrr = decay * sums.wwrr + w * w * r * r
    sums.min_reward, sums.max_weight = min(sums.min_reward, r), max(sums.max_weight, w)


@inline
def _worst_case(sums: WeightedRewards, radius: float) -> Solution:
    """The adversary may add one unseen event, of the lowest reward and an extreme weight."""
    n, extreme = sums.n, sums.max_weight if sums.w < sums.n else 0.0
    least_divergence = 1 + 1 / n  # that makes the weights average 1
    if math.isfinite(extreme):
        mean, square = (sums.w + extreme) / (n + 1), (sums.ww + extreme * extreme) / (n + 1)
        least_divergence = (n + 1) * (mean - 1) ** 2 / (square - mean * mean)
    budget = (least_divergence + radius) / (2 * (n + 1))
    light = _with_event(sums, 0.0, budget)
    if math.isfinite(sums.max_weight):
        heavy = _with_event(sums, sums.max_weight, budget)
    else:
        heavy = _with_unbounded_event(sums, budget)
    return heavy if heavy[0] < light[0] else light


@inline
def _with_event(sums: WeightedRewards, w: float, budget: float) -> Solution:
    count, r = sums.n + 1, sums.min_reward
    mean_w, mean_wr = (sums.w + w) / count, (sums.wr + w * r) / count
    variance = (sums.ww + w * w) / count - mean_w * mean_w
    if not variance > 0:
        return math.inf, 0.0, 0.0, 0.0
    covariance = (sums.wwr + w * w * r) / count - mean_w * mean_wr
    residual = (sums.wwrr + (w * r) ** 2) / count - mean_wr**2 - covariance**2 / variance
    estimate = mean_wr + (1 - mean_w) * covariance / variance
    reward, kappa = _spend(sums, estimate, residual, budget - (1 - mean_w) ** 2 / (2 * variance))
    beta = -(kappa * (1 - mean_w) + covariance) / variance
    return reward, kappa, -kappa - beta * mean_w - mean_wr, beta


@inline
def _with_unbounded_event(sums: WeightedRewards, budget: float) -> Solution:
    n, r = sums.n, sums.min_reward
    excess, squares = sums.wr - r * sums.w, sums.wwrr - 2 * r * sums.wwr + r * r * sums.ww
    residual = (squares - excess * excess / n) / (n + 1)
    reward, kappa = _spend(sums, r + excess / n, residual, budget - 1 / (2 * n))
    return reward, kappa, -(kappa * (n + 1) + excess) / n, -r


@inline
def _spend(
    sums: WeightedRewards, estimate: float, residual: float, budget: float
) -> tuple[float, float]:
    """Lower the estimate by what is left of the divergence. Returns it, and that dual."""
    residual = 0.0 if abs(residual * budget) <= 1e-9 else residual
    if not (budget > 0 and residual >= 0):
        return math.inf, 0.0
    kappa = math.sqrt(residual / (2 * budget))
    return estimate - 2 * kappa * budget if kappa > 1e-8 else sums.min_reward, kappa
