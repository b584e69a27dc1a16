"""Cost-sensitive learning with label-dependent features: one regressor scores every line.

It learns each line's cost, or as a classifier whether the line is the cheapest.
"""

import math

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.reductions import PROBABILITIES, RANKING, LdfState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.action_scores import sort_by_score


@export
def predict(ldf: LdfState, ec: Instance) -> None:
    ec.initial = 0
    stack.predict_lines(ldf.base, ec)
    best, total, ec.count = 0, ZERO, ec.line_count
    for at in range(ec.count):
        line = ec.lines[at]
        best = at if line.score < ec.lines[best].score else best
        ec.scores[at], ec.actions[at] = line.score, int(line.label)
        if ldf.output == PROBABILITIES:
            ec.scores[at] = ONE / (ONE + math.exp(min(line.score, f32(88))))
            total += ec.scores[at]
    ec.prediction = ec.lines[best].label
    if ldf.output == RANKING:
        sort_by_score(ec)
        ec.prediction = ec.actions[0]
    for at in range(ec.count if ldf.output == PROBABILITIES else 0):
        ec.scores[at] /= total


@export
def learn(ldf: LdfState, ec: Instance) -> None:
    lowest, highest, ec.initial = f32(math.inf), f32(-math.inf), 0
    for at in range(ec.line_count):
        lowest, highest = min(lowest, ec.lines[at].cost), max(highest, ec.lines[at].cost)
    for at in range(ec.line_count):
        line = ec.lines[at]
        stack.select(ec, line)
        ec.label, ec.weight = line.cost, line.weight
        if ldf.is_classifier:
            is_best = line.cost <= lowest
            ec.label = -1 if is_best else 1
            ec.weight *= (highest if is_best else line.cost) - lowest
        stack.learn(ldf.base, ec, 0)
