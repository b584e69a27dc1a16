"""Lists where a text has colons, bars, spaces and control bytes, with no branch on each."""

from pyvw_kernels.lang.core import constant_span, inline, routine
from pyvw_kernels.lang.lanes import integers, to_integers
from pyvw_kernels.lang.vectors import (
    Vector,
    compress,
    constant,
    count_ones,
    lane_bits,
    loader,
    shift_down,
    shuffler,
    splatter,
    store,
    trailing_zeros,
)
from pyvw_kernels.lang.wide import WIDE, has_compress, wide_integers
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COLON, LF, SPACE, ZERO
from pyvw_kernels.records.parsing import Parser

_STRETCH = 8192  # bytes whose marks stay in the first-level cache with them

_load_64, _load_8, _repeat_64 = loader(U8, 64), loader(U8, 8), splatter(U8, 64)
_count_to_64 = constant(U8, list(range(64)))
_first_half, _second_half = shuffler(list(range(32))), shuffler(list(range(32, 64)))
# For each byte, the positions of its set bits, padded to eight.
_bit_positions = constant_span(
    U8, [at for bits in range(256) for at in sorted(range(8), key=lambda at: not bits >> at & 1)]
)


@inline
def pad(text: Span[U8], size: int) -> None:
    """Leave no delimiter just past the text."""
    store(text, size, _repeat_64(ZERO))


@routine
def mark_lines(parser: Parser, text: Span[U8], start: int, size: int) -> int:
    """Fill `marks` and `delimiters` for some whole lines from `start` on. Returns their end."""
    stop = _end_of_line(text, start + _STRETCH, size)
    if has_compress():
        count = _mark_by_compressing(parser, text, start, stop)
    else:
        count = _mark_by_table(parser, text, start, stop)
    for past in range(count, count + 3 * WIDE, WIDE):  # for loops that follow many at a time
        store(parser.marks, past, wide_integers(0))
    parser.mark = 0
    return stop


@inline
def _end_of_line(text: Span[U8], start: int, size: int) -> int:
    for at in range(start, size, 64):
        found = lane_bits(_load_64(text, at) == LF)
        if found:
            return at + trailing_zeros(found) + 1
    return size


@inline
def _is_delimiter(block: Vector) -> Vector:
    return (block <= SPACE) | (block == COLON) | (block == BAR)


@inline
def _mark_by_compressing(parser: Parser, text: Span[U8], start: int, stop: int) -> int:
    count = 0
    for at in range(start, stop, 64):
        block = _load_64(text, at)
        chosen = _is_delimiter(block)
        offsets, found = compress(_count_to_64(), chosen), count_ones(lane_bits(chosen))
        store(parser.delimiters, count, compress(block, chosen))
        store(parser.marks, count, to_integers(_first_half(offsets, offsets)) + at)
        if found > 32:
            store(parser.marks, count + 32, to_integers(_second_half(offsets, offsets)) + at)
        count += found
    return count


@inline
def _mark_by_table(parser: Parser, text: Span[U8], start: int, stop: int) -> int:
    positions, marks, count = _bit_positions(), parser.marks, 0
    upcoming = lane_bits(_is_delimiter(_load_64(text, start)))
    for at in range(start, stop, 64):
        # Read a block ahead: some CPUs hold a load until the stores before it have addresses.
        bits, upcoming = upcoming, lane_bits(_is_delimiter(_load_64(text, at + 64)))
        base = integers(at)
        for shift in range(0, 64, 8):
            eight = shift_down(bits, shift) & 0xFF
            store(marks, count, to_integers(_load_8(positions, eight * 8)) + (base + shift))
            count += count_ones(eight)
    store(marks, count, integers(0))
    for first in range(0, count, 8):
        for mark in range(8):
            parser.delimiters[first + mark] = text[marks[first + mark]]
    return count
