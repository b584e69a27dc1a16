"""vw's random numbers, which a model's starting weights must repeat to give vw's results."""

from pyvw_kernels.lang.core import f32, inline

_MULTIPLIER, _INCREMENT = 0xEECE66D5DEECE66D - (1 << 64), (1 << 31) - 1


@inline
def advanced(state: int) -> int:
    return state * _MULTIPLIER + _INCREMENT


@inline
def uniform(state: int) -> float:
    """The number from 0 to 1 that a state stands for."""
    return f32((state >> 25) & 0x7FFFFF) * f32(2.0**-23)
