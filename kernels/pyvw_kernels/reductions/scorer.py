"""Widens the range that predictions are clipped to, so that it holds every label learned from."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.reductions import ScorerState
from pyvw_kernels.records.stack import Instance, SharedData, Targets
from pyvw_kernels.reductions import stack


@inline
def widen(shared: SharedData, label: float) -> None:
    if not shared.lowest_is_fixed:
        shared.lowest = min(shared.lowest, label)
    if not shared.highest_is_fixed:
        shared.highest = max(shared.highest, label)


@inline
def _take_label(scorer: ScorerState, ec: Instance, label: float) -> None:
    widen(scorer.shared, label)
    ec.label, ec.lowest, ec.highest = label, scorer.shared.lowest, scorer.shared.highest


@export
def learn(scorer: ScorerState, ec: Instance) -> None:
    _take_label(scorer, ec, ec.label)
    if ec.weight > 0:
        stack.learn(scorer.base, ec, 0)
    else:
        stack.predict(scorer.base, ec, 0)


@export
def update(scorer: ScorerState, ec: Instance) -> None:
    _take_label(scorer, ec, ec.label)
    if ec.weight > 0:
        stack.update(scorer.base, ec, 0)


@export
def multiupdate(scorer: ScorerState, ec: Instance, targets: Targets) -> None:
    is_together = scorer.base.multiupdate.code != 0
    for at in range(targets.count):
        target = targets.items[at]
        _take_label(scorer, ec, target.label)
        if not is_together:
            ec.prediction = target.prediction
            stack.update(scorer.base, ec, target.problem)
    if is_together:
        stack.multiupdate(scorer.base, ec, targets)


@export
def multilearn(scorer: ScorerState, ec: Instance, targets: Targets) -> None:
    if scorer.is_separable:  # so one pass over the features scores them all
        stack.predict_targets(scorer.base, ec, targets)
    for at in range(targets.count):
        target = targets.items[at]
        _take_label(scorer, ec, target.label)
        if scorer.is_separable:
            target.prediction = stack.in_range(ec, target.score)
        else:
            stack.learn(scorer.base, ec, target.problem)
            target.score, target.prediction = ec.score, ec.prediction
    if scorer.is_separable:
        stack.multiupdate(scorer.base, ec, targets)
