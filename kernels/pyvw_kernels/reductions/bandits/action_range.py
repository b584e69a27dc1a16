"""Goes between a continuous action and the leaf that holds it."""

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.optimizers.losses import TWO
from pyvw_kernels.records.continuous import ActionRange


@inline
def leaf_width(span: ActionRange) -> float:
    return (span.highest - span.lowest) / f32(span.leaves)


@inline
def leaf_of(span: ActionRange, action: float) -> int:
    return min(int((action - span.lowest) / leaf_width(span)), span.leaves - 1)


@inline
def leaf_start(span: ActionRange, leaf: int) -> float:
    return span.lowest + f32(leaf) * leaf_width(span)


@inline
def leaf_centre(span: ActionRange, leaf: int) -> float:
    return leaf_start(span, leaf) + leaf_width(span) / TWO


@inline
def window(span: ActionRange, centre: float) -> tuple[float, float]:
    """The actions that smoothing spreads a choice over."""
    return max(centre - span.bandwidth, span.lowest), min(centre + span.bandwidth, span.highest)
