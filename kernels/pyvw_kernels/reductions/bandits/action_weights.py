"""Gives each action its own weights, side by side, where all actions have the same features.

A line's index is its action. The features are those at `ec.head`, with the first action's rows.
"""

from pyvw_kernels.lang.core import call, export, inline
from pyvw_kernels.records.actions import ActionWeightsState
from pyvw_kernels.records.stack import Instance, Method
from pyvw_kernels.reductions import stack


@inline
def _call_for_action(state: ActionWeightsState, method: Method, ec: Instance) -> None:
    action = ec.line
    ec.line, ec.origin = ec.head, -action * state.step
    call(method.code, method.state, (ec,))
    ec.line, ec.origin = action, 0


@export
def predict(state: ActionWeightsState, ec: Instance) -> None:
    _call_for_action(state, state.base.predict, ec)


@export
def learn(state: ActionWeightsState, ec: Instance) -> None:
    _call_for_action(state, state.base.learn, ec)


@export
def sensitivity(state: ActionWeightsState, ec: Instance) -> None:
    _call_for_action(state, state.base.sensitivity, ec)


@export
def predict_lines(state: ActionWeightsState, ec: Instance) -> None:
    if state.targets.problems:
        ec.line = ec.head
        stack.multipredict(state.base, ec, state.targets)
    for at in range(ec.line_count):
        line = ec.lines[at]
        if state.targets.problems:
            line.score = state.targets.scores[line.index * state.step]
        else:
            stack.select(ec, line)
            predict(state, ec)
            line.score = ec.score
