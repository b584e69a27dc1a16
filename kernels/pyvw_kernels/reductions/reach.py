"""How far a prediction could move, among the models that fit the past nearly as well."""

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.optimizers.losses import TWO, ZERO

_MAX_STEPS, _TOLERANCE = 20, 1e-6


@inline
def reach(gap: float, rate: float, slack: float) -> float:
    """Toward a label `gap` away, at this sensitivity and a price of `slack` in loss."""
    light, heavy = ZERO, min(gap / rate, f32(3.4e38))
    if heavy * gap * gap <= slack:
        return rate * heavy
    for _ in range(_MAX_STEPS):
        weight = (light + heavy) / TWO
        rest = gap - rate * weight
        excess = weight * (gap * gap - rest * rest) - slack
        light, heavy = (light, weight) if excess > 0 else (weight, heavy)
        if abs(excess) <= f32(_TOLERANCE) or heavy - light <= f32(_TOLERANCE):
            break
    return rate * light
