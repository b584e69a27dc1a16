"""The bytes that mean something in vw's format, and how to read many at once."""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.lanes import Quads, as_integers
from pyvw_kernels.lang.vectors import Vector, loader
from pyvw_kernels.lang.wide import gather_wide
from pyvw_kernels.memory import I64, U8, U32, Span

TAB, LF, CR, SPACE, HASH, QUOTE, PLUS, COMMA, MINUS, DOT, ZERO, COLON, BAR = b"\t\n\r #'+,-.0:|"

load_word = loader(I64, 1)


def word_of(text: bytes) -> int:
    """What `load_word` gives for up to seven bytes, with the rest masked off."""
    return int.from_bytes(text, "little")


_BYTE_ORDER_MARK = word_of("\ufeff".encode())


@inline
def words_at(text: Span[U8], starts: Span[U32], at: int, step: int) -> Quads:
    """Sixteen bytes from each of sixteen starts. Vector i holds the i-th four of them all."""
    a, b, c, d = gather_wide(text, starts, at, step)
    return as_integers(a), as_integers(b), as_integers(c), as_integers(d)


# These four also take a single byte.
@inline
def is_blank(byte: Vector) -> Vector:
    return (byte == SPACE) | (byte == TAB)


@inline
def ends_line(byte: Vector) -> Vector:
    return (byte == LF) | (byte == CR)


@inline
def ends_segment(byte: Vector) -> Vector:
    return (byte == BAR) | ends_line(byte)


@inline
def ends_word(byte: Vector) -> Vector:
    return is_blank(byte) | ends_segment(byte)


@inline
def after_byte_order_mark(text: Span[U8], start: int) -> int:
    """Any line may start with one, since `cat` leaves them mid-file."""
    return start + 3 if load_word(text, start) & 0xFFFFFF == _BYTE_ORDER_MARK else start


@inline
def is_blank_or_comment(text: Span[U8], start: int, end: int) -> bool:
    """`end` is the line's first bar, or else its end."""
    if text[end] == BAR:
        return False
    while is_blank(text[start]):
        start += 1
    return start == end or text[start] == HASH


@inline
def is_blank_line(text: Span[U8], start: int, end: int) -> bool:
    while is_blank(text[start]):
        start += 1
    return start == end
