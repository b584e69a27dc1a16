"""Writes the lines of -p and -r."""

import math
from collections.abc import Callable

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, DOT, LF, SPACE, ZERO
from pyvw_kernels.readable.digits import put, put_fixed, put_general, put_integer
from pyvw_kernels.records.batch import FOLLOWING, SAVE_COMMAND, SKIPPED, Batch
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.table import Block


def formatter(
    put_prediction: Callable[..., int], is_multiline: bool = False, writes_tags: bool = False
) -> Callable[..., int]:
    """`put_prediction` writes an example's line up to its tag, or all of an event's lines."""

    def format_lines(
        task: Task, batch: Batch, block: Block, first: int, stop: int, is_raw: int, text: Span[U8]
    ) -> int:
        """Write the block's evaluated examples in this range. Returns the size."""
        at = 0
        for index in range(first, stop):
            role = batch.examples[block.first + index].role
            if role == SKIPPED:
                at = end_line(batch, block.first + index, text, put_fixed(text, at, f32(math.nan)))
                at = put(text, at, LF) if is_multiline and not is_raw else at
            elif role != SAVE_COMMAND and role != FOLLOWING:
                at = put_prediction(task, batch, block, index, is_raw, text, at)
                if not (is_multiline or writes_tags):
                    at = end_line(batch, block.first + index, text, at)
        return at

    return format_lines


@inline
def end_line(batch: Batch, position: int, text: Span[U8], at: int) -> int:
    """The line's tag, if it has one, and a line end."""
    tag = batch.examples[position].first_tag_byte
    tag_end = batch.examples[position + 1].first_tag_byte
    if tag_end > tag:
        at = put(text, at, SPACE)
        for tag_byte in range(tag, tag_end):
            at = put(text, at, batch.tags[tag_byte])
    return put(text, at, LF)


@inline
def put_class(task: Task, label: int, text: Span[U8], at: int) -> int:
    slot = label - task.first_class
    if not 0 <= slot < len(task.name_starts) - 1:
        return put_integer(text, at, label)
    for byte in range(task.name_starts[slot], task.name_starts[slot + 1]):
        at = put(text, at, task.names[byte])
    return at


@inline
def put_pair(number: int, score: float, text: Span[U8], at: int) -> int:
    return put_general(text, put(text, put_integer(text, at, number), COLON), score)


@inline
def put_decimals(text: Span[U8], at: int, number: float) -> int:
    """Six decimals, for a whole number too."""
    at = put_fixed(text, at, number)
    for place in range(7 if math.isfinite(number) and number == math.floor(number) else 0):
        at = put(text, at, ZERO if place else DOT)
    return at
