"""vw's random numbers, which a seeded run must repeat to give vw's results."""

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.records.stack import SharedData

_MULTIPLIER, _INCREMENT = 0xEECE66D5DEECE66D - (1 << 64), (1 << 31) - 1


@inline
def advanced(state: int) -> int:
    return state * _MULTIPLIER + _INCREMENT


@inline
def uniform(state: int) -> float:
    """The number from 0 to 1 that a state stands for."""
    return f32((state >> 25) & 0x7FFFFF) * f32(2.0**-23)


@inline
def draw(shared: SharedData) -> float:
    """The model's next number from 0 to 1."""
    shared.random_state = advanced(shared.random_state)
    return uniform(shared.random_state)
