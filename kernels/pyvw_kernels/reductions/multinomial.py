"""Softmax logistic regression: each class's score becomes the log-odds of its probability.

The softmax loss's derivative in a class's score is the logistic loss's at those log-odds, so any
optimizer serves as it is. So do the logistic link and --probabilities.
"""

import math

from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.reductions import ClassesState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.oaa import choose_class, update_classes

_SETTLED = 9.2  # a margin that leaves a derivative of 1e-4, as most classes of most examples have


@export
def predict(softmax: ClassesState, ec: Instance) -> None:
    stack.multipredict(softmax.base, ec, softmax.targets)
    if softmax.targets.problems > 1:
        _to_log_odds(softmax.targets.scores, softmax.targets.problems)
    choose_class(softmax, ec)


@export
def learn(softmax: ClassesState, ec: Instance) -> None:
    targets, right = softmax.targets, int(ec.label) - softmax.task.first_class
    predict(softmax, ec)
    targets.count = 0
    for problem in range(targets.problems):
        label, odds = f32(1 if problem == right else -1), stack.in_range(ec, ec.scores[problem])
        if odds * label < _SETTLED:
            stack.add_target(targets, problem, label).prediction = odds
    update_classes(softmax, ec)


@inline
def _to_log_odds(scores: Span[F32], count: int) -> None:
    best = 0
    for at in range(count):
        best = at if scores[at] > scores[best] else best
    highest, second = f64(scores[best]), -math.inf
    for at in range(count):
        second = second if at == best else max(second, scores[at])
    # Summed apart from the best class, the others keep their precision when it is far ahead.
    others = 0.0
    for at in range(count):
        others += 0.0 if at == best else math.exp(scores[at] - second)
    total = 1 + others * math.exp(second - highest)
    for at in range(count):
        if at != best:
            gap = scores[at] - highest
            scores[at] = gap - math.log(total - math.exp(gap))
    scores[best] = highest - second - math.log(others)
