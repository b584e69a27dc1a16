"""Reduces a bandit with K actions to one with action-dependent features."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.actions import CbToCbAdfState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.action_lines import make_event
from pyvw_kernels.reductions.bandits.allowed import allow_logged, find_logged


@export
def predict(state: CbToCbAdfState, ec: Instance) -> None:
    allow_logged(state.copies.allowed, ec)
    make_event(state.copies, ec)
    stack.predict(state.base, state.copies.event, 0)
    _keep_prediction(state, ec)


@export
def learn(state: CbToCbAdfState, ec: Instance) -> None:
    allowed, event, logged = state.copies.allowed, state.copies.event, ec.costs[find_logged(ec)]
    allow_logged(allowed, ec)
    make_event(state.copies, ec)
    for at in range(allowed.count):
        if allowed.actions[at] + 1 == logged.label:
            event.lines[at].cost, event.lines[at].probability = logged.cost, logged.probability
    if not state.base_returns_prediction:
        stack.predict(state.base, event, 0)
    stack.learn(state.base, event, 0)
    _keep_prediction(state, ec)


@inline
def _keep_prediction(state: CbToCbAdfState, ec: Instance) -> None:
    allowed, event = state.copies.allowed, state.copies.event
    ec.count, ec.score = event.count, event.score
    for at in range(event.count):
        ec.scores[at], ec.actions[at] = event.scores[at], allowed.actions[event.actions[at]] + 1
    ec.prediction = ec.actions[0]
