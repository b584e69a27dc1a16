"""The parts of a feature's name in the text, and the forms that --affix and --spelling give it."""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.vectors import Vector, lane_bits, loader, select, trailing_zeros
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COLON, CR, DOT, HASH, LF, SPACE, TAB, ZERO

_load_16 = loader(U8, 16)
_LOWER, _UPPER = b"aA"


@inline
def spelled(text: Span[U8], start: int) -> Vector:
    """The kinds of sixteen bytes: `0`, `a`, `A`, `.`, or else `#`."""
    block = _load_16(text, start)
    kinds = select(block == DOT, block, HASH)
    kinds = select(block - ZERO < 10, ZERO, kinds)
    return select(block - _LOWER < 26, _LOWER, select(block - _UPPER < 26, _UPPER, kinds))


@inline
def end_of_name(text: Span[U8], start: int) -> int:
    while True:
        block = _load_16(text, start)
        blanks = (block == SPACE) | (block == TAB) | (block == LF) | (block == CR)
        ends = lane_bits(blanks | (block == BAR) | (block == COLON))
        if ends:
            return start + trailing_zeros(ends)
        start += 16


@inline
def affix_of(start: int, end: int, form: int) -> tuple[int, int]:
    length = min(form >> 1, end - start)
    return (start, start + length) if form & 1 else (end - length, end)
