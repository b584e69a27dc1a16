"""The gamma function's relatives, for eight positive numbers at once.

Each steps its argument up by four, from where the asymptotic series is as exact as a float.
"""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.lanes import LN2, exp2, log2
from pyvw_kernels.lang.vectors import Vector

_HALF_LOG_TWO_PI = 0.9189385332046727


@inline
def log(x: Vector) -> Vector:
    return log2(x) * LN2


@inline
def _digamma_less_log(x: Vector) -> Vector:
    """digamma(x) - log(x + 4)."""
    outer, inverse = x * (x + 3), 1 / (x + 4)
    steps = (2 * x + 3) * (1 / outer + 1 / (outer + 2))
    square = inverse * inverse
    return square * (square * (1 / 120 - square * (1 / 252)) - 1 / 12) - 0.5 * inverse - steps


@inline
def digamma(x: Vector) -> Vector:
    return log(x + 4) + _digamma_less_log(x)


@inline
def exp_digamma(x: Vector, less: Vector) -> Vector:
    """exp(digamma(x) - less)."""
    return (x + 4) * exp2((_digamma_less_log(x) - less) * (1 / LN2))


@inline
def log_gamma(x: Vector) -> Vector:
    outer, y = x * (x + 3), x + 4
    square = 1 / (y * y)
    series = (1 / 12 - square * (1 / 360 - square * (1 / 1260))) / y
    return (y - 0.5) * log(y) - y + _HALF_LOG_TWO_PI + series - log(outer) - log(outer + 2)
