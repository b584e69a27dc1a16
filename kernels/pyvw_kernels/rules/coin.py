"""Coin betting (Orabona and Tommasi, 2017): each feature bets a share of what it has won.

A slot holds the weight, the summed negative gradients (theta), their summed sizes and the
feature's largest value; then its winnings and the loss's largest slope. As in vw, the weight is
the bet from before the last step, and all classes share one normaliser.
"""

from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.lang.lanes import (
    LANES,
    floats,
    gather_quads,
    larger,
    load_floats,
    places,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import Vector, magnitude, select, total
from pyvw_kernels.learning import online_learner, rescored
from pyvw_kernels.losses import slope
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.records.table import Block, Table


@inline
def _bet(wealth: Vector, theta: Vector, sizes: Vector, largest_gradient: Vector) -> Vector:
    bet = wealth / (largest_gradient * (largest_gradient + sizes)) * theta
    return select(largest_gradient * largest_gradient > 0, bet, 0)


@inline
def _update(
    learner: Learner,
    task: Task,
    table: Table,
    block: Block,
    index: int,
    slot: int,
    _prediction: float,
    label: float,
    weight: float,
) -> None:
    start, stop = block.starts[index], block.starts[index + 1]
    weights, row_size, offset = table.weights, table.row_size, slot * table.slot_size
    stake, sums, norm = learner.alpha, floats(0), floats(0)
    for at in range(start, stop, LANES):
        values = load_floats(block.values, at)
        _, theta, sizes, scale = gather_quads(weights, places(block.rows, at, row_size, offset))
        won, steepest, _, _ = gather_quads(weights, places(block.rows, at, row_size, offset + 4))
        scale = larger(magnitude(values), scale)
        sums += _bet(stake + won, theta, sizes, steepest * scale) * values
        relative = select(scale > 0, values / scale, 0)
        norm += relative * relative

    normaliser = learner.normalisers[0]
    normaliser.weighted_norm += f64(weight) * total(norm)
    normaliser.weight += weight
    mean_norm = f32((normaliser.weighted_norm + 1e-6) / normaliser.weight)
    prediction = rescored(learner, task, block, index, slot, total(sums) / mean_norm)
    error = slope(task.loss, prediction, label) * weight
    steepness, shrink = max(abs(error), learner.beta), f32(1) / mean_norm
    for at in range(start, stop, LANES):
        values = load_floats(block.values, at)
        low = places(block.rows, at, row_size, offset)
        high = places(block.rows, at, row_size, offset + 4)
        _, theta, sizes, scale = gather_quads(weights, low)
        won, steepest, _, _ = gather_quads(weights, high)
        scale = larger(magnitude(values), scale)
        steepest = select(steepest < abs(error), steepness, steepest)
        bet, gradient = _bet(stake + won, theta, sizes, steepest * scale), values * error
        sizes += magnitude(gradient)
        scatter_quads(weights, low, (bet * shrink, theta - gradient, sizes, scale))
        scatter_quads(weights, high, (won - gradient * bet, steepest, floats(0), floats(0)))


learn = export(online_learner(_update))
