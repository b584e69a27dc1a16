"""NBSVM (Wang and Manning, 2012): a linear model of features scaled by their log-count ratio r.

A feature's weight is r (pull + v), where AdaGrad learns v from 0. So the model starts as Naive
Bayes, and departs from it only where the examples insist, as in fast.ai's NBSVM++.

While an example is learned from, its own counts are left out of r. Otherwise its rare features
would give its label away, as they never do for a new example.

A slot holds the weight, the summed squared gradients, and the feature's smoothed counts in the
class and outside it, whose quotient's logarithm is r. The constant has no counts.
"""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import (
    LN2,
    floats,
    gather_quads,
    larger,
    load_floats,
    log2,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import prefetch, select, sqrt, store, total
from pyvw_kernels.optimizers.losses import first_derivative
from pyvw_kernels.optimizers.updates import (
    Update,
    group_places,
    group_values,
    groups,
    rescore,
    slots_of,
    update_of,
)
from pyvw_kernels.records.optimizers import NbsvmState
from pyvw_kernels.records.stack import Instance

_AHEAD = 64
_SETTLED = 1e-3  # a derivative too slight to be worth a step


@export
def learn(nbsvm: NbsvmState, ec: Instance) -> None:
    update, loss = update_of(ec), ec.loss
    is_own = 2 * ec.label > loss.lowest_label + loss.highest_label
    own = ec.weight * nbsvm.own_scales[ec.offset] if is_own else f32(0)
    rest = f32(0) if is_own else ec.weight * nbsvm.rest_scales[ec.offset]
    rescore(ec, _score_left_out(nbsvm, update, own, rest))
    gradient = first_derivative(loss, ec.score, ec.label)
    if abs(gradient) > _SETTLED:
        _step(nbsvm, update, gradient)


@inline
def _score_left_out(nbsvm: NbsvmState, update: Update, own_part: float, rest_part: float) -> float:
    """The score without this much of each feature's counts. Keeps the ratios for `_step`."""
    slots, start, sums = slots_of(update), update.block.starts[update.line], floats(0)
    for group in groups(update):
        for upcoming in group_places(update, group + _AHEAD):
            prefetch(slots, upcoming)
        weight, _, own, rest = gather_quads(slots, group_places(update, group))
        whole = log2(larger(own, floats(1)) / larger(rest, floats(1))) * LN2
        ratio = log2(larger(own - own_part, floats(1)) / larger(rest - rest_part, floats(1))) * LN2
        sums += (weight + (ratio - whole) * nbsvm.strength) * group_values(update, group)
        store(nbsvm.ratios, group - start, select(own > 0, ratio, nbsvm.bias_scale))
    return total(sums)


@inline
def _step(nbsvm: NbsvmState, update: Update, gradient: float) -> None:
    slots, start = slots_of(update), update.block.starts[update.line]
    for group in groups(update):
        where = group_places(update, group)
        weight, gradients, own, rest = gather_quads(slots, where)
        ratio = load_floats(nbsvm.ratios, group - start)
        part = group_values(update, group) * ratio * gradient
        gradients += part * part * update.weight
        rate = nbsvm.rate * update.weight
        weight -= ratio * part * rate / sqrt(gradients + nbsvm.first_gradients)
        scatter_quads(slots, where, (weight, gradients, own, rest))
