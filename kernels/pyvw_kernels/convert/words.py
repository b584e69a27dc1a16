"""The default tokeniser: lower-case words, and every other visible character on its own."""

from pyvw_kernels.convert.characters import (
    APOSTROPHE,
    CYRILLIC_LEAD,
    HASH,
    SPACE,
    WIDTH,
    is_digit,
    load_bytes,
    read_character,
    write_character,
)
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import lane_bits, select, store, trailing_zeros
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.cells import CODE_POINT, GAP, KIND_SHIFT, LETTER, SINGLE, Cells

LOWER_CASE_BIT, LETTER_A = 0x20, ord("a")


@inline
def _kind(entry: int) -> int:
    return entry >> KIND_SHIFT & 3


@inline
def _letter_is_at(text: Span[U8], at: int, end: int, unicode: Span[U32]) -> bool:
    return at < end and _kind(unicode[read_character(text, at)[0]]) == LETTER


@inline
def _is_bare_number(text: Span[U8], at: int, end: int, unicode: Span[U32]) -> bool:
    while at < end and is_digit(text[at]):
        at += 1
    return not _letter_is_at(text, at, end, unicode)


@inline
def _small_cyrillic(text: Span[U8], at: int) -> int:
    """A bit for both bytes of each letter from U+0430 to U+045F that is wholly in this block."""
    lead, second = load_bytes(text, at), load_bytes(text, at + 1)
    early = (lead == CYRILLIC_LEAD) & (second >= 0xB0)
    late = (lead == CYRILLIC_LEAD + 1) & (second < 0xA0)
    starts = lane_bits(early | late) & (1 << WIDTH - 1) - 1
    return starts | starts << 1


@inline
def _split_cell(
    text: Span[U8], at: int, end: int, unicode: Span[U32], out: Span[U8], size: int
) -> int:
    """Append the tokens, with a space after each. Returns the new size."""
    in_word = False
    while at < end:
        if text[at] <= CYRILLIC_LEAD + 1 and at + WIDTH < len(text):
            # Most of a text is common letters with single spaces between: copy those in one go.
            block = load_bytes(text, at)
            lowered = select(block < 0x80, block | LOWER_CASE_BIT, block)
            letters = lane_bits(lowered - LETTER_A < 26) | _small_cyrillic(text, at)
            usable = letters | lane_bits(block == SPACE) & (letters << 1 | in_word)
            count = min(trailing_zeros(~usable), end - at)
            store(out, size, lowered)
            in_word = (letters << 1 | in_word) >> count & 1 != 0
            at += count
            size += count
            if count >= WIDTH - 1 or at == end:
                continue
        code, at = read_character(text, at)
        kind, lower = _kind(unicode[code]), unicode[code] & CODE_POINT
        is_inner_apostrophe = (
            lower == APOSTROPHE and in_word and _letter_is_at(text, at, end, unicode)
        )
        if kind == LETTER or is_inner_apostrophe:
            if is_digit(code) and not in_word and _is_bare_number(text, at, end, unicode):
                out[size] = HASH
                size += 1
            size, in_word = write_character(out, size, lower), True
        elif kind in (SINGLE, GAP):
            out[size] = SPACE
            size, in_word = size + in_word, False
            if kind == SINGLE:
                size = write_character(out, size, lower) + 1
                out[size - 1] = SPACE
    out[size] = SPACE
    return size + in_word


@export
def split(cells: Cells, unicode: Span[U32], out: Cells) -> None:
    """Each cell's tokens, with spaces between. A byte of input gives at most 4 of output."""
    size = 0
    out.offsets[0] = 0
    for row in range(len(cells.offsets) - 1):
        start, end = cells.offsets[row], cells.offsets[row + 1]
        size = max(size, _split_cell(cells.text, start, end, unicode, out.text, size) - 1)
        out.offsets[row + 1] = size
