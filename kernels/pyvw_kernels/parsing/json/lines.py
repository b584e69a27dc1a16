"""Parses whole lines of JSON into a batch."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import CR, HASH, LF, SPACE, after_byte_order_mark, ends_line
from pyvw_kernels.parsing.hashing import hash_name
from pyvw_kernels.parsing.json.events import add_line, finish_event, is_passed_over, read_features
from pyvw_kernels.parsing.json.features import hash_waiting, switch_text
from pyvw_kernels.parsing.json.tokens import (
    OBJECT,
    first_of,
    load_bytes,
    mark_stops,
    refuse,
    skip_blanks,
)
from pyvw_kernels.readable.digits import put
from pyvw_kernels.records.batch import SKIPPED, Batch
from pyvw_kernels.records.json import NOT_AN_OBJECT, TEXT_AFTER_OBJECT, JsonReader
from pyvw_kernels.records.parsing import NO_FAULT

_NAMES_HASHED_TOGETHER = 256


@export
def parse(reader: JsonReader, size: int, batch: Batch) -> None:
    """The text must end with a line end. Stops before a bad line, unless told to skip those."""
    parser, text, unnamed = reader.parser, reader.text, reader.nestings[0]
    parser.fault = parser.hashed_count = reader.defers_actions = 0
    parser.segment_count = parser.feature_count = parser.value_count = parser.tag_size = 0
    batch.count = batch.line_count = batch.missing_values = 0
    for letter in range(len(batch.namespaces)):
        batch.namespaces[letter] = 0
    reader.last, reader.size = size - 1, put(reader.out, 0, SPACE)
    mark_stops(text, size, reader.stops)
    unnamed.letter, unnamed.index = SPACE, -1
    unnamed.seed = hash_name(parser, reader.out, 0, 1, parser.hash_seed)

    reader.other_size = len(reader.out) // 2
    switch_text(reader)

    at = 0
    while at < size:
        if parser.fault == NO_FAULT:
            parser.fault_line = batch.line_count
        at = _end_of_line(text, _read_line(reader, batch, at))
        if reader.is_bad and not parser.skips_bad_lines:
            break
        at += 1 + (text[at] == CR and text[at + 1] == LF)
        batch.line_count += 1
        if parser.feature_count - parser.hashed_count >= _NAMES_HASHED_TOGETHER:
            hash_waiting(reader, batch)
    hash_waiting(reader, batch)
    switch_text(reader)
    reader.size = put(reader.out, reader.size, LF)

    example, segment = batch.examples[batch.count], batch.segments[parser.segment_count]
    example.first_segment, example.first_tag_byte = parser.segment_count, parser.tag_size
    example.follows_blank = 1
    segment.first_feature, segment.first_value = parser.feature_count, parser.value_count


@inline
def _end_of_line(text: Span[U8], at: int) -> int:
    while not ends_line(text[at]):
        at += first_of(ends_line(load_bytes(text, at)))
    return at


@inline
def _read_line(reader: JsonReader, batch: Batch, start: int) -> int:
    """Returns a place in the line."""
    parser, text, reader.is_bad = reader.parser, reader.text, 0
    start = skip_blanks(text, after_byte_order_mark(text, start))
    if ends_line(text[start]) or text[start] == HASH:
        return start
    head, size, missing = batch.count, reader.size, batch.missing_values
    segments, tags = parser.segment_count, parser.tag_size
    features, values = parser.feature_count, parser.value_count
    if text[start] != OBJECT:
        refuse(reader, NOT_AN_OBJECT, start)
    while True:
        defers_actions = reader.defers_actions
        end = skip_blanks(text, read_features(reader, batch, start))
        if not ends_line(text[end]):
            refuse(reader, TEXT_AFTER_OBJECT, end)
        is_in_order = defers_actions == reader.defers_actions
        if is_in_order and not reader.is_bad and not is_passed_over(reader):
            finish_event(reader, batch, start)
            if not reader.is_bad:
                return end
        batch.count, batch.missing_values = head, missing
        parser.segment_count, parser.tag_size = segments, tags
        parser.feature_count, parser.value_count = features, values
        if is_in_order or reader.is_bad:
            break
        reader.size = size
    if reader.is_bad and parser.skips_bad_lines:
        reader.line_count = 0
        add_line(reader, batch)
        batch.examples[head].role, batch.examples[head].first_tag_byte = SKIPPED, tags
        batch.count += 1
    return start
