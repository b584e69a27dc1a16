"""Online Cover (Agarwal et al., 2014): a policy gains by actions that those before it shun."""

import math

from pyvw_kernels.lang.core import f32, f64, inline
from pyvw_kernels.optimizers.losses import ZERO
from pyvw_kernels.records.exploration import CoverSettings


@inline
def floor_of(cover: CoverSettings, count: int) -> float:
    """The least probability of each of this many actions."""
    even = cover.epsilon / f32(count)
    if not cover.decays:
        return even
    return min(even, cover.epsilon / f32(math.sqrt(f64(cover.counter[0] * count))))


@inline
def bonus(cover: CoverSettings, probability: float, floor: float, mass: float) -> float:
    """`mass` is the sum of the probabilities so far, each raised to the floor."""
    return cover.psi * floor / (max(probability, floor) / mass) if floor > 0 else ZERO


@inline
def added_mass(probability: float, vote: float, floor: float) -> float:
    return max(vote - (floor - probability), ZERO) if probability < floor else vote
