"""Simulates a bandit from events whose lines all have costs."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.actions import CbifyState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.costs import restore_label
from pyvw_kernels.reductions.bandits.simulator import draw_place, scaled


@export
def predict(cbify: CbifyState, ec: Instance) -> None:
    _choose(cbify, ec)


@export
def learn(cbify: CbifyState, ec: Instance) -> None:
    place = _choose(cbify, ec)
    chosen, prediction = ec.actions[place], ec.prediction
    restore_label(ec, chosen, scaled(cbify.simulator, ec.lines[chosen].cost))
    ec.lines[chosen].probability = ec.scores[place]
    stack.update(cbify.base, ec, 0)
    ec.prediction = prediction


@inline
def _choose(cbify: CbifyState, ec: Instance) -> int:
    for action in range(ec.line_count):
        cbify.classes[action] = ec.lines[action].label
    stack.predict(cbify.base, ec, 0)
    place = draw_place(cbify.simulator, ec)
    ec.prediction = cbify.classes[ec.actions[place]]
    return place
