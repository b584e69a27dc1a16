"""Walks the object that holds one line's features. Each object or array in it is a namespace."""

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.lang.outlining import subroutine
from pyvw_kernels.parsing.characters import COLON, SPACE
from pyvw_kernels.parsing.json.features import (
    add_element,
    add_number,
    add_string,
    add_words,
    close_segment,
    inherit_namespace,
    name_namespace,
    open_segment,
)
from pyvw_kernels.parsing.json.keys import (
    MULTI,
    SLOTS,
    TEXT,
    field_of,
    meaning_of,
    note_field,
    place_of,
)
from pyvw_kernels.parsing.json.runs import read_run
from pyvw_kernels.parsing.json.tokens import (
    ARRAY,
    END_ARRAY,
    END_OBJECT,
    FALSE,
    NULL,
    OBJECT,
    QUOTES,
    TRUE,
    UNDERSCORE,
    after_colon,
    is_word,
    next_item,
    refuse,
    skip_blanks,
    skip_plain_string,
    skip_word,
)
from pyvw_kernels.parsing.numbers import MISSING, NUMBER, read_double
from pyvw_kernels.records.batch import LARGEST_VALUE, Batch
from pyvw_kernels.records.json import (
    BAD_ELEMENT,
    BAD_SYNTAX,
    MAX_DEPTH,
    MISPLACED_KEY,
    NUMBER_TOO_LARGE,
    TOO_DEEP,
    WRONG_TYPE,
    JsonReader,
)


@subroutine
def read_members(reader: JsonReader, batch: Batch, line: int, at: int) -> int:
    """From a member of the line's own object to that object's end, or to a pause at `_multi`."""
    text, depth, nesting = reader.text, 0, reader.nestings[0]
    open_segment(reader, batch, 0)
    while not reader.is_bad:
        in_array = nesting.index >= 0
        if not in_array:
            at, is_at_end = read_run(reader, batch, nesting.seed, at)
            at = next_item(reader, at, END_OBJECT) if is_at_end else at
        if text[at] == (END_ARRAY if in_array else END_OBJECT):
            close_segment(reader, batch, nesting)
            if depth == 0:
                return at + 1
            at, depth = at + 1, depth - 1
            nesting = reader.nestings[depth]
            open_segment(reader, batch, depth)
            at = next_item(reader, at, END_ARRAY if nesting.index >= 0 else END_OBJECT)
            continue

        key, key_end, is_plain = at, at, False
        if not in_array:
            key_end, is_plain = skip_plain_string(reader, key)
            at = after_colon(reader, key_end)
            if reader.is_bad:
                break
            reader.gap = at > key_end + 1
        if not in_array and text[key + 1] == UNDERSCORE:
            at = _read_reserved(reader, batch, line, depth, key, key_end, at)
            if reader.is_paused:
                close_segment(reader, batch, nesting)
                return at
        elif text[at] == OBJECT or (text[at] == ARRAY and not in_array):
            close_segment(reader, batch, nesting)
            depth += 1
            if depth == MAX_DEPTH:
                return refuse(reader, TOO_DEEP, at)
            if in_array:
                inherit_namespace(reader, depth)
            else:
                name_namespace(reader, depth, key, key_end, is_plain)
            nesting = reader.nestings[depth]
            nesting.index = 0 if text[at] == ARRAY else -1
            open_segment(reader, batch, depth)
            at = skip_blanks(text, at + 1)
            continue
        elif text[at] == QUOTES and not in_array:
            at = add_string(reader, batch, nesting.seed, key, key_end, is_plain, at)
        else:
            at, value = _read_value(reader, batch, at, in_array)
            if value != 0 and in_array:
                add_element(reader, batch, nesting, value)
            elif value != 0:
                add_number(reader, batch, nesting.seed, key, key_end, is_plain, value)
            nesting.index += in_array
        at = next_item(reader, at, END_ARRAY if in_array else END_OBJECT)
    return reader.last


@inline
def _read_value(reader: JsonReader, batch: Batch, at: int, in_array: bool) -> tuple[int, float]:
    """Also returns the value, which is 0 for no feature."""
    text = reader.text
    end = skip_word(reader, at)
    if text[at] < COLON and end > at:
        kind, value = read_double(text, at, end)
        if kind == NUMBER and abs(value) < LARGEST_VALUE:
            return end, f32(value)
    return _read_other_value(reader, batch, at, end, in_array)


@subroutine
def _read_other_value(
    reader: JsonReader, batch: Batch, at: int, end: int, in_array: bool
) -> tuple[int, float]:
    text = reader.text
    is_true = is_word(text, at, end, TRUE)
    if is_word(text, at, end, NULL):
        return end, f32(0)
    if is_true or is_word(text, at, end, FALSE) or text[at] in (QUOTES, ARRAY):
        return refuse(reader, BAD_ELEMENT, at) if in_array else end, f32(is_true)
    kind = read_double(text, at, end)[0] if end > at and text[at] > SPACE else -1
    if kind == MISSING:
        batch.missing_values += 1
        return end, f32(0)
    return refuse(reader, NUMBER_TOO_LARGE if kind == NUMBER else BAD_SYNTAX, at), f32(0)


@subroutine
def _read_reserved(
    reader: JsonReader, batch: Batch, line: int, depth: int, key: int, key_end: int, at: int
) -> int:
    """A key that begins with an underscore is no feature."""
    text = reader.text
    meaning = meaning_of(text, key + 1, key_end - 1)
    if meaning == TEXT and text[at] == QUOTES:
        return add_words(reader, batch, reader.nestings[depth].seed, at)
    if meaning == TEXT and not is_word(text, at, skip_word(reader, at), NULL):
        return refuse(reader, WRONG_TYPE, at)
    if meaning in (MULTI, SLOTS) and (line > 0 or depth > 0):
        return refuse(reader, MISPLACED_KEY, key)
    is_next = meaning == MULTI and text[at] == ARRAY and not reader.defers_actions
    if is_next and not field_of(reader, line, MULTI):
        reader.is_paused, reader.fields[place_of(line, MULTI)] = 1, at
        return at
    return note_field(reader, line, meaning, key, at)
