"""Groups a batch's lines into events, which blank lines separate."""

from collections.abc import Callable

from pyvw_kernels.labels.label_words import Fault, is_word
from pyvw_kernels.labels.reading import note_fault
from pyvw_kernels.lang.core import inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import load_word, word_of
from pyvw_kernels.parsing.header import next_word
from pyvw_kernels.records.batch import (
    FOLLOWING,
    LABELLED,
    SAVE_COMMAND,
    SHARED,
    SKIPPED,
    UNLABELLED,
    Batch,
)
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.parsing import MISPLACED_SHARED, NO_ACTIONS, NO_FAULT, Parser

_SHARED, _STARS = word_of(b"shared"), word_of(b"***")


def event_reader(read_event: Callable[..., tuple[int, Fault]]) -> Callable[..., None]:
    """`read_event` reads the labels of an event's lines, and sets their kinds and the first's role.

    It returns the line to blame and its fault, which is NO_FAULT if there is none.
    """

    def read_labels(reader: LabelReader, parser: Parser, text: Span[U8], batch: Batch) -> None:
        """As the parser does, this ends the batch before a bad event, unless told to skip those."""
        examples, head = batch.examples, 0
        examples[0].first_cost = 0
        while head < batch.count:
            stop, is_bad = head + 1, examples[head].role == SKIPPED
            while stop < batch.count and _follows(batch, stop):
                stop, is_bad = stop + 1, is_bad | (examples[stop].role == SKIPPED)
            is_cut = stop == batch.count and parser.fault != NO_FAULT and not parser.skips_bad_lines
            if is_cut and _follows(batch, stop):
                batch.count = head
                return
            reader.list_count += 1
            if not is_bad and examples[head].role != SAVE_COMMAND:
                line, fault = read_event(reader, parser, text, batch, head, stop)
                is_bad = fault[0] != NO_FAULT
                if is_bad and not note_fault(parser, text, batch, line, fault):
                    batch.count = head
                    return
            for line in range(head, stop):
                if is_bad or examples[head].role == SAVE_COMMAND:
                    examples[line + 1].first_cost = examples[head].first_cost
                if line > head:
                    examples[line].role = FOLLOWING
            examples[head].role = SKIPPED if is_bad else examples[head].role
            head = stop

    return read_labels


@inline
def _follows(batch: Batch, line: int) -> bool:
    example, before = batch.examples[line], batch.examples[line - 1]
    return not example.follows_blank and SAVE_COMMAND not in (example.role, before.role)


@inline
def read_shared(
    parser: Parser, text: Span[U8], batch: Batch, line: int, head: int, stop: int
) -> Fault:
    """Start the line's list of costs, and mark the line if it is `shared`, in any letter case."""
    example, bounds = batch.examples[line], parser.label_bounds[line]
    batch.examples[line + 1].first_cost = example.first_cost
    word, end = next_word(text, bounds.start, bounds.end)
    if is_shared(text, word, end) and next_word(text, end, bounds.end)[0] == bounds.end:
        example.kind = SHARED
        if line > head or stop == head + 1:
            return MISPLACED_SHARED if line > head else NO_ACTIONS, word, end
    return NO_FAULT, word, end


@inline
def is_shared(text: Span[U8], start: int, end: int) -> bool:
    """vw writes `***shared***` where classes have names."""
    if end - start == 12 and _has_stars(text, start) and _has_stars(text, end - 3):
        start, end = start + 3, end - 3
    return is_word(text, start, end, _SHARED)


@inline
def _has_stars(text: Span[U8], at: int) -> bool:
    return load_word(text, at) & (1 << 24) - 1 == _STARS


@inline
def set_role(batch: Batch, head: int, is_labelled: bool) -> None:
    batch.examples[head].role = LABELLED if is_labelled else UNLABELLED
    batch.examples[head].label = 0
