"""Writes numbers as C's printf does. Each function gives the position after what it wrote."""

import math

from pyvw_kernels.lang.core import f64, inline, routine
from pyvw_kernels.lang.vectors import magnitude, nearest_whole, store
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import DOT, MINUS, PLUS, ZERO, word_of
from pyvw_kernels.parsing.numbers import powers_of_ten

_NAN, _INF, _LOWER_E = word_of(b"nan"), word_of(b"inf"), ord("e")


@inline
def put(text: Span[U8], at: int, byte: int) -> int:
    text[at] = byte
    return at + 1


@inline
def _put_digits(text: Span[U8], at: int, number: int, count: int) -> int:
    for place in range(at + count - 1, at - 1, -1):
        rest = number // 10
        text[place] = ZERO + number - 10 * rest
        number = rest
    return at + count


@routine
def put_integer(text: Span[U8], at: int, number: int) -> int:
    count, limit = 1, 10
    while number >= limit:
        count, limit = count + 1, limit * 10
    return _put_digits(text, at, number, count)


@inline
def _put_sign(text: Span[U8], at: int, number: float) -> int:
    text[at] = MINUS
    return at + (number < 0)


@routine
def put_fixed(text: Span[U8], at: int, number: float) -> int:
    """Six decimals, or none for a whole number."""
    at, size = _put_sign(text, at, number), magnitude(f64(number))
    if not math.isfinite(size):
        store(text, at, _NAN if math.isnan(size) else _INF)
        return at + 3
    zeros = 0
    while size >= 1e17:
        size, zeros = size / 10, zeros + 1
    if size == nearest_whole(size):
        return _put_digits(text, put_integer(text, at, int(size)), 0, zeros)
    millionths = int(nearest_whole(size * 1e6))  # exact: a float has few enough digits
    at = put(text, put_integer(text, at, millionths // 1000000), DOT)
    return _put_digits(text, at, millionths % 1000000, 6)


@routine
def put_general(text: Span[U8], at: int, number: float) -> int:
    """Six significant digits, as `%g`."""
    size = magnitude(f64(number))
    if size == 0 or not math.isfinite(size):
        return put_fixed(text, at, number)
    at, exponent = _put_sign(text, at, number), 0
    while _shifted(size, 5 - exponent) >= 999999.5:
        exponent += 1
    while _shifted(size, 6 - exponent) < 999999.5:
        exponent -= 1
    digits = int(nearest_whole(_shifted(size, 5 - exponent)))
    is_plain = -4 <= exponent < 6
    decimals = 5 - exponent if is_plain else 5
    while decimals > 0 and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    unit = int(powers_of_ten()[decimals])
    at = put_integer(text, at, digits // unit)
    if decimals:
        at = _put_digits(text, put(text, at, DOT), digits % unit, decimals)
    if is_plain:
        return at
    at = put(text, put(text, at, _LOWER_E), MINUS if exponent < 0 else PLUS)
    return _put_digits(text, at, abs(exponent), 2)


@inline
def _shifted(size: float, places: int) -> float:
    scale = powers_of_ten()[abs(places)]
    return size * scale if places >= 0 else size / scale
