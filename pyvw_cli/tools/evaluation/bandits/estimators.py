"""Off-policy estimates of a mean cost, each with an interval.

IPS weighs each cost by the ratio of the two policies' probabilities. SNIPS divides by the sum of
those weights (Swaminathan and Joachims, 2015). DR weighs only a cost model's errors (Dudík et al.,
2011).

An interval is a Bayesian bootstrap of the events and one more, as heavy as any can be and with the
worst cost. That stands for what the log has missed. With equal weights and two costs, it is the
Clopper-Pearson interval.
"""

import functools
from typing import NamedTuple

import numpy as np

_TAIL = 0.025
_DRAWS = 20_000
_EXACT_EVENTS = 128  # the most influential; the sum of the rest is drawn as a normal one


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Estimates(NamedTuple):
    logged: Estimate
    ips: Estimate
    snips: Estimate  # its value is NaN if no weight is above 0
    dr: Estimate
    difference: Estimate  # SNIPS less the logged policy's mean
    mean_weight: Estimate  # 1, but for chance, where the log's probabilities are right
    effective_sample_size: float


class WeightedCosts(NamedTuple):
    """One entry for each event."""

    cost: np.ndarray
    weight: np.ndarray  # the new policy's probability of the logged action, over the log's
    importance: np.ndarray  # how many events it stands for
    predicted: np.ndarray  # by the cost model, for the logged action
    expected: np.ndarray  # by the cost model, for the new policy


def effective_sample_size(weights: np.ndarray) -> float:
    return float(weights.sum() ** 2 / (weights @ weights or 1))


def estimate(events: WeightedCosts, max_weight: float) -> Estimates:
    """`max_weight` is the largest that an event could have had."""
    cost, weight, importance = events.cost, events.weight, events.importance
    robust = events.expected + weight * (cost - events.predicted)
    terms = np.stack([np.ones_like(cost), cost, weight, weight * cost, robust]) * importance
    totals = terms.sum(axis=1)
    logged, mean_weight, ips, dr = totals[1:] / totals[0]
    snips = totals[3] / totals[2] if totals[2] else np.nan

    errors = terms[1:] - np.outer(totals[1:] / totals[0], importance)
    errors[2] = terms[3] - np.nan_to_num(snips) * terms[2]
    influence = (errors**2 / (errors**2).sum(axis=1, keepdims=True).clip(1e-300)).sum(axis=0)
    (count, costs, weights, weighted, robusts), extra = _bootstrap(terms, influence)
    extra = extra * importance.max()
    bounds = np.array([[cost.min()], [cost.max()]])

    def mean(value: float, sums: np.ndarray) -> Estimate:
        return _with_interval(value, sums / (count + extra))

    coverage = mean(mean_weight, weights + extra * np.array([[0], [max_weight]]))
    # Weights average 1, so the extra event outweighs those seen only as far as they fall short.
    unseen = (count - weights).clip(extra * max(weight.max(), 1), extra * max_weight)
    # Weight that chance cannot have lost belongs to actions that the log never took.
    unseen += (1 - mean_weight) * totals[0] * (coverage.high < 1)
    normalised = ((weighted + unseen * bounds) / (weights + unseen)).clip(*bounds)
    ips_bounds = np.array([np.minimum(bounds[0], 0), np.maximum(bounds[1], 0)])
    return Estimates(
        mean(logged, costs + extra * bounds),
        mean(ips, weighted + unseen * ips_bounds),
        _with_interval(snips, normalised),
        mean(dr, robusts + extra * dr + unseen * (bounds - logged)),
        _with_interval(snips - logged, normalised - costs / count),
        coverage,
        effective_sample_size(terms[2]),
    )


def _with_interval(value: float, draws: np.ndarray) -> Estimate:
    """The draws are one row with the lowest extra event, and one with the highest."""
    low, high = np.quantile(draws[0], _TAIL), np.quantile(draws[1], 1 - _TAIL)
    return Estimate(float(value), float(low), float(high))


def _bootstrap(terms: np.ndarray, influence: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Draws of each row's sum, with exponential weights. Also returns the extra event's weight."""
    exponentials, normals = _random_numbers(len(terms))
    order = np.argpartition(-influence, min(_EXACT_EVENTS, len(influence) - 1))
    exact, rest = terms[:, order[:_EXACT_EVENTS]], terms[:, order[_EXACT_EVENTS:]]
    sums = exact @ exponentials[1 : 1 + exact.shape[1]]
    if rest.size:
        root = np.transpose(np.linalg.qr(rest.T, mode="r"))  # of their covariance
        sums += rest.sum(axis=1, keepdims=True) + root @ normals[: root.shape[1]]
    return sums, exponentials[0]


@functools.cache
def _random_numbers(rows: int) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    return random.exponential(size=(_EXACT_EVENTS + 1, _DRAWS)), random.normal(size=(rows, _DRAWS))
