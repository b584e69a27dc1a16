"""What follows a bar: `[namespace[:scale]] feature[:value] ...`.

Words are found by stepping through the marks of the delimiters, never byte by byte. A feature's
name is only noted here, and hashed later with its neighbours.
"""

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import (
    COLON,
    DOT,
    MINUS,
    SPACE,
    ends_word,
    is_blank,
)
from pyvw_kernels.parsing.hashing import hash_name
from pyvw_kernels.parsing.header import fail
from pyvw_kernels.parsing.numbers import MISSING, NUMBER, TEXT, WITH_COMMA, read_number
from pyvw_kernels.records.batch import LARGEST_VALUE, NAMESPACE_SEEN, NAMESPACE_SHARED, Batch
from pyvw_kernels.records.parsing import (
    BAD_NAMESPACE,
    DECIMAL_COMMA,
    NO_FAULT,
    NUL_BYTE,
    VALUE_TOO_LARGE,
    Parser,
)


@inline
def read_segment(parser: Parser, text: Span[U8], batch: Batch) -> int:
    """Read from the bar at the parser's mark to the next bar or the line's end."""
    marks, hashes = parser.marks, batch.hashes
    name_starts, name_lengths, hashed = parser.name_starts, parser.name_lengths, parser.hashed_count
    segment = batch.segments[parser.segment_count]
    segment.first_feature, segment.first_value = parser.feature_count, parser.value_count
    fault, seed, scale = _read_namespace(parser, text, batch)
    mark, count, anonymous = parser.mark, parser.feature_count, 0
    start = marks[mark] + 1
    while fault == NO_FAULT and is_blank(text[start - 1]):
        mark += 1
        end = marks[mark]
        while (text[end] == SPACE) & (end > start) & (scale == 1):  # a run of plain words
            name_starts[count - hashed], name_lengths[count - hashed] = start, end - start
            hashes[count] = seed
            count += 1
            mark += 1
            start, end = end + 1, marks[mark]

        name, length, start_hash, value = start, end - start, seed, scale
        is_usual, has_colon = ends_word(text[end]), text[end] == COLON
        if has_colon and length > 0 and ends_word(text[marks[mark + 1]]):
            kind, number = read_number(text, end + 1, marks[mark + 1])
            if kind == NUMBER and abs(number * scale) < LARGEST_VALUE:
                is_usual, value = True, number * scale
                mark += 1
        if not is_usual:
            parser.mark = mark
            fault, start_hash, value = _read_any_feature(parser, text, batch, start, seed, scale)
            mark, length = parser.mark, 0
            if start_hash < 0:
                start_hash = seed + anonymous
                anonymous += 1
        if marks[mark] > start and value != 0:
            name_starts[count - hashed], name_lengths[count - hashed] = name, length
            hashes[count] = start_hash
            if (has_colon and is_usual) or value != 1:  # the text decides sooner than the value
                _fill_with_ones(parser, batch, count)
                batch.values[parser.value_count] = value
                parser.value_count += 1
            count += 1
        start = marks[mark] + 1

    parser.mark, parser.feature_count = mark, count
    if parser.value_count > segment.first_value:
        _fill_with_ones(parser, batch, count)
    if count > segment.first_feature:
        parser.segment_count += 1
        seen = batch.namespaces[segment.namespace] or seed | NAMESPACE_SEEN
        batch.namespaces[segment.namespace] = seen | NAMESPACE_SHARED * (seen & 0xFFFFFFFF != seed)
    return fault


@inline
def _fill_with_ones(parser: Parser, batch: Batch, feature: int) -> None:
    """Give the segment's features before this one a value, now that the segment needs them."""
    segment = batch.segments[parser.segment_count]
    while parser.value_count < segment.first_value + feature - segment.first_feature:
        batch.values[parser.value_count] = 1
        parser.value_count += 1


@inline
def _read_namespace(parser: Parser, text: Span[U8], batch: Batch) -> tuple[int, int, float]:
    """Gives a fault, the seed of the features' hashes and the scale of their values."""
    start = parser.marks[parser.mark] + 1
    parser.mark += 1
    end = _end_of_word(parser, text, True)
    batch.segments[parser.segment_count].namespace = text[start] if end > start else SPACE
    if text[end] == 0:
        return fail(parser, NUL_BYTE, end, end + 1), 0, f32(1)
    seed = (
        hash_name(parser, text, start, end, parser.hash_seed) if end > start else parser.blank_seed
    )
    if text[end] != COLON:
        return NO_FAULT, seed, f32(1)
    parser.mark += 1
    scale_end = _end_of_word(parser, text, False)
    kind, scale = read_number(text, end + 1, scale_end)
    if end == start or kind != NUMBER or not abs(scale) < LARGEST_VALUE or text[scale_end] == 0:
        return fail(parser, BAD_NAMESPACE, start, scale_end), 0, f32(1)
    return NO_FAULT, seed, scale


@inline
def _end_of_word(parser: Parser, text: Span[U8], stops_at_colon: bool) -> int:
    """Move the mark past delimiters that are part of the word."""
    while True:
        end = parser.marks[parser.mark]
        if ends_word(text[end]) or text[end] == 0 or (stops_at_colon and text[end] == COLON):
            return end
        parser.mark += 1


@routine
def _read_any_feature(
    parser: Parser, text: Span[U8], batch: Batch, start: int, seed: int, scale: float
) -> tuple[int, int, float]:
    """Gives a fault, the hash (-1 for an anonymous feature) and the value (0 for no feature)."""
    end = name_end = value_start = _end_of_word(parser, text, True)
    if text[name_end] == COLON:
        value_start += 1
        parser.mark += 1
        while is_blank(text[value_start]):  # vw reads `price: 5` as `price:5`
            value_start += 1
            parser.mark += 1
        end = _end_of_word(parser, text, False)
    if text[end] == 0:
        return fail(parser, NUL_BYTE, end, end + 1), 0, f32(0)
    name_hash = hash_name(parser, text, start, name_end, seed)
    own_hash = name_hash if name_end > start else -1
    if end == name_end:
        return NO_FAULT, own_hash, scale
    if end == value_start:  # a colon and nothing after it
        return NO_FAULT, own_hash, f32(end == name_end + 1)
    kind, value = read_number(text, value_start, end)
    if kind == TEXT and (
        end > value_start + 1 or (text[end - 1] != MINUS and text[end - 1] != DOT)
    ):
        return NO_FAULT, hash_name(parser, text, value_start, end, name_hash), f32(1)
    if kind == WITH_COMMA:
        return fail(parser, DECIMAL_COMMA, start, end), 0, f32(0)
    if not abs(value * scale) < LARGEST_VALUE:
        return fail(parser, VALUE_TOO_LARGE, start, end), 0, f32(0)
    batch.missing_values += kind == MISSING
    return NO_FAULT, own_hash, value * scale
