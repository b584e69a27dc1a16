"""What follows a bar: `[namespace[:scale]] feature[:value] ...`.

Words are found by stepping through the marks of the delimiters, never byte by byte. `runs` reads
the usual ones.
"""

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.lang.vectors import store
from pyvw_kernels.lang.wide import WIDE, wide_floats, wide_integers
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import (
    COLON,
    DOT,
    MINUS,
    SPACE,
    ZERO,
    ends_word,
    is_blank,
    load_word,
)
from pyvw_kernels.parsing.hashing import hash_name
from pyvw_kernels.parsing.header import fail
from pyvw_kernels.parsing.numbers import MISSING, NUMBER, TEXT, WITH_COMMA, read_number
from pyvw_kernels.parsing.runs import note_names, read_chained_run, read_plain_run, read_valued_run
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
    marks, segment = parser.marks, batch.segments[parser.segment_count]
    segment.first_feature, segment.first_value = parser.feature_count, parser.value_count
    bar = parser.mark
    fault, seed, scale = _read_namespace(parser, text, batch)
    anonymous = 0
    while fault == NO_FAULT and is_blank(parser.delimiters[parser.mark]):
        mark = parser.mark
        start, end, ender = marks[mark] + 1, marks[mark + 1], parser.delimiters[mark + 1]
        if ends_word(ender) and end == start:
            parser.mark += 1
        elif ends_word(ender) and scale != 0:
            read_plain_run(parser, batch, seed)
            if scale != 1:
                _fill_values(parser, batch, parser.feature_count - (parser.mark - mark), f32(1))
                _fill_values(parser, batch, parser.feature_count, scale)
        elif ender == COLON and MINUS <= text[end + 1] <= ZERO + 9:
            _fill_values(parser, batch, parser.feature_count, f32(1))
            read_valued_run(parser, text, batch, seed, scale)
        elif ender == COLON:
            read_chained_run(parser, text, batch, seed)
        if parser.mark == mark:
            parser.mark += 1
            fault, own_hash, value = _read_any_feature(parser, text, batch, start, seed, scale)
            if own_hash < 0:
                own_hash, anonymous = seed + anonymous, anonymous + 1
            _add_hashed(parser, batch, start, own_hash, value)

    if parser.value_count > segment.first_value:
        _fill_values(parser, batch, parser.feature_count, f32(1))
    if parser.feature_count > segment.first_feature:
        parser.segment_count += 1
        note_namespace(batch, segment.namespace, seed)
    else:
        parser.empty_scales += text[marks[bar + 1]] == COLON
    return fault


@inline
def note_namespace(batch: Batch, letter: int, seed: int) -> None:
    seen = batch.namespaces[letter] or seed | NAMESPACE_SEEN
    batch.namespaces[letter] = seen | NAMESPACE_SHARED * (seen & 0xFFFFFFFF != seed)


@inline
def _add_hashed(parser: Parser, batch: Batch, start: int, feature_hash: int, value: float) -> None:
    if value != 0:
        note_names(parser, batch, wide_integers(start), wide_integers(0), feature_hash)
        if value != 1:
            _fill_values(parser, batch, parser.feature_count, f32(1))
            _fill_values(parser, batch, parser.feature_count + 1, value)
        parser.feature_count += 1


@inline
def _fill_values(parser: Parser, batch: Batch, feature: int, value: float) -> None:
    """Give this value to the segment's features before this one that have none."""
    segment = batch.segments[parser.segment_count]
    stop = segment.first_value + feature - segment.first_feature
    for at in range(parser.value_count, stop, WIDE):
        store(batch.values, at, wide_floats(value))
    parser.value_count = stop


@inline
def _read_namespace(parser: Parser, text: Span[U8], batch: Batch) -> tuple[int, int, float]:
    """Returns a fault, the seed of the features' hashes and the scale of their values."""
    start = parser.marks[parser.mark] + 1
    parser.mark += 1
    end = _end_of_word(parser, True)
    batch.segments[parser.segment_count].namespace = text[start] if end > start else SPACE
    if text[end] == 0:
        return fail(parser, NUL_BYTE, end, end + 1), 0, f32(1)
    seed = hash_namespace(parser, text, start, end) if end > start else parser.blank_seed
    if text[end] != COLON:
        return NO_FAULT, seed, f32(1)
    parser.mark += 1
    scale_end = _end_of_word(parser, False)
    kind, scale = read_number(text, end + 1, scale_end)
    if end == start or kind != NUMBER or not abs(scale) < LARGEST_VALUE or text[scale_end] == 0:
        return fail(parser, BAD_NAMESPACE, start, scale_end), 0, f32(1)
    return NO_FAULT, seed, scale


@inline
def hash_namespace(parser: Parser, text: Span[U8], start: int, end: int) -> int:
    """Namespaces recur, so the hash of the last short name is kept for each first byte."""
    last, name = parser.last_namespaces[text[start]], load_word(text, start)
    name = name << 8 * (start + 8 - end) if end - start <= 8 else 0
    if name == 0 or name != last.name:
        last.name, last.seed = name, hash_name(parser, text, start, end, parser.hash_seed)
    return last.seed


@inline
def _end_of_word(parser: Parser, stops_at_colon: bool) -> int:
    """Move the mark past delimiters that are part of the word."""
    while True:
        ender = parser.delimiters[parser.mark]
        if ends_word(ender) or ender == 0 or (stops_at_colon and ender == COLON):
            return parser.marks[parser.mark]
        parser.mark += 1


@routine
def _read_any_feature(
    parser: Parser, text: Span[U8], batch: Batch, start: int, seed: int, scale: float
) -> tuple[int, int, float]:
    """Returns a fault, the hash (-1 for an anonymous feature) and the value (0 for no feature)."""
    end = name_end = value_start = _end_of_word(parser, True)
    if text[name_end] == COLON:
        value_start += 1
        parser.mark += 1
        while is_blank(text[value_start]):  # vw reads `price: 5` as `price:5`
            value_start += 1
            parser.mark += 1
        end = _end_of_word(parser, False)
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
