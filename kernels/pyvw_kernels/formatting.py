"""Writes the lines of -p and -r."""

import math
from collections.abc import Callable

from pyvw_kernels.digits import put, put_fixed, put_general, put_integer
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, LF, SPACE
from pyvw_kernels.predictions import clipped_score, linked, probability, probability_total
from pyvw_kernels.records.batch import SAVE_COMMAND, SKIPPED, Batch
from pyvw_kernels.records.learning import BEST_CLASS, CLASS_PROBABILITIES, ONE_AGAINST_ALL, Task
from pyvw_kernels.records.table import Block


def lines_of(put_prediction: Callable[..., int]) -> Callable[..., int]:
    """`put_prediction` writes the part of an example's line that comes before its tag."""

    def format_lines(
        task: Task, batch: Batch, block: Block, first: int, stop: int, is_raw: int, text: Span[U8]
    ) -> int:
        """Write a line for each of the block's judged examples in this range. Gives the size."""
        at = 0
        for index in range(first, stop):
            role = batch.examples[block.first + index].role
            if role == SAVE_COMMAND:
                continue
            if role == SKIPPED:
                at = put_fixed(text, at, f32(math.nan))
            else:
                at = put_prediction(task, batch, block, index, is_raw, text, at)
            at = _end_line(batch, block.first + index, text, at)
        return at

    return format_lines


@inline
def _put_prediction(
    task: Task, _batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    if task.kind == ONE_AGAINST_ALL and (is_raw or task.class_output != BEST_CLASS):
        return put_classes(task, block, index, is_raw, text, at)
    prediction = block.outcomes[index].prediction
    if len(task.name_starts):
        return put_class(task, int(prediction) - task.first_class, text, at)
    return put_fixed(text, at, block.scores[index] if is_raw else prediction)


format_lines = export(lines_of(_put_prediction))


@inline
def _end_line(batch: Batch, position: int, text: Span[U8], at: int) -> int:
    """The example's tag, if it has one, and a line end."""
    tag, tag_end = (
        batch.examples[position].first_tag_byte,
        batch.examples[position + 1].first_tag_byte,
    )
    if tag_end > tag:
        at = put(text, at, SPACE)
        for tag_byte in range(tag, tag_end):
            at = put(text, at, batch.tags[tag_byte])
    return put(text, at, LF)


@inline
def put_class(task: Task, slot: int, text: Span[U8], at: int) -> int:
    if not len(task.name_starts):
        return put_integer(text, at, slot + task.first_class)
    for byte in range(task.name_starts[slot], task.name_starts[slot + 1]):
        at = put(text, at, task.names[byte])
    return at


@inline
def put_classes(task: Task, block: Block, index: int, is_raw: int, text: Span[U8], at: int) -> int:
    classes = task.classes
    has_probabilities = task.class_output == CLASS_PROBABILITIES and not is_raw
    total = probability_total(block, index, classes) if has_probabilities else f32(1)
    for slot in range(classes):
        if slot or is_raw:
            at = put(text, at, SPACE)
        if is_raw:  # vw numbers the classes here, even if they have names
            at = put(text, put_integer(text, at, slot + task.first_class), COLON)
        else:
            at = put(text, put_class(task, slot, text, at), COLON)
        if has_probabilities:
            at = put_general(text, at, probability(block, index, classes, slot, total))
        else:
            at = put_general(text, at, linked(task, clipped_score(block, index, classes, slot)))
    return at
