"""Writes a float with the fewest digits that read back as the same float."""

import math

from pyvw_kernels.lang.core import f32, f64, routine
from pyvw_kernels.lang.vectors import nearest_whole
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import DOT, MINUS, ZERO
from pyvw_kernels.parsing.numbers import powers_of_ten
from pyvw_kernels.readable.digits import put, put_fixed, put_integer

_LOWER_E, _MIN_PLAIN = ord("e"), 1e-4


@routine
def put_shortest(text: Span[U8], at: int, number: float) -> int:
    size, decimals, digits = f64(abs(number)), 0, 0
    if not math.isfinite(size) or size == nearest_whole(size):
        return put_fixed(text, at, number)
    while f32(digits / powers_of_ten()[decimals]) != abs(number):
        decimals += 1
        digits = int(nearest_whole(size * powers_of_ten()[decimals]))
    at = put(text, at, MINUS) if number < 0 else at
    end, exponent = put_integer(text, at, digits), 0
    if abs(number) < f32(_MIN_PLAIN):
        exponent, decimals = decimals - (end - at - 1), end - at - 1
    zeros = max(decimals + 1 - (end - at), 0)
    for place in range(at, at + zeros):
        text[place] = ZERO
    end = put_integer(text, at + zeros, digits)
    if decimals:
        for place in range(end, end - decimals, -1):
            text[place] = text[place - 1]
        text[end - decimals], end = DOT, end + 1
    if exponent:
        end = put(text, put(text, end, _LOWER_E), MINUS)
        end = put(text, put(text, end, ZERO + exponent // 10), ZERO + exponent % 10)
    return end
