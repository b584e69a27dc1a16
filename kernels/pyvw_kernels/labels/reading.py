"""Reads the labels that the parser left as text."""

import math
from collections.abc import Callable

from pyvw_kernels.labels.label_words import Fault, number_in
from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COLON, COMMA, TAB, ends_line, is_blank
from pyvw_kernels.parsing.header import finite, next_word
from pyvw_kernels.records.batch import LABELLED, SKIPPED, UNLABELLED, Batch
from pyvw_kernels.records.classes import UNKNOWN_CLASS, LabelReader
from pyvw_kernels.records.parsing import (
    BAD_CLASS,
    BAD_COST,
    BAD_WEIGHT,
    NO_BAR,
    NO_FAULT,
    REPEATED_CLASS,
    SPACE_IN_LIST,
    TOO_MANY_LABEL_WORDS,
    UNKNOWN_NAME,
    Parser,
)


@export
def index_names(reader: LabelReader) -> None:
    starts = reader.name_starts
    for place in range(len(starts) - 1):
        bucket = bucket_of(reader, reader.names, starts[place], starts[place + 1])
        reader.buckets[bucket] = place + 1


@inline
def bucket_of(reader: LabelReader, text: Span[U8], start: int, end: int) -> int:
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


def line_reader(read_label: Callable[..., Fault]) -> Callable[..., None]:
    """`read_label` reads one line's label text into its example, or into its list of costs."""

    def read_labels(reader: LabelReader, parser: Parser, text: Span[U8], batch: Batch) -> None:
        """As the parser does, this ends the batch before a bad line, unless told to skip those."""
        cost_count = batch.examples[0].first_cost = 0
        for index in range(batch.count):
            example, following = batch.examples[index], batch.examples[index + 1]
            example.first_cost = following.first_cost = cost_count
            if example.role != LABELLED:
                continue
            bounds, example.role = parser.label_bounds[index], UNLABELLED
            reader.list_count += 1
            fault, start, end = read_label(reader, text, bounds.start, bounds.end, batch, index)
            if text[bounds.header_end] != BAR and example.label == UNKNOWN_CLASS:
                fault = NO_BAR
            if fault == NO_FAULT:
                cost_count = following.first_cost
                continue
            following.first_cost = cost_count
            if not note_fault(parser, text, batch, index, (fault, start, end)):
                batch.count = index
                return
            example.role = SKIPPED

    return read_labels


@routine
def note_fault(parser: Parser, text: Span[U8], batch: Batch, index: int, fault: Fault) -> bool:
    """Keep it, unless an earlier line had one. Returns whether to read on."""
    line = batch.examples[index].line
    if parser.fault == NO_FAULT or line < parser.fault_line:
        has_bar = text[parser.label_bounds[index].header_end] == BAR
        parser.fault, parser.fault_line = fault[0] if has_bar else NO_BAR, line
        parser.fault_start, parser.fault_end = fault[1], fault[2]
    return parser.skips_bad_lines != 0


@inline
def _read_name(
    reader: LabelReader, text: Span[U8], start: int, limit: int, batch: Batch, index: int
) -> Fault:
    """`name [weight]`."""
    example = batch.examples[index]
    name, name_end = next_word(text, start, limit)
    if name == limit:
        return NO_FAULT, name, name_end
    fault, example.label = _read_class(reader, text, name, name_end)
    example.role = LABELLED
    if fault != NO_FAULT:
        return fault, name, name_end
    word, end = next_word(text, name_end, limit)
    if word < limit:
        example.weight = finite(text, word, end)
        if math.isnan(example.weight) or example.weight < 0:
            return BAD_WEIGHT, word, end
        word, end = next_word(text, end, limit)
        if word < limit:
            return TOO_MANY_LABEL_WORDS, word, end
    return NO_FAULT, name, name_end


@routine
def _read_class(reader: LabelReader, text: Span[U8], start: int, end: int) -> tuple[int, float]:
    """Returns a fault and the class's label."""
    if not len(reader.name_starts):
        label = number_in(text, start, end)
        return NO_FAULT if label >= 0 and label == math.floor(label) else BAD_CLASS, label
    place = reader.buckets[bucket_of(reader, text, start, end)]
    if place:
        return NO_FAULT, f32(place - 1 + reader.first_class)
    return UNKNOWN_NAME if reader.refuses_unknown else NO_FAULT, f32(UNKNOWN_CLASS)


@inline
def add_cost(batch: Batch, line: int, action: float, cost: float, probability: float) -> None:
    following = batch.examples[line + 1]
    item = batch.costs[following.first_cost]
    item.label, item.cost, item.probability = action, cost, probability
    following.first_cost += 1


@inline
def _add_to_list(reader: LabelReader, batch: Batch, index: int, label: float, cost: float) -> bool:
    """Returns False, and adds nothing, if the class is in the example's list already."""
    if 0 <= label < len(reader.last_list):
        if reader.last_list[int(label)] == reader.list_count:
            return False
        reader.last_list[int(label)] = reader.list_count
    add_cost(batch, index, label, cost, f32(0))
    return True


@inline
def read_costs(
    reader: LabelReader, text: Span[U8], start: int, limit: int, batch: Batch, index: int
) -> Fault:
    """`class[:cost] ...`. The cheapest class serves as the example's label."""
    example, lowest = batch.examples[index], f32(math.inf)
    word, end = next_word(text, _with_cost_before_tab(text, start), limit)
    while word < limit:
        colon = _last_colon(text, word, end)
        cost = number_in(text, colon + 1, end)
        if math.isnan(cost) and colon < end:
            if (
                not len(reader.name_starts)
                or not reader.buckets[bucket_of(reader, text, word, end)]
            ):
                return BAD_COST, word, end
            colon = end  # it is part of a name
        fault, label = _read_class(reader, text, word, colon)
        if fault != NO_FAULT:
            return fault, word, colon
        if not _add_to_list(reader, batch, index, label, cost):
            return REPEATED_CLASS, word, colon
        if cost < lowest:
            example.label, example.role, lowest = label, LABELLED, cost
        word, end = next_word(text, end, limit)
    return NO_FAULT, start, limit


@inline
def _last_colon(text: Span[U8], start: int, end: int) -> int:
    """`end` if there is none."""
    for at in range(end - 1, start - 1, -1):
        if text[at] == COLON:
            return at
    return end


@inline
def _with_cost_before_tab(text: Span[U8], start: int) -> int:
    """The parser drops a row key before a tab. If that ends in `:number`, it is no key."""
    if start == 0 or text[start - 1] != TAB:
        return start
    first = end = start - 1
    while first > 0 and not ends_line(text[first - 1]):
        first -= 1
    while end > first and is_blank(text[end - 1]):
        end -= 1
    colon = _last_colon(text, first, end)
    return first if not math.isnan(number_in(text, colon + 1, end)) else start


@inline
def _read_set(
    reader: LabelReader, text: Span[U8], start: int, limit: int, batch: Batch, index: int
) -> Fault:
    """`class,class,...` in any order, or `,` for none. The last serves as the example's label."""
    example = batch.examples[index]
    item, end = next_word(text, start, limit)
    other, other_end = next_word(text, end, limit)
    if other < limit:
        return SPACE_IN_LIST, other, other_end
    if item < end:
        example.label, example.role = f32(0), LABELLED
    for at in range(item, end + 1):
        if at == end or text[at] == COMMA:
            if item < at:
                fault, example.label = _read_class(reader, text, item, at)
                if fault != NO_FAULT:
                    return fault, item, at
                _add_to_list(reader, batch, index, example.label, f32(math.nan))
            item = at + 1
    return NO_FAULT, start, limit


read_names = export(line_reader(_read_name))
read_cost_lists = export(line_reader(read_costs))
read_sets = export(line_reader(_read_set))
