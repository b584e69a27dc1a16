"""Adds features and namespaces to the batch. A name goes into the vw text, to be hashed later."""

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.lang.outlining import subroutine
from pyvw_kernels.lang.vectors import store
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COLON, SPACE, is_blank
from pyvw_kernels.parsing.hashing import hash_name, hash_waiting_names
from pyvw_kernels.parsing.json.tokens import (
    ARRAY,
    END_ARRAY,
    UNDERSCORE,
    copy_string,
    is_delimiter,
    load_bytes,
)
from pyvw_kernels.parsing.segments import hash_namespace, note_namespace
from pyvw_kernels.readable.digits import put, put_integer
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.json import MAX_TITLE, JsonReader, Nesting

CARET = ord("^")


@inline
def keeps_names(reader: JsonReader) -> bool:
    return len(reader.parser.word_starts) > 0


@inline
def name_namespace(reader: JsonReader, depth: int, key: int, key_end: int, is_plain: bool) -> None:
    """`key` and `key_end` enclose a string, with its quotes."""
    nesting = reader.nestings[depth]
    if is_plain and not keeps_names(reader):
        nesting.letter = reader.text[key + 1]
        nesting.seed = hash_namespace(reader.parser, reader.text, key + 1, key_end - 1)
    else:
        _name_any_namespace(reader, depth, key)


@subroutine
def _name_any_namespace(reader: JsonReader, depth: int, key: int) -> None:
    nesting, out, start = reader.nestings[depth], reader.out, reader.size
    end = copy_string(reader, key, start, False)[1]
    nesting.letter = out[start] if end > start else 0
    nesting.seed = hash_name(reader.parser, out, start, end, reader.parser.hash_seed)
    nesting.title_size = min(end - start, MAX_TITLE)
    _make_one_word(out, start, end)
    for at in range(nesting.title_size):
        reader.titles[depth * MAX_TITLE + at] = out[start + at]


@inline
def inherit_namespace(reader: JsonReader, depth: int) -> None:
    """An object in an array goes by the array's name."""
    reader.nestings[depth] = reader.nestings[depth - 1]
    for at in range(reader.nestings[depth].title_size if keeps_names(reader) else 0):
        reader.titles[depth * MAX_TITLE + at] = reader.titles[(depth - 1) * MAX_TITLE + at]


@inline
def open_segment(reader: JsonReader, batch: Batch, depth: int) -> None:
    parser = reader.parser
    segment = batch.segments[parser.segment_count]
    segment.first_feature, segment.first_value = parser.feature_count, parser.value_count
    reader.segment_start, reader.has_values = reader.size, 0
    if keeps_names(reader):
        size = put(reader.out, reader.size, BAR)
        for at in range(reader.nestings[depth].title_size):
            size = put(reader.out, size, reader.titles[depth * MAX_TITLE + at])
        reader.size = put(reader.out, size, SPACE)


@inline
def close_segment(reader: JsonReader, batch: Batch, nesting: Nesting) -> None:
    parser = reader.parser
    segment = batch.segments[parser.segment_count]
    if parser.feature_count == segment.first_feature:
        reader.size = reader.segment_start
        return
    segment.namespace = nesting.letter
    parser.segment_count += 1
    parser.value_count = parser.value_count if reader.has_values else segment.first_value
    note_namespace(batch, nesting.letter, nesting.seed)


@inline
def _add(reader: JsonReader, batch: Batch, seed: int, start: int, length: int, end: int) -> None:
    """A feature whose value is in place. With a length of 0, the seed is its hash."""
    parser = reader.parser
    waiting = parser.feature_count - parser.hashed_count
    parser.name_starts[waiting], parser.name_lengths[waiting] = start, length
    if reader.chains_hashes:
        reader.chained.name_starts[waiting] = reader.chained.name_lengths[waiting] = 0
    batch.hashes[parser.feature_count] = seed
    parser.feature_count += 1
    parser.value_count += 1
    reader.size = put(reader.out, end, SPACE)


@inline
def _set_value(reader: JsonReader, batch: Batch, value: float) -> None:
    batch.values[reader.parser.value_count] = value
    reader.has_values |= value != 1


@subroutine
def _add_any(reader: JsonReader, batch: Batch, seed: int, start: int, end: int) -> None:
    """A name that may be empty, or hold what would end a word of the vw text."""
    own = hash_name(reader.parser, reader.out, start, end, seed)
    _make_one_word(reader.out, start, end)
    _add(reader, batch, own, start, 0, end)


@subroutine
def _make_one_word(out: Span[U8], start: int, end: int) -> None:
    for at in range(start, end):
        if out[at] < SPACE or is_delimiter(out[at]):
            out[at] = UNDERSCORE


@inline
def _copy_key(reader: JsonReader, key: int, key_end: int, is_plain: bool) -> int:
    if not is_plain:
        return copy_string(reader, key, reader.size, False)[1]
    store(reader.out, reader.size, load_bytes(reader.text, key + 1))
    return reader.size + key_end - key - 2


@inline
def add_number(
    reader: JsonReader, batch: Batch, seed: int, key: int, key_end: int, is_plain: bool, x: float
) -> None:
    start, end = reader.size, _copy_key(reader, key, key_end, is_plain)
    _set_value(reader, batch, x)
    if is_plain:
        _add(reader, batch, seed, start, end - start, end)
    else:
        _add_any(reader, batch, seed, start, end)


@inline
def add_string(
    reader: JsonReader, batch: Batch, seed: int, key: int, key_end: int, is_plain: bool, at: int
) -> int:
    """Its name joins the key and the string. With --chain_hash, the key seeds the hash instead."""
    parser, start, middle = reader.parser, reader.size, _copy_key(reader, key, key_end, is_plain)
    value = put(reader.out, middle, CARET) if reader.chains_hashes else middle
    after, end = copy_string(reader, at, value, True)
    batch.values[parser.value_count] = 1
    if not (is_plain and 0 < end - value == after - at - 2):  # an escape would have shrunk it
        _add_any_string(reader, batch, seed, middle, end)
    elif reader.chains_hashes:
        waiting, chained = parser.feature_count - parser.hashed_count, reader.chained
        _add(reader, batch, seed, start, middle - start, end)
        chained.name_starts[waiting], chained.name_lengths[waiting] = value, end - value
    else:
        _add(reader, batch, seed, start, end - start, end)
    return after


@subroutine
def _add_any_string(reader: JsonReader, batch: Batch, seed: int, key_end: int, end: int) -> None:
    parser, start = reader.parser, reader.size
    if reader.chains_hashes:
        seed = hash_name(parser, reader.out, start, key_end, seed)
        _make_one_word(reader.out, start, key_end)
    _add_any(reader, batch, seed, key_end + 1 if reader.chains_hashes else start, end)
    parser.name_starts[parser.feature_count - 1 - parser.hashed_count] = start


@inline
def add_element(reader: JsonReader, batch: Batch, array: Nesting, value: float) -> None:
    out, end = reader.out, reader.size
    if keeps_names(reader):
        end = put(out, put_integer(out, put(out, end, ARRAY), array.index), END_ARRAY)
    _set_value(reader, batch, value)
    _add(reader, batch, array.seed + array.index, reader.size, 0, end)


@subroutine
def add_words(reader: JsonReader, batch: Batch, seed: int, at: int) -> int:
    """`_text`: a feature for each word."""
    out, start = reader.out, reader.size
    after, end = copy_string(reader, at, start, False)
    out[end], is_plain = SPACE, True
    for place in range(start, end + 1):
        byte = out[place]
        if is_blank(byte):
            if place > start:
                _set_value(reader, batch, f32(1))
                if is_plain:
                    _add(reader, batch, seed, start, place - start, place)
                else:
                    _add_any(reader, batch, seed, start, place)
            start, is_plain = place + 1, True
        elif byte in (COLON, BAR):
            out[place] = UNDERSCORE
        is_plain &= byte >= SPACE or is_blank(byte)
    return after


@inline
def hash_waiting(reader: JsonReader, batch: Batch) -> None:
    parser, chained = reader.parser, reader.chained
    chained.hashed_count, chained.feature_count = parser.hashed_count, parser.feature_count
    hash_waiting_names(parser, reader.out, batch.hashes)
    if reader.chains_hashes:
        hash_waiting_names(chained, reader.out, batch.hashes)
    if not keeps_names(reader):
        reader.size = len(reader.out) // 2


@inline
def switch_text(reader: JsonReader) -> None:
    """Between names and labels. Names that nobody reads later reuse a place that stays cached."""
    if not keeps_names(reader):
        reader.size, reader.other_size = reader.other_size, reader.size
