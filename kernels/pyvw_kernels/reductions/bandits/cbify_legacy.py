"""As `cbify.py`, over the explorers of --cb_force_legacy."""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.records.actions import CbifyState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.simulator import draw_place, price_actions


@export
def predict(cbify: CbifyState, ec: Instance) -> None:
    ec.prediction = _choose(cbify, ec) + cbify.simulator.task.first_class


@export
def learn(cbify: CbifyState, ec: Instance) -> None:
    allowed, action = cbify.copies.allowed, _choose(cbify, ec)
    for at in range(allowed.count):
        if allowed.actions[at] == action:
            ec.costs[at].cost, ec.costs[at].probability = allowed.costs[action], ec.scores[action]
    stack.update(cbify.base, ec, 0)
    ec.prediction = action + cbify.simulator.task.first_class


@inline
def _choose(cbify: CbifyState, ec: Instance) -> int:
    allowed = cbify.copies.allowed
    price_actions(cbify.simulator, allowed, ec)
    ec.cost_count = allowed.count
    for at in range(allowed.count):
        ec.costs[at].label, ec.costs[at].cost = allowed.actions[at] + 1, f32(math.nan)
    stack.predict(cbify.base, ec, 0)
    return draw_place(cbify.simulator, ec)
