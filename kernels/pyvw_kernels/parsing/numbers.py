"""Reads numbers. A word counts as one only if all of it is."""

import math

from pyvw_kernels.lang.core import constant_span, f32, f64, inline, routine
from pyvw_kernels.lang.lanes import Quads, to_floats, to_integers
from pyvw_kernels.lang.vectors import Vector, lane_bits, leading_zeros, select, shift_down
from pyvw_kernels.lang.wide import wide_floats, wide_integers
from pyvw_kernels.memory import F32, F64, U8, Span
from pyvw_kernels.parsing.characters import COMMA, DOT, MINUS, PLUS, ZERO, load_word, word_of

# What a word turned out to be. An infinity is a NUMBER.
NUMBER, TEXT, MISSING, WITH_COMMA = range(4)

_EACH_BYTE = 0x0101010101010101
_HIGH_BITS = 0x80 * _EACH_BYTE - (1 << 64)
_ZEROS, _TO_OVERFLOW_PAST_NINE, _CASE_BITS = ZERO * _EACH_BYTE, 0x76 * _EACH_BYTE, 0x20 * _EACH_BYTE
_NAN, _INF, _INFINITY, _HEX_PREFIX = map(word_of, (b"nan", b"inf", b"infinity", b"0x"))
_LOWER_A, _LOWER_E, _LOWER_F = b"aef"
_MAX_POWER = 80
_signed_tenths = constant_span(F32, [sign * 10.0**-power for sign in (1, -1) for power in range(8)])
powers_of_ten = constant_span(F64, [10.0**power for power in range(_MAX_POWER + 1)])


@inline
def _digit_bytes(text: Span[U8], start: int, length: int) -> int:
    """One to eight bytes as digit values, aligned as if they had leading zeros."""
    return (load_word(text, start) ^ _ZEROS) << (64 - 8 * length)


@inline
def _join_digits(digits: int) -> int:
    """The number that `_digit_bytes` spell, by joining pairs, then fours, then all eight."""
    digits = (digits * 10 + shift_down(digits, 8)) & 0x00FF00FF00FF00FF
    digits = (digits * 100 + shift_down(digits, 16)) & 0x0000FFFF0000FFFF
    return (digits * 10000 + shift_down(digits, 32)) & 0xFFFFFFFF


@inline
def _read_eight(text: Span[U8], start: int, length: int) -> tuple[bool, int, int, int]:
    """Read up to eight bytes of digits and at most one point, with no branch on them.

    Returns whether they are such, the digits' value, whether there is a point, and the decimals.
    """
    digits = _digit_bytes(text, start, length)
    others = ((digits + _TO_OVERFLOW_PAST_NINE) | digits) & _HIGH_BITS
    point = shift_down(others, 7)
    has_point = int(point != 0)
    is_valid = (digits & (point * 0xFF) == point * (DOT ^ ZERO)) & (others & (others - 1) == 0)
    whole = point - has_point
    digits = (digits & ~(whole | point * 0xFF)) | ((digits & whole) << 8)
    return is_valid, _join_digits(digits), has_point, (leading_zeros(others) >> 3) & 7


@inline
def read_number(text: Span[U8], start: int, end: int) -> tuple[int, float]:
    """Returns the word's kind and value. The usual forms take the first two paths."""
    negative = int(text[start] == MINUS)
    length = end - start - negative
    if 0 < length <= 8:
        is_valid, digits, has_point, decimals = _read_eight(text, start + negative, length)
        if is_valid & (length > has_point):
            return NUMBER, f32(digits) * _signed_tenths()[8 * negative + decimals]
    elif 8 < length <= 32:
        value = _read_long_decimal(text, start + negative, end)
        if value >= 0:
            return NUMBER, f32(value * (1 - 2 * negative))
    kind, value = read_any_number(text, start, end)
    return kind, f32(value)


@inline
def read_decimals(words: Quads, lengths: Vector, is_wanted: Vector) -> tuple[Vector, Vector]:
    """Read sixteen short decimals side by side. Returns which lanes hold one, and their values."""
    is_negative = words[0] & 0xFF == MINUS
    word = select(is_negative, words[0] ^ (MINUS ^ ZERO), words[0])
    digits, points, power = wide_integers(0), wide_integers(0), wide_floats(1)
    is_valid = is_wanted & (lengths <= 12)
    for done in range(0, 12, 4):
        for at in range(4):
            byte, is_inside = word >> 8 * at & 0xFF, lengths > done + at
            is_digit, is_point = is_inside & (byte >= ZERO) & (byte <= ZERO + 9), byte == DOT
            is_valid &= (lengths <= done + at) | is_point | is_digit & (digits < 10**8)
            digits = select(is_digit, digits * 10 + (byte - ZERO), digits)
            power = select(is_digit & (points > 0), power * 10, power)
            points += to_integers(is_inside & is_point)
        if lane_bits(is_valid & (lengths > done + 4)) == 0:
            break
        word = words[1] if done == 0 else words[2]
    is_valid &= (points <= 1) & (lengths > points + to_integers(is_negative))
    return is_valid, to_floats(digits) * (select(is_negative, wide_floats(-1), 1) / power)


@inline
def read_double(text: Span[U8], start: int, end: int) -> tuple[int, float]:
    """As `read_number`, in the double precision that evaluation needs."""
    negative = int(text[start] == MINUS)
    length, sign, value = end - start - negative, 1 - 2 * negative, -1.0
    if 0 < length <= 8:
        is_valid, digits, has_point, decimals = _read_eight(text, start + negative, length)
        if is_valid & (length > has_point):
            return NUMBER, f64(digits * sign) / powers_of_ten()[decimals]
    elif 8 < length <= 16:  # so few digits are exact, and every spelling gives the same value
        value = _read_long_decimal(text, start + negative, end)
    return (NUMBER, value * sign) if value >= 0 else read_any_number(text, start, end)


@routine
def _read_long_decimal(text: Span[U8], start: int, end: int) -> float:
    """Digits, perhaps with a point and an exponent such as `e-05`. Returns -1 for anything else."""
    is_valid, power = True, 0
    if text[end - 4] == _LOWER_E and (text[end - 3] == MINUS or text[end - 3] == PLUS):
        is_valid, power, has_point, _ = _read_eight(text, end - 2, 2)
        is_valid &= not has_point
        power *= -1 if text[end - 3] == MINUS else 1
        end -= 4
    value, points = 0.0, 0
    while start < end:
        length = min(end - start, 8)
        is_decimal, digits, has_point, decimals = _read_eight(text, start, length)
        is_valid &= is_decimal
        value = value * powers_of_ten()[length - has_point] + digits
        power -= length * points + decimals
        points += has_point
        start += length
    return _scaled(value, power) if is_valid and points <= 1 else -1.0


@inline
def _scaled(digits: float, power: int) -> float:
    scale = powers_of_ten()[min(abs(power), _MAX_POWER)]
    return digits / scale if power < 0 else digits * scale


@routine
def read_any_number(text: Span[U8], start: int, end: int) -> tuple[int, float]:
    sign = -1.0 if text[start] == MINUS else 1.0
    start += (text[start] == MINUS) | (text[start] == PLUS)
    at, digits, power, point, separator = start, 0, 0, -1, DOT
    while at < end:
        byte = text[at]
        if ZERO <= byte <= ZERO + 9:
            if digits < 10**17:
                digits = digits * 10 + byte - ZERO
                power -= point >= 0
            else:
                power += point < 0
        elif point < 0 and (byte == DOT or (byte == COMMA and _is_amid(text, at, start, end))):
            point, separator = at, byte
        else:
            break
        at += 1
    if at - start == (point >= 0) or (at == start + 1 and text[at] | 0x20 != _LOWER_E and at < end):
        kind, value = _read_spelled_number(text, start, end)
        return kind, sign * value
    if at + 1 < end and text[at] | 0x20 == _LOWER_E:
        direction = -1 if text[at + 1] == MINUS else 1
        at += 1 + ((text[at + 1] == MINUS) | (text[at + 1] == PLUS))
        if at == end:
            return TEXT, 0.0
        exponent = 0
        while at < end and ZERO <= text[at] <= ZERO + 9:
            exponent = min(exponent * 10 + text[at] - ZERO, 1 << 40)
            at += 1
        power += direction * exponent
    if at < end:
        return TEXT, 0.0
    return WITH_COMMA if separator == COMMA else NUMBER, sign * _scaled(f64(digits), power)


@inline
def _is_amid(text: Span[U8], at: int, start: int, end: int) -> bool:
    """Whether digits stand on both sides, given that only digits came before."""
    return start < at < end - 1 and ZERO <= text[at + 1] <= ZERO + 9


@routine
def _read_spelled_number(text: Span[U8], start: int, end: int) -> tuple[int, float]:
    """The words that C reads as numbers: nan, inf, infinity and hexadecimal integers."""
    lower = load_word(text, start) | _CASE_BITS
    if end - start == 3 and lower & 0xFFFFFF == _NAN:
        return MISSING, 0.0
    if (end - start == 3 and lower & 0xFFFFFF == _INF) or (end - start == 8 and lower == _INFINITY):
        return NUMBER, math.inf
    if end - start < 3 or text[start] != ZERO or lower & 0xFFFF != _HEX_PREFIX:
        return TEXT, 0.0
    value = 0.0
    for at in range(start + 2, end):
        if ZERO <= text[at] <= ZERO + 9:
            value = value * 16 + (text[at] - ZERO)
        elif _LOWER_A <= text[at] | 0x20 <= _LOWER_F:
            value = value * 16 + ((text[at] | 0x20) - _LOWER_A + 10)
        else:
            return TEXT, 0.0
    return NUMBER, value
