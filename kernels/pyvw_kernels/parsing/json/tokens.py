"""JSON's tokens. A function takes the place where one starts, and returns the place after it.

After a fault the place is the text's final line end, where every token fails and every loop stops.
"""

from pyvw_kernels.lang.core import constant_span, inline
from pyvw_kernels.lang.outlining import subroutine
from pyvw_kernels.lang.vectors import Vector, lane_bits, loader, select, store, trailing_zeros
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import (
    BAR,
    COLON,
    COMMA,
    SPACE,
    ends_line,
    is_blank,
    load_word,
    word_of,
)
from pyvw_kernels.parsing.header import fail
from pyvw_kernels.parsing.numbers import NUMBER, read_double
from pyvw_kernels.readable.digits import put
from pyvw_kernels.records.json import BAD_ESCAPE, BAD_SYNTAX, WRONG_TYPE, JsonReader

QUOTES, BACKSLASH, UNDERSCORE, OBJECT, END_OBJECT, ARRAY, END_ARRAY = b'"\\_{}[]'
NULL, TRUE, FALSE = map(word_of, (b"null", b"true", b"false"))
_UNICODE_ESCAPE = word_of(b"\\u")

WIDTH = 32
load_bytes, _load_64 = loader(U8, WIDTH), loader(U8, 64)

_ESCAPES = dict(zip(b'"\\/bfnrt', b'"\\/\b\f\n\r\t', strict=True))
_unescaped = constant_span(U8, [_ESCAPES.get(byte, 0) for byte in range(256)])
_hex_digits = constant_span(U8, [b"0123456789abcdef".find(bytes([b]).lower()) for b in range(256)])


@subroutine
def refuse(reader: JsonReader, fault: int, start: int) -> int:
    reader.is_bad = 1
    fail(reader.parser, fault, start, start)
    return reader.last


@inline
def first_of(condition: Vector) -> int:
    """WIDTH if no lane meets it."""
    return trailing_zeros(lane_bits(condition) | 1 << WIDTH)


@subroutine
def mark_stops(text: Span[U8], size: int, stops: Span[U8]) -> None:
    """A token's end is then found with half the delay of a search in the text."""
    for at in range(0, size + 64, 64):
        block = _load_64(text, at)
        ends_name = (block <= QUOTES) | (block == COLON) | (block | 0x20 == BAR)  # or a backslash
        ends_value = (block == COMMA) | (block | 0x20 == END_OBJECT)
        store(stops, at >> 3, lane_bits(ends_name | ends_value))


@inline
def plain_length(reader: JsonReader, at: int) -> int:
    """The bytes from here to the next stop, up to WIDTH."""
    return trailing_zeros(load_word(reader.stops, at >> 3) >> (at & 7) | 1 << WIDTH)


@inline
def skip_plain_string(reader: JsonReader, at: int) -> tuple[int, bool]:
    """Also returns whether it is plain: short, and a word of vw text as it stands."""
    length = plain_length(reader, at + 1)
    if reader.text[at] == QUOTES and reader.text[at + 1 + length] == QUOTES and length > 0:
        return at + length + 2, True
    return skip_string(reader, at), False


@inline
def skip_blanks(text: Span[U8], at: int) -> int:
    while text[at] <= SPACE and is_blank(text[at]):
        at += 1
    return at


@inline
def enter(reader: JsonReader, at: int, opener: int) -> int:
    if reader.text[at] != opener:
        return refuse(reader, WRONG_TYPE, at)
    return skip_blanks(reader.text, at + 1)


@inline
def has_item(reader: JsonReader, at: int, closer: int) -> bool:
    return reader.text[at] != closer and not reader.is_bad


@inline
def next_item(reader: JsonReader, at: int, closer: int) -> int:
    """From the end of a value to the next item of its object or array, or to the closer."""
    if reader.text[at] == COMMA:
        return skip_blanks(reader.text, at + 1)
    return at if reader.text[at] == closer else _next_item_after_blanks(reader, at, closer)


@subroutine
def _next_item_after_blanks(reader: JsonReader, at: int, closer: int) -> int:
    at = skip_blanks(reader.text, at)
    if reader.text[at] == COMMA:
        return skip_blanks(reader.text, at + 1)
    return at if reader.text[at] == closer else refuse(reader, BAD_SYNTAX, at)


@inline
def after_closer(reader: JsonReader, at: int) -> int:
    return reader.last if reader.is_bad else at + 1


@inline
def after_colon(reader: JsonReader, at: int) -> int:
    if reader.text[at] != COLON:
        at = skip_blanks(reader.text, at)
        if reader.text[at] != COLON:
            return refuse(reader, BAD_SYNTAX, at)
    return skip_blanks(reader.text, at + 1)


@inline
def is_word(text: Span[U8], start: int, end: int, word: int) -> bool:
    return 0 < end - start < 8 and load_word(text, start) & (1 << 8 * (end - start)) - 1 == word


@inline
def skip_word(reader: JsonReader, at: int) -> int:
    """A number, true, false or null."""
    while True:
        length = plain_length(reader, at)
        if length < WIDTH:
            return at + length
        at += WIDTH


@subroutine
def number_at(reader: JsonReader, at: int) -> float:
    """-1 if it is none."""
    end = skip_word(reader, at)
    kind, value = read_double(reader.text, at, max(end, at + 1))
    return value if kind == NUMBER else -1.0


@inline
def _interrupts_string(block: Vector) -> Vector:
    return (block == QUOTES) | (block == BACKSLASH) | (block < SPACE)


@subroutine
def skip_string(reader: JsonReader, at: int) -> int:
    text = reader.text
    if text[at] != QUOTES:
        return refuse(reader, BAD_SYNTAX, at)
    at += 1
    while True:
        at += first_of(_interrupts_string(load_bytes(text, at)))
        if text[at] == QUOTES:
            return at + 1
        if text[at] < SPACE:
            return refuse(reader, BAD_SYNTAX, at)
        if text[at] == BACKSLASH:
            at += 1 + (text[at + 1] >= SPACE)


@subroutine
def skip_value(reader: JsonReader, at: int) -> int:
    """Of an object or array, this checks only that its strings and brackets close."""
    text, depth = reader.text, 0
    if text[at] == QUOTES:
        return skip_plain_string(reader, at)[0]
    if text[at] | 0x20 != OBJECT:
        end = skip_word(reader, at)
        return end if end > at else refuse(reader, BAD_SYNTAX, at)
    while True:
        byte = text[at]
        if byte == QUOTES:
            at = skip_plain_string(reader, at)[0]
        elif ends_line(byte):
            return refuse(reader, BAD_SYNTAX, at)
        else:
            depth += int(byte | 0x20 == OBJECT) - int(byte | 0x20 == END_OBJECT)
            at += 1
            if depth == 0:
                return at
        block = load_bytes(text, at)
        brackets = (block | 0x20 == OBJECT) | (block | 0x20 == END_OBJECT)
        at += first_of(brackets | (block == QUOTES) | ends_line(block))


@inline
def is_delimiter(byte: Vector) -> Vector:
    """vw turns these into underscores in a string value. It also takes a single byte."""
    return is_blank(byte) | (byte == COLON) | (byte == BAR)


@subroutine
def copy_string(reader: JsonReader, at: int, size: int, is_one_word: bool) -> tuple[int, int]:
    """Write the string's content at `size` in the vw text. Also returns the size after it."""
    text, out = reader.text, reader.out
    at += 1
    while True:
        block = load_bytes(text, at)
        store(out, size, select(is_delimiter(block), UNDERSCORE, block) if is_one_word else block)
        length = first_of(_interrupts_string(block))
        at, size = at + length, size + length
        if text[at] == QUOTES:
            return at + 1, size
        if text[at] < SPACE:
            return refuse(reader, BAD_SYNTAX, at), size
        if text[at] == BACKSLASH:
            at, size = _copy_escape(reader, at, size)
            if reader.is_bad:
                return reader.last, size
            if is_one_word and is_delimiter(out[size - 1]):
                out[size - 1] = UNDERSCORE


@subroutine
def _copy_escape(reader: JsonReader, start: int, size: int) -> tuple[int, int]:
    text, out = reader.text, reader.out
    if _unescaped()[text[start + 1]]:
        return start + 2, put(out, size, _unescaped()[text[start + 1]])
    at, code = start + 6, _code_unit(text, start)
    if 0xD800 <= code < 0xDC00 and 0xDC00 <= _code_unit(text, at) < 0xE000:
        at, code = at + 6, 0x10000 + ((code & 0x3FF) << 10 | _code_unit(text, at) & 0x3FF)
    if code < 0 or 0xD800 <= code < 0xE000:
        return refuse(reader, BAD_ESCAPE, start), size
    if code < 0x80:
        return at, put(out, size, code)
    following = 1 + (code >= 0x800) + (code >= 0x10000)  # bytes of UTF-8 after the first
    size = put(out, size, 0xFF80 >> following | code >> 6 * following)
    for place in range(following - 1, -1, -1):
        size = put(out, size, 0x80 | code >> 6 * place & 0x3F)
    return at, size


@subroutine
def _code_unit(text: Span[U8], at: int) -> int:
    """-1 unless a backslash, a u and four hexadecimal digits stand here."""
    if load_word(text, at) & 0xFFFF != _UNICODE_ESCAPE:
        return -1
    code = 0
    for place in range(at + 2, at + 6):
        if _hex_digits()[text[place]] > 15:
            return -1
        code = code << 4 | _hex_digits()[text[place]]
    return code
