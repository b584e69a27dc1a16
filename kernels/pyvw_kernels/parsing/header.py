"""What stands before a line's first bar: `[label [weight [initial]]] [tag]`."""

import math

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, QUOTE, SPACE, TAB, is_blank, load_word, word_of
from pyvw_kernels.parsing.numbers import NUMBER, read_number
from pyvw_kernels.records.batch import LABELLED, LARGEST_VALUE, SAVE_COMMAND, Batch, Example
from pyvw_kernels.records.parsing import (
    AMBIGUOUS_TAB,
    BAD_LABEL,
    NO_BAR,
    NO_FAULT,
    TOO_MANY_LABEL_WORDS,
    Parser,
)

_NO_BREAK_SPACE = word_of("\xa0".encode())
_SAVE, _SAVE_AS = word_of(b"save"), word_of(b"save_")


@routine
def fail(parser: Parser, fault: int, start: int, end: int) -> int:
    """Note the text at fault, unless an earlier line had one."""
    if parser.fault == NO_FAULT:
        parser.fault, parser.fault_start, parser.fault_end = fault, start, end
    return fault


@inline
def read_header(parser: Parser, text: Span[U8], start: int, end: int, batch: Batch) -> int:
    """Fill in the batch's next example from `text[start:end]`. Returns a fault, or NO_FAULT."""
    example = batch.examples[batch.count]
    if end > start and text[end - 1] == SPACE and not parser.defers_labels:
        kind, label = read_number(text, start, end - 1)
        if kind == NUMBER and abs(label) < LARGEST_VALUE:
            example.label, example.role = label, LABELLED
            return NO_FAULT
    return _read_any_header(parser, text, start, end, batch)


@routine
def _read_any_header(parser: Parser, text: Span[U8], start: int, end: int, batch: Batch) -> int:
    example = batch.examples[batch.count]
    has_bar = text[end] == BAR
    tag_end = end
    while tag_end > start and is_blank(text[tag_end - 1]):
        tag_end -= 1
    tag = tag_end
    while tag > start and not is_blank(text[tag - 1]):
        tag -= 1
    is_quoted = tag < tag_end and text[tag] == QUOTE
    if not is_quoted and tag_end < end:
        tag = tag_end = end  # a tag is quoted, or touches the bar
    for at in range(tag + is_quoted, tag_end):
        batch.tags[parser.tag_size] = text[at]
        parser.tag_size += 1
        if not is_quoted and load_word(text, at) & 0xFFFF == _NO_BREAK_SPACE:
            return fail(parser, BAD_LABEL, tag, tag_end)  # it only looks like a label and a space

    word = load_word(text, tag + is_quoted)
    length = tag_end - tag - is_quoted
    is_save = (
        word & 0xFFFFFFFF == _SAVE
        if length == 4
        else length > 5 and word & 0xFFFFFFFFFF == _SAVE_AS
    )
    if is_save and tag == start:
        example.role = SAVE_COMMAND  # unless features follow
        return NO_FAULT
    if not has_bar:
        # Only a bare label may stand alone. Anything else is a title or another format.
        is_word = not is_quoted and tag < tag_end and math.isnan(finite(text, tag, tag_end))
        if is_word or (tag > start and tag < tag_end and not is_quoted):
            return fail(parser, NO_BAR, start, end)
    else:
        start = _skip_key(text, start, tag)
        if start < 0:
            return fail(parser, AMBIGUOUS_TAB, -1 - start, tag)
    if parser.defers_labels:
        bounds = parser.label_bounds[batch.count]
        bounds.start, bounds.end, bounds.header_end, example.role = start, tag, end, LABELLED
        return NO_FAULT
    return _read_label(parser, text, start, tag, example, has_bar)


@routine
def _skip_key(text: Span[U8], start: int, end: int) -> int:
    """vw drops what stands before a tab, such as the key in `id<TAB>1 |a`.

    If that is a number and vw would find a label after it, either could be the label: the
    result is then `-1 - start`.
    """
    tab = start
    while tab < end and text[tab] != TAB:
        tab += 1
    label, label_end = next_word(text, min(tab + 1, end), end)
    key, key_end = next_word(text, start, tab)
    if label == end or key == tab:
        return start
    if math.isnan(finite(text, key, key_end)):
        return tab + 1
    return -1 - start if text[label_end] == SPACE else start


@routine
def _read_label(
    parser: Parser, text: Span[U8], start: int, end: int, example: Example, has_bar: bool
) -> int:
    word, word_end = next_word(text, start, end)
    count = 0
    while word < end:
        value = finite(text, word, word_end)
        if count == parser.label_words:
            return fail(parser, TOO_MANY_LABEL_WORDS if has_bar else NO_BAR, word, word_end)
        if math.isnan(value) or (count == 1 and value < 0):
            return fail(parser, BAD_LABEL + count if has_bar else NO_BAR, word, word_end)
        if count == 0:
            example.label, example.role = value, LABELLED
        elif count == 1:
            example.weight = value
        else:
            example.initial = value
        count += 1
        word, word_end = next_word(text, word_end, end)
    return NO_FAULT


@routine
def next_word(text: Span[U8], start: int, limit: int) -> tuple[int, int]:
    while start < limit and is_blank(text[start]):
        start += 1
    end = start
    while end < limit and not is_blank(text[end]):
        end += 1
    return start, end


@routine
def finite(text: Span[U8], start: int, end: int) -> float:
    """The word's value, or NaN if it is no number that can be learned from."""
    kind, value = read_number(text, start, end)
    return value if kind == NUMBER and abs(value) < LARGEST_VALUE else f32(math.nan)
