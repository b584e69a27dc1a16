"""Parses whole lines of vw's text format into a batch."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import (
    BAR,
    CR,
    LF,
    after_byte_order_mark,
    ends_line,
    ends_segment,
    is_blank_line,
    is_blank_or_comment,
)
from pyvw_kernels.parsing.hashing import hash_waiting_names
from pyvw_kernels.parsing.header import read_header
from pyvw_kernels.parsing.marking import mark_lines, pad
from pyvw_kernels.parsing.segments import read_segment
from pyvw_kernels.records.batch import ACTION, SAVE_COMMAND, SKIPPED, UNLABELLED, Batch
from pyvw_kernels.records.parsing import NO_FAULT, Parser

_NAMES_HASHED_TOGETHER = 512  # few enough to stay in the first-level cache


@export
def parse(parser: Parser, text: Span[U8], size: int, batch: Batch) -> None:
    """The text must end with a line end. Stops before a bad line, unless told to skip those."""
    pad(text, size)
    parser.fault = parser.hashed_count = parser.empty_scales = 0
    parser.segment_count = parser.feature_count = parser.value_count = parser.tag_size = 0
    batch.count = batch.line_count = batch.missing_values = 0
    for letter in range(len(batch.namespaces)):
        batch.namespaces[letter] = 0

    start, marked, parser.follows_blank = 0, 0, 1
    while start < size:
        if start == marked:
            marked = mark_lines(parser, text, start, size)
        if parser.fault == NO_FAULT:
            parser.fault_line = batch.line_count
        if _read_line(parser, text, start, batch) != NO_FAULT and not parser.skips_bad_lines:
            break
        while not ends_line(parser.delimiters[parser.mark]):
            parser.mark += 1
        end = parser.marks[parser.mark]
        line_end_size = 1 + ((text[end] == CR) & (text[end + 1] == LF))
        parser.mark += line_end_size
        start = end + line_end_size
        batch.line_count += 1
        if parser.feature_count - parser.hashed_count >= _NAMES_HASHED_TOGETHER:
            hash_waiting_names(parser, text, batch.hashes)
    hash_waiting_names(parser, text, batch.hashes)

    example, segment = batch.examples[batch.count], batch.segments[parser.segment_count]
    example.first_segment, example.first_tag_byte = parser.segment_count, parser.tag_size
    segment.first_feature, segment.first_value = parser.feature_count, parser.value_count


@inline
def _read_line(parser: Parser, text: Span[U8], start: int, batch: Batch) -> int:
    start = after_byte_order_mark(text, start)
    while not ends_segment(parser.delimiters[parser.mark]):
        parser.mark += 1
    end = parser.marks[parser.mark]
    if is_blank_or_comment(text, start, end):
        parser.follows_blank |= is_blank_line(text, start, end)
        return NO_FAULT

    example = batch.examples[batch.count]
    example.label, example.weight, example.initial = 0, 1, 0
    example.role, example.kind, example.line = UNLABELLED, ACTION, batch.line_count
    example.follows_blank, parser.follows_blank = parser.follows_blank, 0
    example.first_segment, example.first_tag_byte = parser.segment_count, parser.tag_size
    features, values, missing = parser.feature_count, parser.value_count, batch.missing_values
    fault = read_header(parser, text, start, end, batch)
    while fault == NO_FAULT and parser.delimiters[parser.mark] == BAR:
        fault = read_segment(parser, text, batch)
    if example.role == SAVE_COMMAND and parser.feature_count > features:
        example.role = UNLABELLED
    if fault != NO_FAULT:
        parser.segment_count, parser.tag_size = example.first_segment, example.first_tag_byte
        parser.feature_count, parser.value_count, batch.missing_values = features, values, missing
        parser.hashed_count, example.role = min(parser.hashed_count, features), SKIPPED
    batch.count += fault == NO_FAULT or parser.skips_bad_lines != 0
    return fault
