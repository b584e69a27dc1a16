"""Reads the object on one line of the input: an example, or an event with its actions and slots."""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.lanes import integers
from pyvw_kernels.lang.outlining import subroutine
from pyvw_kernels.lang.vectors import store
from pyvw_kernels.parsing.characters import word_of
from pyvw_kernels.parsing.json.features import switch_text
from pyvw_kernels.parsing.json.keys import (
    CONTEXT,
    DROP,
    EVENT_ID,
    LABEL_INDEX,
    LABEL_TEXT,
    MULTI,
    OUTCOMES,
    PDF,
    SKIP,
    SLOTS,
    TAG,
    clear_fields,
    field_of,
    note_field,
    place_of,
    read_key,
)
from pyvw_kernels.parsing.json.labels import label_parts, label_place, read_labels
from pyvw_kernels.parsing.json.objects import read_members
from pyvw_kernels.parsing.json.tokens import (
    ARRAY,
    END_ARRAY,
    END_OBJECT,
    OBJECT,
    TRUE,
    UNDERSCORE,
    after_closer,
    enter,
    has_item,
    is_word,
    next_item,
    number_at,
    refuse,
    skip_value,
    skip_word,
)
from pyvw_kernels.records.batch import ACTION, UNLABELLED, Batch
from pyvw_kernels.records.json import (
    BAD_DROP,
    BAD_LABEL_INDEX,
    BANDIT_FORM,
    CCB_FORM,
    CONTINUOUS_FORM,
    MISPLACED_KEY,
    NO_CONTEXT,
    NO_LABEL_INDEX,
    NO_MULTI,
    OTHER_LABEL_TYPE,
    UNEVEN_OUTCOME,
    WRONG_TYPE,
    JsonReader,
)

_SHARED = word_of(b'shared"')


@inline
def read_features(reader: JsonReader, batch: Batch, at: int) -> int:
    """The first step, which also notes where the labels are. Returns the object's end."""
    reader.line_count = reader.is_paused = 0
    store(reader.fields, 0, integers(0))
    add_line(reader, batch)
    if reader.is_dsjson:
        return _read_envelope(reader, batch, at)
    return _read_context(reader, batch, at)


@inline
def add_line(reader: JsonReader, batch: Batch) -> None:
    line = reader.line_count
    example = batch.examples[batch.count + line]
    example.label, example.weight, example.initial = 0, 1, 0
    example.role, example.kind, example.line = UNLABELLED, ACTION, batch.line_count
    example.follows_blank, example.first_segment = line == 0, reader.parser.segment_count
    clear_fields(reader, line)
    reader.line_count += 1


@inline
def _read_envelope(reader: JsonReader, batch: Batch, at: int) -> int:
    """The outer object of --dsjson, whose features are all under `c`."""
    text, at = reader.text, enter(reader, at, OBJECT)
    while has_item(reader, at, END_OBJECT):
        key, (meaning, at) = at, read_key(reader, at)
        if meaning == CONTEXT and not field_of(reader, 0, CONTEXT):
            reader.fields[place_of(0, CONTEXT)] = at
            at = _read_context(reader, batch, at)
        elif meaning in (MULTI, SLOTS):
            at = refuse(reader, NO_CONTEXT, key)
        elif text[key + 1] == UNDERSCORE or meaning >= PDF:
            at = note_field(reader, 0, meaning, key, at)
        else:
            at = skip_value(reader, at)
        at = next_item(reader, at, END_OBJECT)
    return after_closer(reader, at)


@subroutine
def _read_context(reader: JsonReader, batch: Batch, at: int) -> int:
    """Actions are read where they stand, until that has once put them before shared features."""
    parser, defers_actions = reader.parser, reader.defers_actions
    at = read_members(reader, batch, 0, enter(reader, at, OBJECT))
    if reader.is_paused:
        reader.is_paused = 0
        at = next_item(reader, _read_lines(reader, batch, at), END_OBJECT)
        features = parser.feature_count
        at = read_members(reader, batch, 0, at)
        reader.defers_actions = parser.feature_count > features
    elif defers_actions and field_of(reader, 0, MULTI):
        _read_lines(reader, batch, field_of(reader, 0, MULTI))
    elif field_of(reader, 0, MULTI):
        refuse(reader, WRONG_TYPE, field_of(reader, 0, MULTI))
    return reader.last if reader.is_bad else at


@subroutine
def _read_lines(reader: JsonReader, batch: Batch, at: int) -> int:
    at = enter(reader, at, ARRAY)
    while has_item(reader, at, END_ARRAY):
        add_line(reader, batch)
        at = read_members(reader, batch, reader.line_count - 1, enter(reader, at, OBJECT))
        at = next_item(reader, at, END_ARRAY)
    return after_closer(reader, at)


@inline
def is_passed_over(reader: JsonReader) -> bool:
    """A log also holds decisions that are not to be learned from, and records of other kinds."""
    if not reader.is_dsjson:
        return False
    skip = field_of(reader, 0, SKIP)
    if skip and is_word(reader.text, skip, skip_word(reader, skip), TRUE):
        return True
    if not field_of(reader, 0, CONTEXT):
        return field_of(reader, 0, EVENT_ID) > 0 and not label_parts(reader, 0)
    return field_of(reader, 0, MULTI) > 0 and reader.line_count == 1 and not label_parts(reader, 0)


@subroutine
def finish_event(reader: JsonReader, batch: Batch, start: int) -> None:
    """The second step: slots and labels. `start` is where the object starts."""
    head, first_slot = batch.count, reader.line_count
    multi, slots = field_of(reader, 0, MULTI), field_of(reader, 0, SLOTS)
    outcomes = field_of(reader, 0, OUTCOMES)
    if reader.is_dsjson and not field_of(reader, 0, CONTEXT):
        refuse(reader, NO_CONTEXT, start)
    elif multi and not reader.is_multiline:
        refuse(reader, OTHER_LABEL_TYPE, multi)
    elif (slots or outcomes) and reader.form < CCB_FORM:
        refuse(reader, OTHER_LABEL_TYPE, slots or outcomes)
    elif reader.is_multiline and first_slot == 1 and (multi or not field_of(reader, 0, TAG)):
        refuse(reader, NO_MULTI, start)
    if slots:
        _read_lines(reader, batch, slots)
    if outcomes:
        _note_outcomes(reader, outcomes, first_slot)
    if reader.form == CCB_FORM and reader.line_count == first_slot and label_parts(reader, 0):
        add_line(reader, batch)  # a plain bandit's event is one with a single slot
        _move_label(reader, first_slot)
    elif reader.form < CCB_FORM and label_parts(reader, 0):
        _label_chosen_action(reader)
    if field_of(reader, 0, DROP) and reader.form >= BANDIT_FORM and reader.form != CONTINUOUS_FORM:
        _weigh_for_dropping(reader, batch, head)
    if not reader.is_bad:
        switch_text(reader)
        read_labels(reader, batch, first_slot)
        switch_text(reader)


@inline
def _label_chosen_action(reader: JsonReader) -> None:
    at, parts = field_of(reader, 0, LABEL_INDEX), label_parts(reader, 0)
    if at:
        index = number_at(reader, at)
        if 0 <= index < reader.line_count - 1 and index == int(index):
            _move_label(reader, int(index) + 1)
        elif reader.is_multiline:
            refuse(reader, BAD_LABEL_INDEX, at)
    elif reader.is_multiline and not (parts == 1 << LABEL_TEXT and _says_shared(reader)):
        refuse(reader, NO_LABEL_INDEX, label_place(reader, 0, parts))


@inline
def _says_shared(reader: JsonReader) -> bool:
    at = field_of(reader, 0, LABEL_TEXT)
    return is_word(reader.text, at + 1, at + 8, _SHARED)


@subroutine
def _move_label(reader: JsonReader, line: int) -> None:
    """From the event's first line."""
    if label_parts(reader, line):
        refuse(reader, MISPLACED_KEY, label_place(reader, line, label_parts(reader, line)))
    for part in range(TAG):
        reader.fields[place_of(line, part)] = field_of(reader, 0, part)
        reader.fields[place_of(0, part)] = 0


@subroutine
def _note_outcomes(reader: JsonReader, at: int, line: int) -> None:
    """Each is the label of a slot, from this line on."""
    text, at = reader.text, enter(reader, at, ARRAY)
    while has_item(reader, at, END_ARRAY):
        if line == reader.line_count:
            refuse(reader, UNEVEN_OUTCOME, at)
        at = enter(reader, at, OBJECT)
        while has_item(reader, at, END_OBJECT):
            key, (meaning, at) = at, read_key(reader, at)
            if text[key + 1] == UNDERSCORE:
                at = note_field(reader, line, meaning, key, at)
            else:
                at = skip_value(reader, at)
            at = next_item(reader, at, END_OBJECT)
        at, line = next_item(reader, after_closer(reader, at), END_ARRAY), line + 1


@subroutine
def _weigh_for_dropping(reader: JsonReader, batch: Batch, head: int) -> None:
    """An event that outlived the chance `pdrop` also stands for those that did not."""
    at = field_of(reader, 0, DROP)
    chance = number_at(reader, at)
    if not 0 <= chance < 1:
        refuse(reader, BAD_DROP, at)
    for line in range(head, head + reader.line_count):
        batch.examples[line].weight = 1 / (1 - chance)
