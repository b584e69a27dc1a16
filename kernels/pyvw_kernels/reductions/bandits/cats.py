"""Draws an action from the base's density. It is the prediction, and its density the score."""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.optimizers.losses import ZERO
from pyvw_kernels.records.continuous import OUTCOME, CatsState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.action_range import leaf_centre, leaf_of, window
from pyvw_kernels.weights.randomness import advanced, uniform

_STRETCH = 1.0001  # vw draws a little past the end, and then again


@export
def predict(cats: CatsState, ec: Instance) -> None:
    stack.predict(cats.base, ec, 0)
    seed = cats.shared.random_state = advanced(cats.shared.random_state)
    _draw(ec, seed)
    ec.count, ec.block.outcomes[ec.line].line_score = 0, _estimate_cost(cats, ec)


@export
def learn(cats: CatsState, ec: Instance) -> None:
    predict(cats, ec)
    action, density = ec.prediction, ec.score
    stack.learn(cats.base, ec, 0)
    ec.prediction, ec.score = action, density


@inline
def _draw(ec: Instance, seed: int) -> None:
    ends, total, passed = ec.scores, ZERO, ZERO
    for at in range(0, ec.count, 3):
        total += (ends[at + 1] - ends[at]) * ends[at + 2]
    point = f32(_STRETCH) * total * uniform(seed)
    while point >= total and 0 < total < math.inf:
        seed = advanced(seed)
        point = f32(_STRETCH) * total * uniform(seed)
    ec.prediction, ec.score = ends[0], math.nan
    for at in range(0, ec.count, 3):
        mass = ends[at + 2] * (ends[at + 1] - ends[at])
        if mass > 0 and point <= mass + passed:
            ec.prediction = min(ends[at] + (point - passed) / ends[at + 2], ends[at + 1])
            ec.score = ends[at + 2]
            return
        passed += mass


@inline
def _estimate_cost(cats: CatsState, ec: Instance) -> float:
    """That of the window around the drawn action's leaf, weighted by the log's density."""
    if not ec.cost_count or math.isnan(ec.costs[OUTCOME].cost):
        return ZERO
    span, logged = cats.span, ec.costs[OUTCOME]
    centre = leaf_centre(span, leaf_of(span, ec.prediction))
    left, right = window(span, centre)
    if abs(logged.label - centre) > span.bandwidth:
        return ZERO
    return logged.cost / (logged.probability * (right - left))
