"""vw's feature hash: MurmurHash3 (32 bits), except that a name of digits is its number."""

from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.lang.lanes import Quads, integers, larger
from pyvw_kernels.lang.outlining import subroutine
from pyvw_kernels.lang.vectors import Vector, lane, lane_bits, select, store, trailing_zeros
from pyvw_kernels.lang.wide import WIDE, load_wide, wide_integers
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.parsing.characters import SPACE, ZERO, load_word, words_at
from pyvw_kernels.records.parsing import Parser


@inline
def _scrambled(word: Vector) -> Vector:
    word *= 0xCC9E2D51
    return ((word << 15) | (word >> 17)) * 0x1B873593


@inline
def _absorb(state: Vector, word: Vector) -> Vector:
    """Mix in four bytes."""
    state ^= _scrambled(word)
    return ((state << 13) | (state >> 19)) * 5 + 0xE6546B64


@inline
def _finish(state: Vector, tail: Vector, length: Vector) -> Vector:
    """`tail` is the word after the last whole one, with whatever follows the name."""
    state ^= _scrambled(_first_bytes(tail, length & 3)) ^ length
    state = (state ^ (state >> 16)) * 0x85EBCA6B
    state = (state ^ (state >> 13)) * 0xC2B2AE35
    return state ^ (state >> 16)


@inline
def _first_bytes(word: Vector, count: Vector) -> Vector:
    """For a count below 4."""
    return word & ((1 << (count << 3)) - 1)


@inline
def _number_named(text: Span[U8], start: int, length: int) -> int:
    """-1 unless the name is all digits."""
    number = 0
    for at in range(start, start + length):
        if not ZERO <= text[at] <= ZERO + 9:
            return -1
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
        number = _number_named(text, start, end - start)
        if number >= 0:
            return (seed + number) & 0xFFFFFFFF
    state, tail = integers(seed), end - ((end - start) & 3)
    for at in range(start, tail, 4):
        state = _absorb(state, integers(load_word(text, at)))
    state = _finish(state, integers(load_word(text, tail)), integers(end - start))
    return lane(state, 0) & 0xFFFFFFFF


@routine
def hash_waiting_names(parser: Parser, text: Span[U8], hashes: Span[U32]) -> None:
    """Turn the seeds of all waiting features into hashes."""
    first, count = parser.hashed_count, parser.feature_count - parser.hashed_count
    for at in range(0, count if len(parser.word_starts) else 0, WIDE):
        store(parser.word_starts, first + at, load_wide(parser.name_starts, at))
    hash_names(parser, text, hashes, first, count)
    parser.hashed_count = parser.feature_count


@subroutine
def hash_names(parser: Parser, text: Span[U8], hashes: Span[U32], first: int, count: int) -> None:
    """Hash the noted names onto these seeds, sixteen at a time. One of length 0 leaves its seed."""
    starts, lengths = parser.name_starts, parser.name_lengths
    store(starts, count, wide_integers(0))
    store(lengths, count, wide_integers(0))
    for at in range(0, count, WIDE):
        seeds, length = load_wide(hashes, first + at), load_wide(lengths, at)
        start, words = load_wide(starts, at), words_at(text, starts, at, 1)
        head = words[0], words[1]
        state, tail = _absorb_twelve(seeds, words[0], words, length)
        left = length
        while lane_bits(left > 15):
            state = select(left > 15, _absorb(state, words[3]), state)
            left -= 16
            store(starts, at, select(left >= 0, start + length - left, start))
            words = words_at(text, starts, at, 1)
            state, tail = _absorb_twelve(state, select(left >= 0, words[0], tail), words, left)
        own = select(length > 0, _finish(state, tail, length), seeds)
        store(hashes, first + at, own)

        if parser.hashes_digits or not _may_hold_numbers(head[0], length):
            continue
        is_number, number = _read_eight_digits(head, length)
        store(hashes, first + at, select(is_number & (length <= 8), seeds + number, own))
        longer = lane_bits(is_number & (length > 8))
        while longer:
            which = trailing_zeros(longer)
            longer &= longer - 1
            value = _number_named(text, lane(start, which), lane(length, which))
            if value >= 0:
                hashes[first + at + which] = lane(seeds, which) + value


@inline
def _absorb_twelve(
    state: Vector, tail: Vector, words: Quads, left: Vector
) -> tuple[Vector, Vector]:
    """Mix in each name's next three words, as far as they are whole. Also returns the next word."""
    state, tail = (
        select(left > 3, _absorb(state, words[0]), state),
        select(left > 3, words[1], tail),
    )
    state, tail = (
        select(left > 7, _absorb(state, words[1]), state),
        select(left > 7, words[2], tail),
    )
    return select(left > 11, _absorb(state, words[2]), state), select(left > 11, words[3], tail)


@inline
def _may_hold_numbers(word: Vector, length: Vector) -> bool:
    """Whether any name's first four bytes are digits."""
    if lane_bits(word & 0xF0 == ZERO) == 0:
        return False
    digits = word ^ 0x30303030
    digits = select(length > 3, digits, _first_bytes(digits, length & 3))
    return lane_bits((length > 0) & ((digits | (digits + 0x76767676)) & 0x80808080 == 0)) != 0


@inline
def _read_eight_digits(head: tuple[Vector, Vector], length: Vector) -> tuple[Vector, Vector]:
    """Whether each name's first eight bytes are digits, and their number."""
    number, largest = wide_integers(0), wide_integers(0)
    for at in range(8):
        digit = (head[at // 4] >> 8 * (at % 4) ^ ZERO) & 0xFF
        number = select(length > at, number * 10 + digit, number)
        largest = larger(select(length > at, digit, 0), largest)
    return largest <= 9, number
