"""Reads `ca [ACTION:COST:DENSITY] [pdf LEFT:RIGHT:DENSITY ...] [chosen_action ACTION]`."""

import math

from pyvw_kernels.labels.label_words import Fault, is_word, next_byte, number_in, touching_label
from pyvw_kernels.labels.reading import add_cost, line_reader
from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, load_word, word_of
from pyvw_kernels.parsing.header import next_word
from pyvw_kernels.records.batch import LABELLED, LARGEST_VALUE, Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.continuous import (
    BAD_CA_OUTCOME,
    BAD_CHOSEN_ACTION,
    BAD_DENSITY,
    BAD_PDF,
    BAD_SEGMENT,
    CHOSEN_ACTION,
    FIRST_SEGMENT,
    MAX_SEGMENTS,
    NO_CA,
    OUTCOME,
)
from pyvw_kernels.records.parsing import NO_FAULT

_CA, _PDF = word_of(b"ca"), word_of(b"pdf")
_CHOSEN_START, _CHOSEN_END = word_of(b"chosen_a"), word_of(b"n_action")
_MASS_TOLERANCE = 1e-4


@inline
def _is_chosen_action(text: Span[U8], start: int, end: int) -> bool:
    if end - start != 13:
        return False
    return load_word(text, start) == _CHOSEN_START and load_word(text, end - 8) == _CHOSEN_END


@routine
def _read_triple(text: Span[U8], start: int, end: int) -> tuple[float, float, float]:
    first = next_byte(text, start, end, COLON)
    second = next_byte(text, min(first + 1, end), end, COLON)
    middle, last = number_in(text, first + 1, second), number_in(text, second + 1, end)
    return number_in(text, start, first), middle, last


@routine
def _read_pdf(text: Span[U8], start: int, limit: int, batch: Batch, index: int) -> Fault:
    """Without a fault, also returns where the segments end."""
    mass, stop = f32(0), start
    word, end = next_word(text, start, limit)
    while word < limit and not _is_chosen_action(text, word, end):
        left, right, height = _read_triple(text, word, end)
        if not (left <= right and height >= 0):
            return BAD_SEGMENT, word, end
        add_cost(batch, index, left, right, height)
        mass, stop = mass + (right - left) * height, end
        word, end = next_word(text, end, limit)
    count = batch.examples[index + 1].first_cost - batch.examples[index].first_cost - FIRST_SEGMENT
    is_density = abs(mass - 1) <= _MASS_TOLERANCE and count <= MAX_SEGMENTS
    return NO_FAULT if is_density else BAD_PDF, start - 3, stop


@inline
def _read_label(
    _reader: LabelReader, text: Span[U8], start: int, limit: int, batch: Batch, index: int
) -> Fault:
    example, nan = batch.examples[index], f32(math.nan)
    word, end = next_word(text, start, limit)
    if word == limit:
        return touching_label(text, limit)
    if not is_word(text, word, end, _CA):
        return NO_CA, word, end
    add_cost(batch, index, nan, nan, f32(0))
    add_cost(batch, index, nan, nan, f32(0))
    own = batch.costs[example.first_cost + OUTCOME]
    chosen = batch.costs[example.first_cost + CHOSEN_ACTION]
    word, end = next_word(text, end, limit)
    has_pdf, first = False, word
    while word < limit:
        if is_word(text, word, end, _PDF) and not has_pdf:
            has_pdf, (fault, word, end) = True, _read_pdf(text, end, limit, batch, index)
            if fault != NO_FAULT:
                return fault, word, end
        elif _is_chosen_action(text, word, end):
            number, end = next_word(text, end, limit)
            chosen.label = number_in(text, number, end)
            if math.isnan(chosen.label):
                return BAD_CHOSEN_ACTION, word, end
        else:
            own.label, own.cost, own.probability = _read_triple(text, word, end)
            if word > first or math.isnan(own.label + own.cost):
                return BAD_CA_OUTCOME, word, end
            if not max(abs(own.cost), f32(1)) < own.probability * LARGEST_VALUE:
                return BAD_DENSITY, word, end
            example.role = LABELLED
        word, end = next_word(text, end, limit)
    example.label = 0
    return (NO_FAULT, start, limit) if example.role == LABELLED else touching_label(text, limit)


read_labels = export(line_reader(_read_label))
