"""Learns the constant by itself, and the other features from what it leaves over."""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.optimizers.linear import clipped
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import BaselineState
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.made import add_blank, add_features, begin

_MIN_MULTIPLIER, _MAX_MULTIPLIER = f32(1e-4), f32(1000)


@export
def predict_with_global(baseline: BaselineState, ec: Instance) -> None:
    _predict_with_global(baseline, ec)


@inline
def _predict_with_global(baseline: BaselineState, ec: Instance) -> None:
    """For a constant of its own, which is not among the example's features."""
    initial = ec.initial
    stack.predict(baseline.base, _only_constant(baseline, ec), 0)
    ec.initial = baseline.constant.prediction
    stack.predict(baseline.base, ec, 0)
    ec.initial = initial


@export
def learn(baseline: BaselineState, ec: Instance) -> None:
    if baseline.is_global:
        _predict_with_global(baseline, ec)
    else:
        stack.predict(baseline.base, ec, 0)
    constant, residual, shared = _only_constant(baseline, ec), baseline.residual, baseline.shared
    begin(residual, ec)
    add_features(residual, ec, ONE)
    if not baseline.is_global:
        _move_constant(residual, constant)
    rate, largest = baseline.descent.rate, max(abs(shared.lowest), abs(shared.highest))
    baseline.descent.rate *= baseline.multiplier or clipped(
        largest, _MIN_MULTIPLIER, _MAX_MULTIPLIER
    )
    stack.learn(baseline.base, constant, 0)
    baseline.descent.rate, residual.initial = rate, constant.prediction
    stack.learn(baseline.base, residual, 0)
    ec.score = ec.score if baseline.is_output else residual.score


@inline
def _only_constant(baseline: BaselineState, ec: Instance) -> Instance:
    constant = baseline.constant
    begin(constant, ec)
    add_blank(constant, 1)
    constant.block.rows[0], constant.block.values[0] = baseline.cells[ec.offset], ONE
    return constant


@inline
def _move_constant(source: Instance, constant: Instance) -> None:
    """Under --noconstant, neither example is left with it."""
    rows, values = source.block.rows, source.block.values
    for at in range(source.block.starts[1] - 1, -1, -1):
        if rows[at] == constant.block.rows[0] and values[at] == ONE:
            rows[at], values[at] = source.table.padding, 0
            return
    constant.block.rows[0], constant.block.values[0] = source.table.padding, 0
