"""The keys that mean something to vw, and notes of where their values stand."""

import itertools

from pyvw_kernels.lang.core import constant_span, inline
from pyvw_kernels.lang.lanes import LANES, integers
from pyvw_kernels.lang.outlining import subroutine
from pyvw_kernels.lang.vectors import shift_down, store
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import load_word, word_of
from pyvw_kernels.parsing.json.tokens import (
    END_OBJECT,
    NULL,
    OBJECT,
    QUOTES,
    WIDTH,
    after_closer,
    after_colon,
    enter,
    first_of,
    has_item,
    is_word,
    load_bytes,
    next_item,
    refuse,
    skip_plain_string,
    skip_value,
)
from pyvw_kernels.records.json import FIELDS, MISPLACED_KEY, UNKNOWN_KEY, JsonReader

# A line's fields. Those before TAG make its label.
LABEL, WEIGHT, INITIAL, ACTION, COST, PROBABILITY, LABEL_TEXT, TAG = range(8)
INCLUDED, ACTIONS, PROBABILITIES, SLOT_ID, LEFT, RIGHT, CHOSEN_ACTION, PDF = range(8, FIELDS)
# An event's.
MULTI, SLOTS, OUTCOMES, CONTEXT, LABEL_INDEX, DROP, SKIP, EVENT_ID = range(FIELDS, FIELDS + 8)
# Keys that are no field.
TEXT, ANY_LABEL, REFUSED, IGNORED = range(2 * FIELDS, 2 * FIELDS + 4)

_LABEL_PARTS = {
    b"label": LABEL,
    b"weight": WEIGHT,
    b"initial": INITIAL,
    b"action": ACTION,
    b"cost": COST,
    b"probability": PROBABILITY,
    b"pdf_value": PROBABILITY,
}
_IN_ANY_CASE = _LABEL_PARTS | {b"_label_" + name: part for name, part in _LABEL_PARTS.items()}
_IN_ANY_CASE |= {b"_label": ANY_LABEL, b"_label_ca": ANY_LABEL, b"_labelindex": LABEL_INDEX}
_IN_ANY_CASE |= {b"_tag": TAG, b"_inc": INCLUDED, b"__aid": REFUSED}
_IN_ANY_CASE |= {b"left": LEFT, b"right": RIGHT, b"chosen_action": CHOSEN_ACTION}
_KEYS = _IN_ANY_CASE | {
    b"_text": TEXT,
    b"_multi": MULTI,
    b"_slots": SLOTS,
    b"_outcomes": OUTCOMES,
    b"_a": ACTIONS,
    b"_p": PROBABILITIES,
    b"_slot_id": SLOT_ID,
    b"_skipLearn": SKIP,
    b"c": CONTEXT,
    b"pdrop": DROP,
    b"pdf": PDF,
    b"EventId": EVENT_ID,
}
_LABEL_PREFIX, _CASE_BITS, _BUCKET_BITS = word_of(b"_label"), word_of(b" " * 8), 7


def _buckets(multiplier: int) -> dict[int, bytes]:
    """By a key's last eight bytes and its length, as `meaning_of` finds them."""
    words = {key: (word_of(key[-8:].rjust(8)) | _CASE_BITS) + len(key) for key in _KEYS}
    return {word * multiplier % 2**64 >> 64 - _BUCKET_BITS: key for key, word in words.items()}


_candidates = (0x2545F4914F6CDD1D * odd % 2**63 for odd in itertools.count(1, 2))
_MULTIPLIER = next(number for number in _candidates if len(_buckets(number)) == len(_KEYS))
_TABLE = list(map(_buckets(_MULTIPLIER).get, range(1 << _BUCKET_BITS), itertools.repeat(b"")))
_meanings = constant_span(U8, [_KEYS.get(key, IGNORED) for key in _TABLE])
_case_bits = constant_span(U8, [0x20 * (key in _IN_ANY_CASE) for key in _TABLE])
_spellings = constant_span(
    U8, [byte | 0x20 * (key in _IN_ANY_CASE) for key in _TABLE for byte in key.ljust(WIDTH, b"\0")]
)
_lengths = constant_span(U8, list(map(len, _TABLE)))


@inline
def meaning_of(text: Span[U8], start: int, end: int) -> int:
    length = end - start
    if length <= 0:
        return IGNORED
    word = load_word(text, max(start, end - 8)) << 8 * max(8 - length, 0)
    bucket = shift_down(((word | _CASE_BITS) + length) * _MULTIPLIER, 64 - _BUCKET_BITS)
    differs = load_bytes(text, start) | _case_bits()[bucket] != load_bytes(
        _spellings(), bucket * WIDTH
    )
    if _lengths()[bucket] == length and first_of(differs) >= length:
        return _meanings()[bucket]
    return REFUSED if load_word(text, start) & (1 << 48) - 1 == _LABEL_PREFIX else IGNORED


@inline
def read_key(reader: JsonReader, key: int) -> tuple[int, int]:
    """Returns its meaning, and where its value starts."""
    end = skip_plain_string(reader, key)[0]
    return meaning_of(reader.text, key + 1, end - 1), after_colon(reader, end)


@inline
def place_of(line: int, field: int) -> int:
    """In `JsonReader.fields`."""
    return field - FIELDS if field >= FIELDS else (line + 1) * FIELDS + field


@inline
def clear_fields(reader: JsonReader, line: int) -> None:
    store(reader.fields, place_of(line, 0), integers(0))
    store(reader.fields, place_of(line, LANES), integers(0))


@inline
def field_of(reader: JsonReader, line: int, field: int) -> int:
    return reader.fields[place_of(line, field)]


@subroutine
def note_field(reader: JsonReader, line: int, meaning: int, key: int, at: int) -> int:
    """Note where the value is, unless it is null, and pass over it."""
    text = reader.text
    if meaning == REFUSED:
        return refuse(reader, UNKNOWN_KEY, key)
    if meaning == ANY_LABEL and text[at] == OBJECT:
        return note_parts(reader, line, at, (1 << LABEL_TEXT) - 1)
    if meaning == ANY_LABEL:
        meaning = LABEL_TEXT if text[at] == QUOTES else LABEL
    end = skip_value(reader, at)
    if meaning < TEXT and not is_word(text, at, end, NULL):
        if MULTI <= meaning <= CONTEXT and field_of(reader, line, meaning):
            return refuse(reader, MISPLACED_KEY, key)
        reader.fields[place_of(line, meaning)] = at
    return end


@subroutine
def note_parts(reader: JsonReader, line: int, at: int, allowed: int) -> int:
    """The members of an object. `allowed` has a bit for each field that it may hold."""
    text, at = reader.text, enter(reader, at, OBJECT)
    while has_item(reader, at, END_OBJECT):
        key, (part, value) = at, read_key(reader, at)
        if not allowed >> part & 1:
            return refuse(reader, UNKNOWN_KEY, key)
        at = skip_value(reader, value)
        reader.fields[place_of(line, part)] = 0 if is_word(text, value, at, NULL) else value
        at = next_item(reader, at, END_OBJECT)
    return after_closer(reader, at)
