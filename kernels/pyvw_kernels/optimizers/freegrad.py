"""FreeGrad, feature by feature (Mhammedi and Koolen, 2020).

A slot holds the weight, the summed gradients, their summed squares and the first hint; then the
hint, which is the largest gradient so far, and the summed ratios of gradient to hint. As in vw,
the weight is the one from before the last step.
"""

from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.lang.lanes import LN2, exp2, floats, gather_quads, larger, scatter_quads
from pyvw_kernels.lang.vectors import Vector, magnitude, select, sqrt, total
from pyvw_kernels.optimizers.linear import fetch_ahead
from pyvw_kernels.optimizers.losses import ONE, ZERO, first_derivative
from pyvw_kernels.optimizers.updates import (
    Update,
    group_places,
    group_values,
    groups,
    rescore,
    slots_of,
    update_of,
)
from pyvw_kernels.records.solvers import FreegradState
from pyvw_kernels.records.stack import Instance

_MIN_SQUARES = 1e-36


@inline
def _weight(wealth: float, sums: Vector, squares: Vector, first: Vector, hint: Vector) -> Vector:
    spread = squares + hint * magnitude(sums)
    inverse = 1 / spread  # each factor below is free of the gradients' scale, so none underflows
    size = (1 + squares * inverse) * (first * first * inverse) * (sums / sqrt(squares))
    growth = exp2(sums * sums * inverse * (0.5 / LN2))
    return select(squares > _MIN_SQUARES, size * growth * (f32(-0.5) * wealth), 0)


@export
def learn(free: FreegradState, ec: Instance) -> None:
    update = update_of(ec)
    low, dots, norms = slots_of(update), floats(0), floats(0)
    for group in groups(update):
        fetch_ahead(update.table, update.block, 4)
        where = group_places(update, group)
        _, sums, squares, first = gather_quads(low, where)
        own = _weight(free.wealth, sums, squares, first, gather_quads(onward(low, 4), where)[0])
        dots += own * group_values(update, group)
        norms += own * own
    free.normalizers[0].weight += update.weight

    dot, squared_norm = total(dots), total(norms)
    radius = free.radius if free.radius >= 0 else free.wealth * sqrt(free.summed_norms)
    is_outside = free.projects and sqrt(squared_norm) > radius
    rescore(ec, dot * (radius / sqrt(squared_norm)) if is_outside else dot)
    error = first_derivative(ec.loss, ec.prediction, update.label)
    # From outside the ball, the part of the gradient that leads further out is dropped.
    outward = error * dot / squared_norm if is_outside and error * dot < 0 else ZERO
    norm = _step(free, update, error, outward)
    free.largest_norm = max(free.largest_norm, norm)
    if free.largest_norm > 0:
        free.summed_norms += update.weight * norm / free.largest_norm


@inline
def _step(free: FreegradState, update: Update, error: float, outward: float) -> float:
    """Returns the norm of the clipped gradient. An example's further weight counts unclipped."""
    low, further, norms = slots_of(update), update.weight - ONE, floats(0)
    high = onward(low, 4)
    for group in groups(update):
        fetch_ahead(update.table, update.block, 2)
        where = group_places(update, group)
        own, sums, squares, first = gather_quads(low, where)
        old_hint, ratios, _, _ = gather_quads(high, where)
        own = select(first > 0, _weight(free.wealth, sums, squares, first, old_hint), own)
        gradient = group_values(update, group) * error - own * outward
        size = magnitude(gradient)
        is_new, is_known = (first == 0) & (size > 0), (first > 0) & (size > 0)
        first = select(is_new, floats(free.first_hint) if free.first_hint else size, first)
        hint = select(is_new, first, larger(size, old_hint))
        clipped = select(is_known & (size > old_hint), gradient * (old_hint / size), gradient)
        squares += select(is_new, size * size * update.weight, 0)
        if free.restarts:
            restarts = (size > 0) & (hint / first > ratios + 2)
            first = select(restarts, hint, first)
            sums, squares = select(restarts, 0, sums), select(restarts, 0, squares)
        sums += clipped + gradient * further
        squares += clipped * clipped + size * size * further
        ratios += select(is_known, magnitude(clipped) / old_hint + size * further / hint, 0)
        norms += clipped * clipped
        scatter_quads(low, where, (own, sums, squares, first))
        scatter_quads(high, where, (hint, ratios, floats(0), floats(0)))
    return f32(sqrt(total(norms)))
