"""What kernels know of Unicode: a table, filled in for each block of characters as it is met."""

import re
import threading
import unicodedata
from collections.abc import Callable

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import BufferSpan, Column, cells_of, column_of, compute, pa
from pyvw_cli.readers.tables.normalizing import normalize
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.cells import (
    GAP,
    INVISIBLE,
    KIND_SHIFT,
    LETTER,
    SINGLE,
    STAYS_IN_CATEGORIES,
    STAYS_IN_CELLS,
    STAYS_IN_WORDS,
)

TABLE: Span[int] = Span(U32, 0x110000)
_BLOCK = 128
# Written without spaces: Thai, Lao, Myanmar, Khmer, kana and Han. Each character is a token.
_UNSPACED = (
    (0x0E00, 0x0EFF),
    (0x1000, 0x109F),
    (0x1780, 0x17FF),
    (0x3040, 0x30FF),
    (0x3400, 0x9FFF),
    (0x20000, 0x3FFFF),
)
_APOSTROPHES = "’ʼ"
_OTHER_SPACES = re.compile(r"[^\S\x00-\x7f]")
_ZERO_WIDTH = re.compile(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_find_lacking = Kernel("convert.cells.find_lacking")
_known_blocks: set[int] = set()
_lock = threading.Lock()


def _kind(character: str) -> int:
    code, category = ord(character), unicodedata.category(character)
    if category[0] == "Z" or category == "Cc" or code == 0x200B:
        return GAP
    if category == "Cf" or 0xFE00 <= code <= 0xFE0F:  # soft hyphens, joiners, emoji styles
        return INVISIBLE
    if character in _APOSTROPHES or any(low <= code <= high for low, high in _UNSPACED):
        return SINGLE
    return LETTER if category[0] in "LMN" or character == "_" else SINGLE


def _entry(character: str) -> int:
    lower = "'" if character in _APOSTROPHES else character.lower()
    entry = ord(lower[0]) | _kind(character) << KIND_SHIFT
    is_hangul_part = "\u1100" <= character <= "\u11ff"
    if unicodedata.category(character)[0] == "M" or is_hangul_part:
        return entry
    if unicodedata.is_normalized("NFC", character):
        entry |= STAYS_IN_CELLS
    if unicodedata.is_normalized("NFKC", character) and len(lower) == 1 and character != "Σ":
        entry |= STAYS_IN_WORDS
    if standardise(character) == character:
        entry |= STAYS_IN_CATEGORIES
    return entry


def _learn(text: str) -> None:
    with _lock:
        for block in {ord(character) // _BLOCK for character in set(text)} - _known_blocks:
            for code in range(block * _BLOCK, (block + 1) * _BLOCK):
                TABLE[code] = _entry(chr(code))
            _known_blocks.add(block)


def fold(text: str) -> str:
    """One spelling for text that reads the same: compatibility forms resolved, in lower case."""
    return normalize("NFKC", text.replace("´", "'")).lower()


def compose(text: str) -> str:
    return normalize("NFC", text)


def with_plain_spaces(text: str) -> str:
    return _OTHER_SPACES.sub(" ", _ZERO_WIDTH.sub("", text))


def standardise(text: str) -> str:
    """Like `fold`, but it keeps the case."""
    return text if text.isascii() else normalize("NFKC", with_plain_spaces(text))


_learn("aя")  # the kernel never reports these two blocks


def standardised(column: Column) -> Column:
    return _rewritten(column, STAYS_IN_CATEGORIES, standardise)


def folded(column: Column) -> Column:
    """The column, ready for the tokeniser to fold character by character through the table."""
    return _rewritten(column, STAYS_IN_WORDS, fold)


def composed(column: Column) -> Column:
    return _rewritten(column, STAYS_IN_CELLS, compose)


def _rewritten(column: Column, flag: int, rewrite: Callable[[str], str]) -> Column:
    """Rewrite only the rows that need it. Afterwards the table covers every character."""
    found = pa.allocate_buffer(4 * len(column))
    count = _find_lacking(cells_of(column), TABLE, flag, BufferSpan(U32, found))
    if not count:
        return column
    rows = pa.Array.from_buffers(pa.int32(), count, [None, found])
    before = compute("take", column, rows).to_pylist()
    after = list(map(rewrite, before))
    _learn(re.sub(r"[\x00-\x7f]+", "", "".join(before + after)))
    if after == before:
        return column
    is_rewritten = [False] * len(column)
    for row in rows.to_pylist():
        is_rewritten[row] = True
    return compute("replace_with_mask", column, pa.array(is_rewritten), column_of(after))
