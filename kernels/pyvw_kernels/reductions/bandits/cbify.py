"""Simulates a bandit from classes or costs: the learner sees only the cost of its own choice."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.actions import CbifyState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.action_lines import make_event, uncount_interactions
from pyvw_kernels.reductions.bandits.simulator import draw_place, predict_class, price_actions


@export
def predict(cbify: CbifyState, ec: Instance) -> None:
    _choose(cbify, ec)


@export
def learn(cbify: CbifyState, ec: Instance) -> None:
    allowed, event, place = cbify.copies.allowed, cbify.copies.event, _choose(cbify, ec)
    line, action = event.lines[event.actions[place]], allowed.actions[event.actions[place]]
    line.cost, line.probability = allowed.costs[action], event.scores[place]
    stack.update(cbify.base, event, 0)


@inline
def _choose(cbify: CbifyState, ec: Instance) -> int:
    allowed, event = cbify.copies.allowed, cbify.copies.event
    price_actions(cbify.simulator, allowed, ec)
    make_event(cbify.copies, ec)
    uncount_interactions(cbify.copies, ec)
    stack.predict(cbify.base, event, 0)
    place = draw_place(cbify.simulator, event)
    predict_class(cbify.simulator, allowed, event, event.actions[place], ec)
    return place
