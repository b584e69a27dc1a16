"""Coin betting (Orabona and Tommasi, 2017): each feature bets a share of what it has won.

A slot holds the weight, the summed negative gradients (theta), their summed sizes and the
feature's largest value; then its winnings and the loss's largest slope. As in vw, the weight is
the bet from before the last step, and all classes share one normalizer.
"""

from pyvw_kernels.lang.core import export, f32, f64, inline, onward
from pyvw_kernels.lang.lanes import (
    floats,
    gather_quads,
    larger,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import Vector, magnitude, select, total
from pyvw_kernels.optimizers.linear import fetch_ahead
from pyvw_kernels.optimizers.losses import first_derivative
from pyvw_kernels.optimizers.updates import (
    group_places,
    group_values,
    groups,
    rescore,
    slots_of,
    update_of,
)
from pyvw_kernels.records.optimizers import FtrlState
from pyvw_kernels.records.stack import Instance


@inline
def _bet(wealth: Vector, theta: Vector, sizes: Vector, largest_gradient: Vector) -> Vector:
    bet = wealth / (largest_gradient * (largest_gradient + sizes)) * theta
    return select(largest_gradient * largest_gradient > 0, bet, 0)


@export
def learn(coin: FtrlState, ec: Instance) -> None:
    update = update_of(ec)
    low = slots_of(update)
    high, weight = onward(low, 4), update.weight
    stake, sums, norm = coin.alpha, floats(0), floats(0)
    for group in groups(update):
        fetch_ahead(update.table, update.block, 2)
        where, values = group_places(update, group), group_values(update, group)
        _, theta, sizes, scale = gather_quads(low, where)
        won, steepest, _, _ = gather_quads(high, where)
        scale = larger(magnitude(values), scale)
        sums += _bet(stake + won, theta, sizes, steepest * scale) * values
        relative = select(scale > 0, values / scale, 0)
        norm += relative * relative

    normalizer = coin.normalizers[0]
    normalizer.weighted_norm += f64(weight) * total(norm)
    normalizer.weight += weight
    mean_norm = f32((normalizer.weighted_norm + 1e-6) / normalizer.weight)
    rescore(ec, total(sums) / mean_norm)
    error = first_derivative(ec.loss, ec.prediction, update.label) * weight
    steepness, shrink = max(abs(error), coin.beta), f32(1) / mean_norm
    for group in groups(update):
        fetch_ahead(update.table, update.block, 4)
        where, values = group_places(update, group), group_values(update, group)
        _, theta, sizes, scale = gather_quads(low, where)
        won, steepest, _, _ = gather_quads(high, where)
        scale = larger(magnitude(values), scale)
        steepest = select(steepest < abs(error), steepness, steepest)
        bet, gradient = _bet(stake + won, theta, sizes, steepest * scale), values * error
        sizes += magnitude(gradient)
        scatter_quads(low, where, (bet * shrink, theta - gradient, sizes, scale))
        scatter_quads(high, where, (won - gradient * bet, steepest, floats(0), floats(0)))
