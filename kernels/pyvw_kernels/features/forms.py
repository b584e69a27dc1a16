"""The parts of a feature's name in the text, and the forms that --affix and --spelling give it."""

from pyvw_kernels.lang.core import constant_span, inline
from pyvw_kernels.lang.vectors import lane_bits, loader, trailing_zeros
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COLON, CR, LF, SPACE, TAB

_load_16 = loader(U8, 16)


def _spelled(byte: bytes) -> bytes:
    kinds = {b"0": byte.isdigit(), b"a": byte.islower(), b"A": byte.isupper(), b".": byte == b"."}
    return next((kind for kind, fits in kinds.items() if fits), b"#")


spellings = constant_span(U8, [_spelled(bytes([byte]))[0] for byte in range(256)])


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
