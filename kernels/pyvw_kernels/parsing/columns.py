"""Reads a file of labels, by the trainer's rules, or a file of predictions."""

from pyvw_kernels.lang.core import export, inline, routine
from pyvw_kernels.lang.vectors import lane_bits, loader, trailing_zeros
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import (
    BAR,
    COLON,
    CR,
    LF,
    QUOTE,
    ZERO,
    after_byte_order_mark,
    ends_segment,
    ends_word,
    is_blank,
    is_blank_or_comment,
)
from pyvw_kernels.parsing.hashing import hash_name
from pyvw_kernels.parsing.header import fail, next_word, read_header
from pyvw_kernels.parsing.numbers import MISSING, NUMBER, WITH_COMMA, read_double, read_number
from pyvw_kernels.records.batch import LARGEST_VALUE, SAVE_COMMAND, UNLABELLED, Batch
from pyvw_kernels.records.columns import (
    LENGTH_MASK,
    NO_LABEL,
    NOT_A_PREDICTION,
    NOT_FINITE,
    PERCENTAGE,
    TOO_MANY_NAMES,
    UNEVEN_LIST,
    WAS_SKIPPED,
    ZERO_PADDED,
    ClassNames,
    ColumnArrays,
)
from pyvw_kernels.records.parsing import BAD_LABEL, DECIMAL_COMMA, NO_BAR, NO_FAULT, Parser

_load_64 = loader(U8, 64)
_MAX_NUMBER_LENGTH = 24
_MAX_EXACT_INTEGER = 2.0**53
_NO_ROW = -1
_PERCENT = ord("%")


@export
def read_column(
    parser: Parser,
    text: Span[U8],
    size: int,
    column: ColumnArrays,
    names: ClassNames,
    scratch: Batch,
    are_labels: int,
) -> None:
    """Read on from `column.position`. Stops after a bad line, whose row counts as skipped."""
    start, line, count, numbers = column.position, column.line, column.count, column.numbers
    spellings = column.spellings
    longest = 0 if column.list_length else _MAX_NUMBER_LENGTH
    parser.fault = NO_FAULT
    for offset in range(start, size, 64):
        block = _load_64(text, offset)
        line_ends = lane_bits((block == LF) | (block == CR))
        while line_ends:
            end = offset + trailing_zeros(line_ends)
            line_ends &= line_ends - 1
            if end >= size:
                break
            first, start = start, end + 1
            if first == end:
                line += first == 0 or text[end] == CR or text[end - 1] != CR
                continue
            line += 1
            if end - first <= longest:
                kind, value = read_double(text, first, end)
                if kind == NUMBER and abs(value) < _MAX_EXACT_INTEGER:
                    numbers[count], spellings[count] = value, _spelling(text, first, end)
                    count += 1
                    continue
            column.count, first = count, after_byte_order_mark(text, first)
            if are_labels:
                fault = _read_label_line(parser, text, first, end, column, names, scratch)
            else:
                fault = _read_prediction_line(parser, text, first, end, column, names)
            count += fault != _NO_ROW
            if fault > NO_FAULT:
                _leave_out(column, WAS_SKIPPED)
                parser.fault_line = line - 1
                column.position, column.line, column.count = start, line, count
                return
    column.position, column.line, column.count = size, line, count


@routine
def _read_label_line(
    parser: Parser,
    text: Span[U8],
    start: int,
    line_end: int,
    column: ColumnArrays,
    names: ClassNames,
    scratch: Batch,
) -> int:
    end = start
    while not ends_segment(text[end]):
        end += 1
    if is_blank_or_comment(text, start, end):
        return _NO_ROW
    row, example = column.count, scratch.examples[0]
    fault = _read_header(parser, text, start, end, scratch)
    word, word_end = next_word(text, parser.fault_start if fault == BAD_LABEL else start, end)
    kind, value = read_double(text, word, word_end) if word < end else (MISSING, 0.0)
    is_alone = end == line_end and next_word(text, word_end, end)[0] == end
    if is_alone and example.role != SAVE_COMMAND and text[word] != QUOTE:
        parser.fault = NO_FAULT
        return _read_value(parser, text, word, word_end, column, names)
    if fault in (BAD_LABEL, NO_BAR) and (kind != NUMBER or _is_id(text, word, word_end, value)):
        parser.fault = NO_FAULT
        if _read_value(parser, text, word, word_end, column, names) != NO_FAULT:
            return parser.fault
        # With zeros in place of a name or a %, the rest of the header reads as after a number.
        name = column.name_ids[row]
        for at in range(word if name else word_end - 1, word_end):
            text[at] = ZERO
        fault = _read_header(parser, text, start, end, scratch)
        for at in range(word if name else word_end - 1, word_end):
            text[at] = names.letters[names.ends[name - 1] + at - word] if name else _PERCENT
    elif fault == NO_FAULT:
        # The header holds a label in single precision. The first word may also be a row's key.
        if kind == NUMBER and read_number(text, word, word_end)[1] == example.label:
            fault = _read_value(parser, text, word, word_end, column, names)
        else:
            column.numbers[row] = example.label
    if fault != NO_FAULT:
        return fault
    if example.role == SAVE_COMMAND and not _has_features(text, end, line_end):
        return _NO_ROW
    if example.role in (UNLABELLED, SAVE_COMMAND):
        _leave_out(column, NO_LABEL)
    if example.weight != 1:
        for earlier in range(column.weighted_count, row):
            column.weights[earlier] = 1
        column.weights[row], column.weighted_count = example.weight, row + 1
    _note_tag(parser, scratch.tags, 0, parser.tag_size, column)
    return NO_FAULT


@routine
def _read_header(parser: Parser, text: Span[U8], start: int, end: int, scratch: Batch) -> int:
    example = scratch.examples[0]
    example.label, example.weight, example.role, parser.tag_size = 0, 1, UNLABELLED, 0
    return read_header(parser, text, start, end, scratch)


@inline
def _has_features(text: Span[U8], bar: int, line_end: int) -> bool:
    found = False
    for at in range(bar + 1, line_end):
        found |= is_blank(text[at - 1]) & (not ends_word(text[at]))
    return found


@routine
def _read_prediction_line(
    parser: Parser, text: Span[U8], start: int, end: int, column: ColumnArrays, names: ClassNames
) -> int:
    word, word_end = next_word(text, start, end)
    if word == end:
        return _NO_ROW
    if read_double(text, word, word_end)[0] == MISSING:
        _leave_out(column, WAS_SKIPPED)
    elif column.list_length:
        word_end = _read_list(parser, text, word, end, column, names)
    else:
        if text[word_end + 1] == _PERCENT and word_end + 2 == end:  # as in 81 %
            word_end = end
        _read_value(parser, text, word, word_end, column, names)
    if parser.fault != NO_FAULT:
        return parser.fault
    tag, tag_end = next_word(text, word_end, end)
    if next_word(text, tag_end, end)[0] < end or text[tag] == BAR or text[word] == BAR:
        return fail(parser, UNEVEN_LIST if column.list_length else NOT_A_PREDICTION, start, end)
    _note_tag(parser, text, tag, tag_end, column)
    return NO_FAULT


@routine
def _read_value(
    parser: Parser, text: Span[U8], start: int, end: int, column: ColumnArrays, names: ClassNames
) -> int:
    """A number, a percentage, or else a class name."""
    kind, value, is_percentage = _read_number(text, start, end)
    if kind == WITH_COMMA:
        return fail(parser, DECIMAL_COMMA, start, end)
    if kind == NUMBER and not _is_id(text, start, end, value):
        if not abs(value) < LARGEST_VALUE:
            return fail(parser, NOT_FINITE, start, end)
        column.numbers[column.count] = value
        column.spellings[column.count] = (
            PERCENTAGE if is_percentage else _spelling(text, start, end)
        )
        return NO_FAULT
    name = column.name_ids[column.count] = _number_name(parser, names, text, start, end)
    return NO_FAULT if name else fail(parser, TOO_MANY_NAMES, start, end)


@routine
def _read_number(text: Span[U8], start: int, end: int) -> tuple[int, float, bool]:
    """Returns the word's kind and value, and whether it is a percentage."""
    is_percentage = end - start > 1 and text[end - 1] == _PERCENT
    if is_percentage:
        end -= 1 + is_blank(text[end - 2])
    kind, value = read_double(text, start, end)
    return kind, value / 100 if is_percentage else value, is_percentage


@inline
def _spelling(text: Span[U8], start: int, end: int) -> int:
    is_padded = (text[start] == ZERO) & _is_digit(text[start + 1])
    return min(end - start, LENGTH_MASK) + ZERO_PADDED * is_padded


@inline
def _is_digit(byte: int) -> bool:
    return (byte >= ZERO) & (byte <= ZERO + 9)


@routine
def _is_id(text: Span[U8], start: int, end: int, value: float) -> bool:
    """Whether the word has too many digits for a float to tell it from its neighbours."""
    is_id = value >= _MAX_EXACT_INTEGER
    for at in range(start, end if is_id else start):
        is_id &= _is_digit(text[at])
    return is_id


@inline
def _read_list(
    parser: Parser, text: Span[U8], start: int, end: int, column: ColumnArrays, names: ClassNames
) -> int:
    """Returns where the list ends."""
    for place in range(column.list_length):
        word, start = next_word(text, start, end)
        colon = word + names.ends[place + 1] - names.ends[place]
        if colon + 1 >= start or text[colon] != COLON or not _is_name(names, place + 1, text, word):
            return fail(parser, UNEVEN_LIST, word, end)
        kind, value, _ = _read_number(text, colon + 1, start)
        if kind != NUMBER or not abs(value) < LARGEST_VALUE:
            return fail(parser, NOT_FINITE, word, start)
        column.scores[column.count * column.list_length + place] = value
    return start


@inline
def _leave_out(column: ColumnArrays, reason: int) -> None:
    column.absences[column.count] = reason
    column.absent_count += 1


@inline
def _note_tag(parser: Parser, text: Span[U8], start: int, end: int, column: ColumnArrays) -> None:
    if end > start:
        column.tag_hashes[column.count] = hash_name(parser, text, start, end, 0) | 1
        column.tagged_count += 1


@inline
def _is_name(names: ClassNames, name: int, text: Span[U8], start: int) -> bool:
    first, differences = names.ends[name - 1], 0
    for at in range(names.ends[name] - first):
        differences |= names.letters[first + at] ^ text[start + at]
    return differences == 0


@routine
def _number_name(parser: Parser, names: ClassNames, text: Span[U8], start: int, end: int) -> int:
    """The word's number, which is the next one if the word is new, or 0 if there is no room."""
    mask = len(names.slots) - 1
    slot = hash_name(parser, text, start, end, 0) & mask
    while names.slots[slot]:
        name = names.slots[slot]
        is_as_long = names.ends[name] - names.ends[name - 1] == end - start
        if is_as_long and _is_name(names, name, text, start):
            return name
        slot = (slot + 1) & mask
    used = names.ends[names.count]
    if names.count + 1 == len(names.ends) or used + end - start > len(names.letters):
        return 0
    for at in range(start, end):
        names.letters[used + at - start] = text[at]
    names.count += 1
    names.ends[names.count], names.slots[slot] = used + end - start, names.count
    return names.count
