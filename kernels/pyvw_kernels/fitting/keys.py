"""32-bit keys for categories, crosses and n-grams. Saved models depend on every one of them."""

from pyvw_kernels.convert.characters import SPACE, read_character
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import shift_down
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.cells import Cells
from pyvw_kernels.records.fitting import MAX_GRAM, CsrRows, GramSizes

_GOLDEN = -0x61C8864680B583EB  # 2**64 over the golden ratio
_FIRST_UNSPACED = 0x0E00  # Thai; scripts before it part their words with spaces


@inline
def _absorb(state: int, number: int) -> int:
    state = (state ^ number) * _GOLDEN
    return state ^ shift_down(state, 29)


@inline
def _key(state: int) -> int:
    return shift_down(state * _GOLDEN, 32)


@inline
def _text_key(text: Span[U8], start: int, end: int) -> int:
    state = 1
    for at in range(start, end):
        state = _absorb(state, text[at])
    return _key(state)


@export
def categories(cells: Cells, keys: Span[U32]) -> None:
    for row in range(len(keys)):
        keys[row] = _text_key(cells.text, cells.offsets[row], cells.offsets[row + 1])


@export
def crosses(codes: Span[U32], rows: int, terms: Span[U32], keys: Span[U32]) -> None:
    """A key for each row and term. `codes` goes column by column.

    A term is two columns, each followed by how many low bits of its code to drop.
    """
    width = len(terms) // 4
    for term in range(width):
        first, first_shift = terms[4 * term] * rows, terms[4 * term + 1]
        second, second_shift = terms[4 * term + 2] * rows, terms[4 * term + 3]
        seed = _absorb(1, term << 32)
        for row in range(rows):
            pair = (codes[first + row] >> first_shift) << 32 | codes[second + row] >> second_shift
            keys[row * width + term] = _key(_absorb(seed, pair))


@export
def word_grams(tokens: Cells, sizes: GramSizes, out: CsrRows, origins: Span[U32]) -> None:
    """An n-gram's origin is its last token times MAX_GRAM, plus how many come before that.

    `origins` may be empty.
    """
    text, size = tokens.text, 0
    out.starts[0] = 0
    for row in range(len(tokens.offsets) - 1):
        at, end, token, earlier = tokens.offsets[row], tokens.offsets[row + 1], 0, 0
        while at < end:
            start, own = at, size
            while at < end and text[at] != SPACE:
                at += 1
            word = _text_key(text, start, at)
            for others in range(min(token + 1, sizes.longest)):
                shorter = out.ids[earlier + others - 1] if others else 0
                out.ids[size] = _key(_absorb(shorter << 32, word))
                if len(origins):
                    origins[size] = token * MAX_GRAM + others
                size += 1
            at, token, earlier = at + 1, token + 1, own
        out.starts[row + 1] = size


@inline
def _spell(text: Span[U8], at: int, end: int, letters: Span[U32], owners: Span[U32]) -> int:
    """Decode the tokens between spaces, but for those that the tokeniser put into unspaced text."""
    letters[0], owners[0] = SPACE, 0
    count, token = 1, 0
    while at < end:
        letter, at = read_character(text, at)
        if letter >= _FIRST_UNSPACED and count > 2 and letters[count - 1] == SPACE:
            count -= letters[count - 2] >= _FIRST_UNSPACED
        token += letter == SPACE
        letters[count], owners[count] = letter, token
        count += 1
    letters[count], owners[count] = SPACE, token
    return count + 1 if count > 1 else 0


@export
def character_grams(
    tokens: Cells,
    sizes: GramSizes,
    out: CsrRows,
    origins: Span[U32],
    letters: Span[U32],
    owners: Span[U32],
) -> None:
    """An n-gram's origin is the token that it starts in. The last two spans are scratch."""
    size = 0
    out.starts[0] = 0
    for row in range(len(tokens.offsets) - 1):
        count = _spell(tokens.text, tokens.offsets[row], tokens.offsets[row + 1], letters, owners)
        for start in range(count):
            state = 1
            for length in range(1, min(sizes.longest, count - start) + 1):
                state = _absorb(state, letters[start + length - 1])
                if length >= sizes.shortest:
                    out.ids[size] = _key(state)
                    if len(origins):
                        origins[size] = owners[start] * MAX_GRAM
                    size += 1
        out.starts[row + 1] = size
