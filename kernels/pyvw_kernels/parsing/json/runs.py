"""The usual members, read in a loop of their own: a plain key, and a plain string or a number."""

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.lang.vectors import shift_down, store, trailing_zeros
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, COMMA, MINUS, SPACE, ZERO, load_word, word_of
from pyvw_kernels.parsing.json.features import CARET
from pyvw_kernels.parsing.json.tokens import QUOTES, UNDERSCORE, WIDTH, load_bytes
from pyvw_kernels.parsing.numbers import NUMBER, read_double
from pyvw_kernels.records.batch import LARGEST_VALUE, Batch
from pyvw_kernels.records.json import JsonReader

_KEY_END = word_of(b'":')


@inline
def _copy_short(text: Span[U8], start: int, length: int, out: Span[U8], size: int) -> None:
    """A narrow store seldom straddles two cache lines."""
    if length <= 8:
        store(out, size, load_word(text, start))
    else:
        store(out, size, load_bytes(text, start))


@inline
def read_run(reader: JsonReader, batch: Batch, seed: int, at: int) -> tuple[int, bool]:
    """Returns where it stopped, and whether that is at the end of a value, not at a member."""
    parser, chained, text, out = reader.parser, reader.chained, reader.text, reader.out
    count, size, gap, chains = parser.feature_count, reader.size, reader.gap, reader.chains_hashes
    hashed, to_value = parser.hashed_count, parser.value_count - parser.feature_count
    hashes, values, is_at_end, has_values = batch.hashes, batch.values, False, False
    name_starts, name_lengths = parser.name_starts, parser.name_lengths
    while text[at] == QUOTES and text[at + 1] != UNDERSCORE:
        stops = shift_down(load_word(reader.stops, (at + 1) >> 3), (at + 1) & 7)
        key_size = trailing_zeros(stops | 1 << WIDTH)
        start = at + key_size + 3 + gap
        if load_word(text, at + 1 + key_size) & 0xFFFF != _KEY_END or key_size == 0:
            break
        length = trailing_zeros(shift_down(stops, start - at) | 1 << WIDTH)
        if length == WIDTH or text[start - 1] != (SPACE if gap else COLON):
            break
        end, name_end, value = start + 1 + length, size + key_size, 1.0
        _copy_short(text, at + 1, key_size, out, size)
        if text[start] == QUOTES and text[end] == QUOTES and length > 0:
            if chains:
                out[name_end] = CARET
            _copy_short(text, start + 1, length, out, name_end + chains)
            end, name_end = end + 1, name_end + chains + length
        elif MINUS <= text[start] <= ZERO + 9:
            kind, value = read_double(text, start, end)
            if kind != NUMBER or not abs(value) < LARGEST_VALUE:
                break
            has_values, length = has_values | (value != 1), 0
        else:
            break
        hashes[count], values[count + to_value] = seed, value
        name_starts[count - hashed] = size
        name_lengths[count - hashed] = key_size if chains else name_end - size
        if chains:
            chained.name_starts[count - hashed] = size + key_size + 1
            chained.name_lengths[count - hashed] = length
        if f32(value) != 0:
            out[name_end], size, count = SPACE, name_end + 1, count + 1
        if (
            text[end] != COMMA
            or text[end + gap] != (SPACE if gap else COMMA)
            or text[end + 1 + gap] <= SPACE
        ):
            at, is_at_end = end, True
            break
        at = end + 1 + gap
    parser.feature_count, parser.value_count, reader.size = count, count + to_value, size
    reader.has_values |= has_values
    return at, is_at_end
