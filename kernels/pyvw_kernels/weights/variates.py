"""Random numbers of other shapes than uniform, drawn as vw draws them."""

import math

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.records.stack import SharedData
from pyvw_kernels.weights.randomness import advanced, draw, uniform


@inline
def draw_poisson(shared: SharedData) -> int:
    """With a mean of 1."""
    point, count = draw(shared), 0
    term = below = math.exp(-1.0)
    while point > below:
        count += 1
        term /= count
        below += term
    return count


@inline
def gaussian(state: int) -> tuple[float, int]:
    """Marsaglia's polar method. Returns the next state too."""
    while True:
        x = f32(2) * uniform(advanced(state)) - f32(1)
        state = advanced(advanced(state))
        y = f32(2) * uniform(state) - f32(1)
        square = x * x + y * y
        if 0 < square < 1:
            return x * math.sqrt(f32(-2) * math.log(square) / square), state
