"""Reads the labels that the parser left as text."""

import math

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR
from pyvw_kernels.parsing.header import finite, next_word
from pyvw_kernels.records.batch import LABELLED, SKIPPED, UNLABELLED, Batch, Example
from pyvw_kernels.records.classes import UNKNOWN_CLASS, LabelReader
from pyvw_kernels.records.parsing import (
    BAD_WEIGHT,
    NO_BAR,
    NO_FAULT,
    TOO_MANY_LABEL_WORDS,
    UNKNOWN_NAME,
    Parser,
)

Fault = tuple[int, int, int]  # its kind, and where its text starts and ends


@export
def index_names(reader: LabelReader) -> None:
    starts = reader.name_starts
    for place in range(len(starts) - 1):
        reader.buckets[_bucket(reader, reader.names, starts[place], starts[place + 1])] = place + 1


@inline
def _bucket(reader: LabelReader, text: Span[U8], start: int, end: int) -> int:
    """The bucket that holds this very name, or else the empty one where it would go."""
    bucket, names, starts = 0, reader.names, reader.name_starts
    for at in range(start, end):
        bucket = (bucket + text[at]) * 0x2545F4914F6CDD1D
    bucket >>= 32
    while True:
        bucket = (bucket + 1) & (len(reader.buckets) - 1)
        place = reader.buckets[bucket]
        if place == 0:
            return bucket
        at, other = start, starts[place - 1]
        if starts[place] - other == end - start:
            while at < end and text[at] == names[other]:
                at, other = at + 1, other + 1
            if at == end:
                return bucket


@export
def read_labels(reader: LabelReader, parser: Parser, text: Span[U8], batch: Batch) -> None:
    """As the parser does, this ends the batch before a bad line, unless told to skip those."""
    for index in range(batch.count):
        example = batch.examples[index]
        if example.role != LABELLED:
            continue
        bounds = parser.label_bounds[index]
        example.role = UNLABELLED
        fault, start, end = _read_name(reader, text, bounds.start, bounds.end, example)
        has_bar = text[bounds.header_end] == BAR
        if not has_bar and example.label == UNKNOWN_CLASS:
            fault = NO_BAR
        if fault == NO_FAULT:
            continue
        if parser.fault == NO_FAULT or example.line < parser.fault_line:
            parser.fault, parser.fault_line = fault if has_bar else NO_BAR, example.line
            parser.fault_start, parser.fault_end = start, end
        if not parser.skips_bad_lines:
            batch.count = index
            return
        example.role = SKIPPED


@inline
def _read_name(
    reader: LabelReader, text: Span[U8], start: int, limit: int, example: Example
) -> Fault:
    """`name [weight]`."""
    name, name_end = next_word(text, start, limit)
    if name == limit:
        return NO_FAULT, name, name_end
    place = reader.buckets[_bucket(reader, text, name, name_end)]
    example.label = place - 1 + reader.first_class if place else UNKNOWN_CLASS
    example.role = LABELLED
    if not place and reader.refuses_unknown:
        return UNKNOWN_NAME, name, name_end
    word, end = next_word(text, name_end, limit)
    if word < limit:
        example.weight = finite(text, word, end)
        if math.isnan(example.weight) or example.weight < 0:
            return BAD_WEIGHT, word, end
        word, end = next_word(text, end, limit)
        if word < limit:
            return TOO_MANY_LABEL_WORDS, word, end
    return NO_FAULT, name, name_end
