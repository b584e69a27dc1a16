"""Writes the labels of an event's lines as vw text, for the label type's own reader to check."""

from collections.abc import Callable

from pyvw_kernels.lang.core import constant_span, inline
from pyvw_kernels.lang.lanes import load_integers
from pyvw_kernels.lang.outlining import subroutine
from pyvw_kernels.lang.vectors import lane, lane_bits, store, trailing_zeros
from pyvw_kernels.memory import U8
from pyvw_kernels.parsing.characters import BAR, COLON, COMMA, QUOTE, SPACE, ZERO
from pyvw_kernels.parsing.header import next_word, read_header
from pyvw_kernels.parsing.json.keys import (
    ACTION,
    ACTIONS,
    CHOSEN_ACTION,
    COST,
    INCLUDED,
    INITIAL,
    LABEL,
    LABEL_TEXT,
    LEFT,
    PDF,
    PROBABILITIES,
    PROBABILITY,
    RIGHT,
    SLOT_ID,
    TAG,
    WEIGHT,
    clear_fields,
    field_of,
    note_parts,
    place_of,
)
from pyvw_kernels.parsing.json.tokens import (
    ARRAY,
    END_ARRAY,
    OBJECT,
    QUOTES,
    WIDTH,
    copy_string,
    enter,
    has_item,
    load_bytes,
    next_item,
    number_at,
    refuse,
    skip_blanks,
    skip_word,
)
from pyvw_kernels.readable.digits import put, put_integer
from pyvw_kernels.records.batch import LABELLED, SAVE_COMMAND, Batch
from pyvw_kernels.records.json import (
    CCB_FORM,
    CONTINUOUS_FORM,
    OTHER_LABEL_TYPE,
    PLAIN_FORM,
    SLATES_FORM,
    UNEVEN_OUTCOME,
    WRONG_TYPE,
    JsonReader,
)
from pyvw_kernels.records.parsing import NO_FAULT

_PLAIN_PARTS = 1 << LABEL | 1 << WEIGHT | 1 << INITIAL
_BANDIT_PARTS = 1 << ACTION | 1 << COST | 1 << PROBABILITY
_PDF_PARTS = 1 << LEFT | 1 << RIGHT | 1 << PROBABILITY | 1 << CHOSEN_ACTION


def _writer(words: bytes) -> Callable[[JsonReader], None]:
    padded, length = constant_span(U8, list(words.ljust(WIDTH))), len(words)

    @inline
    def write(reader: JsonReader) -> None:
        store(reader.out, reader.size, load_bytes(padded(), 0))
        reader.size += length

    return write


_put_ccb, _put_slates, _put_continuous = map(_writer, (b"ccb ", b"slates ", b"ca "))
_put_shared, _put_action, _put_slot = map(_writer, (b"shared ", b"action ", b"slot "))
_put_pdf_word, _put_chosen_action = map(_writer, (b" pdf", b" chosen_action"))


@inline
def label_parts(reader: JsonReader, line: int) -> int:
    """A bit for each field of its label that the line has."""
    return lane_bits(load_integers(reader.fields, place_of(line, 0)) != 0) & (1 << TAG) - 1


@inline
def label_place(reader: JsonReader, line: int, parts: int) -> int:
    """Where the first of these parts stands in the JSON."""
    return lane(load_integers(reader.fields, place_of(line, 0)), trailing_zeros(parts))


@inline
def read_labels(reader: JsonReader, batch: Batch, first_slot: int) -> None:
    """Add the event's lines to the batch's count, with their labels and tags."""
    parser = reader.parser
    for line in range(reader.line_count):
        example, start = batch.examples[batch.count], reader.size
        example.first_tag_byte = parser.tag_size
        if reader.form >= CCB_FORM and not field_of(reader, line, LABEL_TEXT):
            _put_slotted_label(reader, line, first_slot)
        elif label_parts(reader, line):
            _put_label(reader, line)
        elif reader.is_multiline and line == 0:
            _put_shared(reader)
        if reader.form == CONTINUOUS_FORM and field_of(reader, line, PDF):
            _put_pdf(reader, start, field_of(reader, line, PDF))
        if reader.size > start:
            _put_byte(reader, SPACE)
        end = reader.size
        _put_byte(reader, BAR)
        if parser.defers_labels:
            bounds = parser.label_bounds[batch.count]
            bounds.start, bounds.end, bounds.header_end, example.role = start, end, end, LABELLED
        elif _read_header(reader, batch, start, end) != NO_FAULT:
            reader.is_bad = 1
        if field_of(reader, line, TAG):
            _read_tag(reader, batch, line)
        batch.count += 1


@subroutine
def _read_header(reader: JsonReader, batch: Batch, start: int, end: int) -> int:
    return read_header(reader.parser, reader.out, start, end, batch)


@inline
def _put_byte(reader: JsonReader, byte: int) -> None:
    reader.size = put(reader.out, reader.size, byte)


@subroutine
def _put_value(reader: JsonReader, at: int, is_one_word: bool) -> int:
    """A number or a string, on one line. Returns its end in the JSON."""
    text, out, start = reader.text, reader.out, reader.size
    if text[at] == QUOTES:
        end, reader.size = copy_string(reader, at, start, is_one_word)
        for place in range(start, reader.size):
            out[place] = max(out[place], SPACE)
        return end
    end = skip_word(reader, at)
    if end == at or text[at] in (OBJECT, ARRAY):
        return refuse(reader, WRONG_TYPE, at)
    for place in range(at, end, WIDTH):
        store(out, start + place - at, load_bytes(text, place))
    reader.size += end - at
    return end


@inline
def _put_field(reader: JsonReader, line: int, field: int, separator: int) -> None:
    if field_of(reader, line, field):
        _put_byte(reader, separator)
        _put_value(reader, field_of(reader, line, field), True)


@subroutine
def _read_tag(reader: JsonReader, batch: Batch, line: int) -> None:
    parser, out, example = reader.parser, reader.out, batch.examples[batch.count]
    start = reader.size
    _put_byte(reader, QUOTE)
    _put_value(reader, field_of(reader, line, TAG), False)
    end = reader.size
    is_bare = parser.segment_count == example.first_segment and reader.line_count == 1
    if is_bare and not label_parts(reader, line) and _has_no_space(reader, start):
        out[end], role = BAR, example.role
        _read_header(reader, batch, start, end)  # which knows the command `save`
        example.role = SAVE_COMMAND if example.role == SAVE_COMMAND else role
    parser.tag_size, reader.size = example.first_tag_byte, put(out, end, BAR)
    for at in range(start + 1, end):
        parser.tag_size = put(batch.tags, parser.tag_size, out[at])


@inline
def _has_no_space(reader: JsonReader, start: int) -> bool:
    return next_word(reader.out, start, reader.size)[1] == reader.size


@subroutine
def _put_label(reader: JsonReader, line: int) -> None:
    parts = label_parts(reader, line)
    foreign = parts & (_BANDIT_PARTS if reader.form == PLAIN_FORM else _PLAIN_PARTS)
    if foreign:
        refuse(reader, OTHER_LABEL_TYPE, label_place(reader, line, foreign))
    elif field_of(reader, line, LABEL_TEXT):
        _put_value(reader, field_of(reader, line, LABEL_TEXT), False)
        _put_field(reader, line, WEIGHT, SPACE)
    elif field_of(reader, line, LABEL):
        _put_field(reader, line, LABEL, SPACE)
        _put_field(reader, line, WEIGHT, SPACE)
        if field_of(reader, line, INITIAL) and not field_of(reader, line, WEIGHT):
            _put_byte(reader, SPACE)
            _put_byte(reader, ZERO + 1)
        _put_field(reader, line, INITIAL, SPACE)
    elif field_of(reader, line, COST):
        if reader.form == CONTINUOUS_FORM:
            _put_continuous(reader)
        if field_of(reader, line, ACTION):
            _put_value(reader, field_of(reader, line, ACTION), True)
        elif reader.is_multiline:  # where the line stands for the action
            reader.size = put_integer(reader.out, reader.size, line)
        _put_field(reader, line, COST, COLON)
        _put_field(reader, line, PROBABILITY, COLON)


@subroutine
def _put_pdf(reader: JsonReader, label: int, at: int) -> None:
    """The logging policy's segments, or its choice. Each is noted as if it were a second line."""
    if reader.size == label:
        _put_continuous(reader)
    at, has_segments = enter(reader, at, ARRAY), False
    while has_item(reader, at, END_ARRAY):
        clear_fields(reader, 1)
        at = next_item(reader, note_parts(reader, 1, at, _PDF_PARTS), END_ARRAY)
        if field_of(reader, 1, CHOSEN_ACTION):
            _put_chosen_action(reader)
            _put_field(reader, 1, CHOSEN_ACTION, SPACE)
        elif not has_segments:
            _put_pdf_word(reader)
            has_segments = True
        _put_field(reader, 1, LEFT, SPACE)
        _put_field(reader, 1, RIGHT, COLON)
        _put_field(reader, 1, PROBABILITY, COLON)


@subroutine
def _put_slotted_label(reader: JsonReader, line: int, first_slot: int) -> None:
    is_slate = reader.form == SLATES_FORM
    if label_parts(reader, line) & _PLAIN_PARTS:
        refuse(reader, OTHER_LABEL_TYPE, label_place(reader, line, label_parts(reader, line)))
    if is_slate:
        _put_slates(reader)
    else:
        _put_ccb(reader)
    if line == 0:
        _put_shared(reader)
        _put_field(reader, line, COST, SPACE)
    elif line < first_slot:
        _put_action(reader)
        _put_field(reader, line, SLOT_ID if is_slate else COST, SPACE)
    else:
        _put_slot(reader)
        if field_of(reader, 0 if is_slate else line, COST):
            _put_outcome(reader, line, 0 if is_slate else field_of(reader, line, COST))
        if field_of(reader, line, INCLUDED) and not is_slate:
            _put_byte(reader, SPACE)
            _put_list(reader, field_of(reader, line, INCLUDED), 0, 0)


@inline
def _put_outcome(reader: JsonReader, line: int, cost: int) -> None:
    actions, probabilities = field_of(reader, line, ACTIONS), field_of(reader, line, PROBABILITIES)
    action = field_of(reader, line, ACTION)
    number = number_at(reader, action) if action else 0.0
    if actions and probabilities:
        _put_list(reader, actions, probabilities, cost)
    elif 1 <= number < 1 << 32:  # a plain bandit's actions count from 1
        reader.size = put_integer(reader.out, reader.size, int(number) - 1)
        _put_field(reader, line, COST, COLON)
        _put_field(reader, line, PROBABILITY, COLON)
    else:
        refuse(reader, UNEVEN_OUTCOME, cost or field_of(reader, 0, COST))


@subroutine
def _put_list(reader: JsonReader, actions: int, probabilities: int, cost: int) -> None:
    """`action[:cost][:probability],action[:probability],...`. One number counts as a list."""
    text, at, other = reader.text, _first_item(reader, actions), _first_item(reader, probabilities)
    has_more, start = has_item(reader, at, END_ARRAY), reader.size
    has_other = probabilities > 0 and has_item(reader, other, END_ARRAY)
    while has_more and (has_other or not probabilities):
        if reader.size > start:
            _put_byte(reader, COMMA)
        at, has_more = _put_item(reader, at, text[actions] == ARRAY)
        if cost:
            _put_byte(reader, COLON)
            _put_value(reader, cost, True)
            cost = 0
        if probabilities:
            _put_byte(reader, COLON)
            other, has_other = _put_item(reader, other, text[probabilities] == ARRAY)
    if has_more or has_other or cost:
        refuse(reader, UNEVEN_OUTCOME, actions)


@inline
def _first_item(reader: JsonReader, at: int) -> int:
    return skip_blanks(reader.text, at + 1) if reader.text[at] == ARRAY else at


@inline
def _put_item(reader: JsonReader, at: int, in_array: bool) -> tuple[int, bool]:
    """Returns the place of the next, and whether there is one."""
    at = _put_value(reader, at, True)
    at = next_item(reader, at, END_ARRAY) if in_array else at
    return at, in_array and has_item(reader, at, END_ARRAY)
