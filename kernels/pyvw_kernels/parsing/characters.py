"""The bytes that mean something in vw's format, and where they are in a text."""

from pyvw_kernels.lang.core import constant_span, inline, routine
from pyvw_kernels.lang.lanes import (
    LANES,
    Quads,
    as_integers,
    gather_quads,
    integers,
    places,
    to_integers,
)
from pyvw_kernels.lang.vectors import (
    Vector,
    count_ones,
    lane_bits,
    loader,
    shift_down,
    splatter,
    store,
)
from pyvw_kernels.memory import I64, U8, U32, Span

TAB, LF, CR, SPACE, HASH, QUOTE, PLUS, COMMA, MINUS, DOT, ZERO, COLON, BAR = b"\t\n\r #'+,-.0:|"

load_word = loader(I64, 1)
_load_64, _load_8, _repeat_64 = loader(U8, 64), loader(U8, 8), splatter(U8, 64)

# For each byte, the positions of its set bits, padded to eight.
_bit_positions = constant_span(
    U8, [at for bits in range(256) for at in sorted(range(8), key=lambda at: not bits >> at & 1)]
)


def word_of(text: bytes) -> int:
    """What `load_word` gives for up to seven bytes, with the rest masked off."""
    return int.from_bytes(text, "little")


_BYTE_ORDER_MARK = word_of("\ufeff".encode())


@inline
def words_at(text: Span[U8], starts: Span[U32], at: int) -> Quads:
    """Sixteen bytes from each of eight starts. Vector i holds the i-th four of all eight."""
    a, b, c, d = gather_quads(text, places(starts, at, 1, 0))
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


@routine
def mark_delimiters(text: Span[U8], size: int, marks: Span[U32]) -> None:
    """List the places of all colons, bars, spaces and control bytes, with no branch on the text."""
    store(text, size, _repeat_64(ZERO))
    positions, count, upcoming = _bit_positions(), 0, _delimiter_bits(text, 0)
    for start in range(0, size, 64):
        # Read a block ahead: some CPUs hold a load until the stores before it have addresses.
        bits, upcoming = upcoming, _delimiter_bits(text, start + 64)
        base = integers(start)
        for shift in range(0, 64, 8):
            eight = shift_down(bits, shift) & 0xFF
            store(marks, count, to_integers(_load_8(positions, eight * 8)) + (base + shift))
            count += count_ones(eight)
    for past in (count, count + LANES):  # for loops that follow many marks at a time
        store(marks, past, integers(0))


@inline
def _delimiter_bits(text: Span[U8], start: int) -> int:
    block = _load_64(text, start)
    return lane_bits((block <= SPACE) | (block == COLON) | (block == BAR))
