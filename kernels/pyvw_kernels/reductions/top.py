"""Learns each line of an event by itself, and lists the k best, lowest first."""

import math

from pyvw_kernels.labels.evaluation import linked
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import TopState
from pyvw_kernels.reductions import stack


@export
def predict(top: TopState, ec: Instance) -> None:
    _rank(top, ec, False)


@export
def learn(top: TopState, ec: Instance) -> None:
    _rank(top, ec, True)


@inline
def _rank(top: TopState, ec: Instance, learns: bool) -> None:
    learned, count = 0.0, 0
    for at in range(ec.line_count):
        line = ec.lines[at]
        example = ec.batch.examples[ec.block.first + line.index]
        stack.select(ec, line)
        ec.label, ec.weight, ec.initial = line.cost, example.weight, example.initial
        if learns and not math.isnan(line.cost):
            stack.learn(top.base, ec, 0)
            learned += example.weight
        else:
            stack.predict(top.base, ec, 0)
        line.score = ec.score if math.isnan(ec.score) else ec.prediction
    for at in range(ec.line_count):
        count = _insert(ec, count, top.k, at, linked(top.task, ec.lines[at].score))
    ec.count = count
    if learns:
        top.shared.time += learned


@inline
def _insert(ec: Instance, count: int, limit: int, line: int, score: float) -> int:
    """Returns the list's new length."""
    if count == limit:
        if not score > ec.scores[0]:
            return count
        count -= 1
        for at in range(count):
            ec.scores[at], ec.actions[at] = ec.scores[at + 1], ec.actions[at + 1]
    at = count
    while at and ec.scores[at - 1] > score:
        ec.scores[at], ec.actions[at], at = ec.scores[at - 1], ec.actions[at - 1], at - 1
    ec.scores[at], ec.actions[at] = score, line
    return count + 1
