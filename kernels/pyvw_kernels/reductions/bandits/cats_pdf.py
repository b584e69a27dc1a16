"""Spreads the tree's choice over the actions near it, and a share `epsilon` over all of them."""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.continuous import CHOSEN_ACTION, FIRST_SEGMENT, OUTCOME, CatsPdfState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions.bandits.action_range import leaf_centre, leaf_of, leaf_start, window
from pyvw_kernels.reductions.bandits.cats_tree import learn_run, route


@export
def predict(cats: CatsPdfState, ec: Instance) -> None:
    """Under --first_only, the line decides and not the tree."""
    span, ec.count = cats.span, 0
    if not cats.first_only:
        _explore_around(cats, ec, route(cats.tree, cats.base, ec))
    elif ec.cost_count > FIRST_SEGMENT:
        for at in range(FIRST_SEGMENT, ec.cost_count):
            _add_segment(ec, ec.costs[at].label, ec.costs[at].cost, ec.costs[at].probability)
    elif ec.cost_count and not math.isnan(ec.costs[CHOSEN_ACTION].label):
        _explore_around(cats, ec, leaf_of(span, ec.costs[CHOSEN_ACTION].label))
    else:
        _add_segment(ec, span.lowest, span.highest, ONE / (span.highest - span.lowest))


@inline
def _explore_around(cats: CatsPdfState, ec: Instance, leaf: int) -> None:
    span = cats.span
    left, right = window(span, leaf_centre(span, max(leaf, 0)))
    floor = cats.epsilon / (span.highest - span.lowest) if leaf >= 0 else f32(math.nan)
    _add_segment(ec, span.lowest, left, floor)
    _add_segment(ec, left, right, ONE / (right - left) * (ONE - cats.epsilon) + floor)
    _add_segment(ec, right, span.highest, floor)


@inline
def _add_segment(ec: Instance, left: float, right: float, height: float) -> None:
    if left < right:
        ec.scores[ec.count], ec.scores[ec.count + 1], ec.scores[ec.count + 2] = left, right, height
        ec.count += 3


@export
def learn(cats: CatsPdfState, ec: Instance) -> None:
    """Every leaf whose window holds the logged action has its cost. Leaves the prediction as is."""
    span, logged, reach = cats.span, ec.costs[OUTCOME], cats.tree_bandwidth
    leaf = leaf_of(span, logged.label)
    leaf += int(logged.label >= leaf_start(span, leaf + 1)) - (
        logged.label < leaf_start(span, leaf)
    )
    width = f32(max(2 * reach, 1))
    chance = logged.probability * width * (span.highest - span.lowest) / f32(span.leaves)
    first, last = max(leaf - reach, 0), min(leaf + reach, span.leaves - 1)
    learn_run(cats.tree, cats.base, ec, first, last, logged.cost / chance)
