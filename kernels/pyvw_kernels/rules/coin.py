"""Coin betting (Orabona and Tommasi, 2017): each feature bets a share of what it has won.

A slot holds the weight, the summed negative gradients (theta), their summed sizes and the
feature's largest value; then its winnings and the loss's largest slope. As in vw, the weight is
the bet from before the last step, and all classes share one normaliser.
"""

from pyvw_kernels.lang.core import export, f32, f64, inline, onward
from pyvw_kernels.lang.lanes import (
    floats,
    gather_quads,
    larger,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import Vector, magnitude, select, total
from pyvw_kernels.learning import online_learner, rescored
from pyvw_kernels.lessons import Lesson, class_slots, group_places, group_values, groups
from pyvw_kernels.losses import slope
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.scoring import fetch_ahead


@inline
def _bet(wealth: Vector, theta: Vector, sizes: Vector, largest_gradient: Vector) -> Vector:
    bet = wealth / (largest_gradient * (largest_gradient + sizes)) * theta
    return select(largest_gradient * largest_gradient > 0, bet, 0)


@inline
def _update(learner: Learner, task: Task, lesson: Lesson) -> None:
    low = class_slots(lesson)
    high, weight = onward(low, 4), lesson.weight
    stake, sums, norm = learner.alpha, floats(0), floats(0)
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 2)
        where, values = group_places(lesson, group), group_values(lesson, group)
        _, theta, sizes, scale = gather_quads(low, where)
        won, steepest, _, _ = gather_quads(high, where)
        scale = larger(magnitude(values), scale)
        sums += _bet(stake + won, theta, sizes, steepest * scale) * values
        relative = select(scale > 0, values / scale, 0)
        norm += relative * relative

    normaliser = learner.normalisers[0]
    normaliser.weighted_norm += f64(weight) * total(norm)
    normaliser.weight += weight
    mean_norm = f32((normaliser.weighted_norm + 1e-6) / normaliser.weight)
    prediction = rescored(learner, task, lesson, total(sums) / mean_norm)
    error = slope(task.loss, prediction, lesson.label) * weight
    steepness, shrink = max(abs(error), learner.beta), f32(1) / mean_norm
    for group in groups(lesson):
        fetch_ahead(lesson.table, lesson.block, 4)
        where, values = group_places(lesson, group), group_values(lesson, group)
        _, theta, sizes, scale = gather_quads(low, where)
        won, steepest, _, _ = gather_quads(high, where)
        scale = larger(magnitude(values), scale)
        steepest = select(steepest < abs(error), steepness, steepest)
        bet, gradient = _bet(stake + won, theta, sizes, steepest * scale), values * error
        sizes += magnitude(gradient)
        scatter_quads(low, where, (bet * shrink, theta - gradient, sizes, scale))
        scatter_quads(high, where, (won - gradient * bet, steepest, floats(0), floats(0)))


learn = export(online_learner(_update))
