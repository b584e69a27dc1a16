"""vw's feature hash: MurmurHash3 (32 bits), except that a name of digits is its number."""

from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.lang.lanes import (
    LANES,
    as_integers,
    gather_quads,
    integers,
    load_integers,
    places,
)
from pyvw_kernels.lang.vectors import Vector, lane, lane_bits, select, store, trailing_zeros
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.parsing.characters import SPACE, ZERO, load_word
from pyvw_kernels.parsing.numbers import digit_bytes, join_digits
from pyvw_kernels.records.parsing import Parser


@inline
def _absorb(state: Vector, word: Vector, left: Vector, others: Vector) -> tuple[Vector, Vector]:
    """Mix in the next four bytes of each name that has `left` bytes to go.

    `others` gathers a high bit for every byte that is not a digit.
    """
    is_whole = left > 3
    keep = select(is_whole, -1, select(left > 0, (1 << (left << 3)) - 1, 0))
    digits = (word ^ 0x30303030) & keep
    word = (word & keep) * 0xCC9E2D51
    state ^= ((word << 15) | (word >> 17)) * 0x1B873593
    stirred = ((state << 13) | (state >> 19)) * 5 + 0xE6546B64
    return select(is_whole, stirred, state), others | digits | (digits + 0x76767676)


@inline
def _finish(state: Vector, length: Vector) -> Vector:
    state ^= length
    state = (state ^ (state >> 16)) * 0x85EBCA6B
    state = (state ^ (state >> 13)) * 0xC2B2AE35
    return state ^ (state >> 16)


@inline
def _number_named(text: Span[U8], start: int, length: int) -> int:
    if length <= 8:
        return join_digits(digit_bytes(text, start, length))
    number = 0
    for at in range(start, start + length):
        number = (number * 10 + text[at] - ZERO) & 0xFFFFFFFF
    return number


@routine
def hash_name(parser: Parser, text: Span[U8], start: int, end: int, seed: int) -> int:
    """Hash one name, of any bytes."""
    if not parser.hashes_digits:
        while start < end and text[start] <= SPACE:
            start += 1
        while start < end and text[end - 1] <= SPACE:
            end -= 1
        if start == end:
            return seed
    state, others = integers(seed), integers(0)
    for at in range(start, end, 4):
        state, others = _absorb(state, integers(load_word(text, at)), integers(end - at), others)
    if not parser.hashes_digits and lane(others, 0) & 0x80808080 == 0:
        return (seed + _number_named(text, start, end - start)) & 0xFFFFFFFF
    return lane(_finish(state, integers(end - start)), 0) & 0xFFFFFFFF


@routine
def hash_waiting_names(parser: Parser, text: Span[U8], hashes: Span[U32]) -> None:
    """Turn the seeds of all waiting features into hashes, eight at a time.

    A feature whose name has length 0 holds its hash already.
    """
    starts, lengths = parser.name_starts, parser.name_lengths
    first, count = parser.hashed_count, parser.feature_count - parser.hashed_count
    digit_lanes = 0 if parser.hashes_digits else 0xFF
    store(starts, count, integers(0))
    store(lengths, count, integers(0))
    for at in range(0, count if len(parser.word_starts) else 0, LANES):
        store(parser.word_starts, first + at, load_integers(starts, at))
    for at in range(0, count, LANES):
        seeds, length = load_integers(hashes, first + at), load_integers(lengths, at)
        start = load_integers(starts, at)
        state, left, others = seeds, length, integers(0)
        while True:
            words = gather_quads(text, places(starts, at, 1, 0))
            state, others = _absorb(state, as_integers(words[0]), left, others)
            state, others = _absorb(state, as_integers(words[1]), left - 4, others)
            state, others = _absorb(state, as_integers(words[2]), left - 8, others)
            state, others = _absorb(state, as_integers(words[3]), left - 12, others)
            left -= 16
            if lane_bits(left > 0) == 0:
                break
            store(starts, at, select(left > 0, start + length - left, start))
        store(hashes, first + at, select(length > 0, _finish(state, length), seeds))
        numeric = lane_bits((length > 0) & (others & 0x80808080 == 0)) & digit_lanes
        while numeric:
            which = trailing_zeros(numeric)
            number = _number_named(text, lane(start, which), lane(length, which))
            hashes[first + at + which] = lane(seeds, which) + number
            numeric &= numeric - 1
    parser.hashed_count = parser.feature_count
