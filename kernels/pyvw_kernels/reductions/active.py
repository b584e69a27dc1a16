"""Simulates importance-weighted active learning (Beygelzimer et al., 2010).

A label is always asked for while its prediction is unsure, and otherwise with vw's probability.
Such an example gains weight to make up for that, and any other loses its label.
"""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.vectors import sqrt
from pyvw_kernels.optimizers.linear import clipped
from pyvw_kernels.optimizers.losses import ONE, TWO, ZERO, value
from pyvw_kernels.records.batch import UNLABELLED
from pyvw_kernels.records.ensembles import ActiveState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.weights.randomness import draw

_SMOOTHING = f32(1e-4)


@export
def predict(active: ActiveState, ec: Instance) -> None:
    stack.predict(active.base, ec, 0)
    active.history.unlearned_weight += ec.weight


@export
def learn(active: ActiveState, ec: Instance) -> None:
    example, history = ec.batch.examples[ec.block.first + ec.source], active.history
    stack.predict(active.base, ec, 0)
    chance = _query_chance(active, abs(ec.prediction) / stack.sensitivity(active.base, ec, 0))
    if not draw(active.shared) < chance:
        example.role, example.weight = UNLABELLED, 0
        return
    example.weight = ec.weight = ec.weight * (ONE / chance)
    stack.learn(active.base, ec, 0)
    is_wrong = (ec.prediction > 0) != (ec.label > 0)
    loss = f32(is_wrong) if active.task.is_binary else value(ec.loss, ec.prediction, ec.label)
    history.queries, history.loss_sum = history.queries + 1, history.loss_sum + loss * ec.weight


@inline
def _query_chance(active: ActiveState, confidence: float) -> float:
    seen = f32(active.shared.time + active.history.unlearned_weight)
    if seen <= 1:
        return ONE
    gap, loss = confidence / seen, clipped(f32(active.history.loss_sum) / seen, ZERO, ONE)
    slack = active.mellowness * (math.log(seen + ONE) + _SMOOTHING) / (seen + _SMOOTHING)
    if gap <= sqrt(slack) * min(ONE, sqrt(loss + gap)) + slack:
        return ONE
    root = (sqrt(slack) + sqrt(slack + f32(4) * gap * slack)) / TWO * gap
    return root * root
