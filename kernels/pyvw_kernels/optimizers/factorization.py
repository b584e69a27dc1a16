"""Matrix factorisation by plain gradient descent.

A row holds a feature's weight, its factors for the left side of a pair, and those for the right.
A pair of namespaces adds the dot product of its two sides' summed factors to the linear score.
"""

from pyvw_kernels.features.ranges import features_in
from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.lang.lanes import LANES, floats, lane_numbers, load_floats
from pyvw_kernels.lang.vectors import Vector, prefetch, select, store, total
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.optimizers.linear import clipped
from pyvw_kernels.optimizers.losses import ONE, ZERO, first_derivative, invariant_step
from pyvw_kernels.records.factors import Factorization
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.table import Table
from pyvw_kernels.weights.randomness import advanced, uniform

_AHEAD = 32  # features between asking for a row and using it


@export
def predict(mf: Factorization, ec: Instance) -> None:
    _score(mf, ec)
    mf.shared.time += ec.weight * mf.is_training  # as in vw, held-out rows lower the rate too


@export
def learn(mf: Factorization, ec: Instance) -> None:
    _score(mf, ec)
    rate = mf.rate / (f32(mf.shared.time) + ec.weight) ** mf.power_t / f32(3) * ec.weight
    gradient, step, shrink = first_derivative(ec.loss, ec.prediction, ec.label), ZERO, rate * mf.l2
    if gradient:
        step = invariant_step(ec.loss, ec.prediction, ec.label, gradient, rate, ONE)
    block, weights, lines = ec.block, ec.table.weights, ec.namespaces
    for at in range(block.starts[ec.line], block.starts[ec.line + 1]):
        place, value = block.rows[at] * ec.table.row_size, block.values[at]
        if value != 0:
            weights[place] += step * value - shrink * weights[place]
    for side in range(len(mf.pairs)):
        if len(_features(mf, ec, side ^ 1)):
            other = _sums(mf, side ^ 1)
            for feature in _features(mf, ec, side):
                factors = _factors(mf, ec, side, feature)
                for at in range(0, mf.rank, LANES):
                    own = load_floats(factors, at)
                    move = load_floats(other, at) * step * lines.values[feature] - own * shrink
                    store(factors, at, select(lane_numbers() < mf.rank - at, own + move, own))


@inline
def _score(mf: Factorization, ec: Instance) -> None:
    table, block, linear = ec.table, ec.block, ZERO
    for at in range(block.starts[ec.line], block.starts[ec.line + 1]):
        prefetch(table.weights, block.rows[at + _AHEAD] * table.row_size)
        prefetch(table.weights, block.rows[at + _AHEAD] * table.row_size + 2 * mf.rank)
        linear += table.weights[block.rows[at] * table.row_size] * block.values[at]
    products = floats(0)
    for side in range(len(mf.pairs)):
        features = _features(mf, ec, side)
        block.outcomes[ec.line].feature_count += len(features) * mf.rank  # as vw counts them
        for at in range(0, mf.rank, LANES):
            sums = _sum_factors(mf, ec, side, features, at)
            store(_sums(mf, side), at, sums)
            if side & 1:
                products += sums * load_floats(_sums(mf, side - 1), at)
    ec.score = ec.initial + linear + total(products)
    ec.prediction = clipped(ec.score, ec.lowest, ec.highest)


@inline
def _sum_factors(mf: Factorization, ec: Instance, side: int, features: range, at: int) -> Vector:
    sums = floats(0)
    for feature in features:
        sums += load_floats(_factors(mf, ec, side, feature), at) * ec.namespaces.values[feature]
    return select(lane_numbers() < mf.rank - at, sums, 0)


@inline
def _features(mf: Factorization, ec: Instance, side: int) -> range:
    return features_in(ec.namespaces, ec.source, mf.pairs[side])


@inline
def _factors(mf: Factorization, ec: Instance, side: int, feature: int) -> Span[F32]:
    row = ec.namespaces.hashes[feature] & (ec.table.row_count - 1)
    return onward(ec.table.weights, row * ec.table.row_size + 1 + (side & 1) * mf.rank)


@inline
def _sums(mf: Factorization, side: int) -> Span[F32]:
    return onward(mf.sums, side * (mf.rank + LANES - 1 & -LANES))


@export
def randomize(table: Table, count: int, vw_stride: int) -> None:
    """vw's start: from 0 to 0.1, seeded by the row's index."""
    for row in range(table.row_count):
        state = row * vw_stride
        for at in range(row * table.row_size, row * table.row_size + count):
            state = advanced(state)
            table.weights[at] = f32(0.1) * uniform(state)
            state += 1
