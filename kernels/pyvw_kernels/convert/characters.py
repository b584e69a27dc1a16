"""Reading, writing and copying characters."""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.vectors import Vector, loader, store
from pyvw_kernels.memory import U8, Span

WIDTH = 32
load_bytes = loader(U8, WIDTH)
_load_half = loader(U8, WIDTH // 2)

TAB, NEWLINE, RETURN, SPACE, QUOTE, HASH, PERCENT, APOSTROPHE = b"\t\n\r \"#%'"
MINUS, POINT, ZERO, COLON, BAR, DELETE = b"-.0:|\x7f"
CYRILLIC_LEAD = 0xD0  # U+0400 to U+047F start with this byte or the next


@inline
def is_digit(byte: int) -> bool:
    return ZERO <= byte <= ZERO + 9


@inline
def is_syntax(byte: Vector) -> Vector:
    """Whether a name must escape this byte, or each byte of a vector."""
    return (byte <= SPACE) | (byte == PERCENT) | (byte == COLON) | (byte == BAR) | (byte == DELETE)


@inline
def write_escaped(out: Span[U8], at: int, byte: int) -> int:
    """Write the byte, as `%XX` if it is syntax. Returns the new end."""
    if not is_syntax(byte):
        out[at] = byte
        return at + 1
    out[at] = PERCENT
    out[at + 1] = ZERO + (byte >> 4)
    out[at + 2] = ZERO + (byte & 15) + 7 * (byte & 15 > 9)
    return at + 3


@inline
def read_character(text: Span[U8], at: int) -> tuple[int, int]:
    """The code point at this place in valid UTF-8, and the place after it."""
    first = text[at]
    if first < 0x80:
        return first, at + 1
    second = text[at + 1] & 63
    if first < 0xE0:
        return (first & 31) << 6 | second, at + 2
    third = text[at + 2] & 63
    if first < 0xF0:
        return (first & 15) << 12 | second << 6 | third, at + 3
    return (first & 7) << 18 | second << 12 | third << 6 | text[at + 3] & 63, at + 4


@inline
def write_character(out: Span[U8], at: int, code: int) -> int:
    """Write the code point as UTF-8, escaped if it is syntax. Returns the new end."""
    if code < 0x80:
        return write_escaped(out, at, code)
    if code < 0x800:
        out[at] = 0xC0 | code >> 6
        out[at + 1] = 0x80 | code & 63
        return at + 2
    tail = 2 + (code >= 0x10000)
    out[at] = (0xE0 if tail == 2 else 0xF0) | code >> 6 * tail
    for place in range(1, tail + 1):
        out[at + place] = 0x80 | code >> 6 * (tail - place) & 63
    return at + tail + 1


@inline
def copy(out: Span[U8], at: int, text: Span[U8], start: int, end: int) -> int:
    """Returns the new end of `out`, and may spoil a vector's width of bytes after it."""
    if end + WIDTH > len(text):
        for offset in range(end - start):
            out[at + offset] = text[start + offset]
    else:
        store(out, at, _load_half(text, start))  # enough for most cells, and quicker
        offset = WIDTH // 2
        while offset < end - start:
            store(out, at + offset, load_bytes(text, start + offset))
            offset += WIDTH
    return at + end - start
