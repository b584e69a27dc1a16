"""A document has no label. Its prediction is a weight for each topic, and brings its own loss."""

from pyvw_kernels.labels.class_scores import put_numbers
from pyvw_kernels.labels.evaluation import count_overflows, evaluator
from pyvw_kernels.labels.formatting import formatter
from pyvw_kernels.labels.label_words import Fault
from pyvw_kernels.labels.reading import line_reader
from pyvw_kernels.labels.validation import validator
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, ends_segment
from pyvw_kernels.records.batch import HELD_OUT, LABELLED, SAVE_COMMAND, SKIPPED, Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.factors import NEGATIVE_COUNT, MinibatchProgress
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.parsing import NO_BAR, NO_FAULT
from pyvw_kernels.records.progress import VALID, LabelValidation, LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _read(
    _reader: LabelReader, text: Span[U8], start: int, end: int, batch: Batch, index: int
) -> Fault:
    """Any label is passed over, so that a classifier's data serves as it is."""
    example, following, bar = batch.examples[index], batch.examples[index + 1], end
    example.role = LABELLED
    while not ends_segment(text[bar]):
        bar += 1
    if text[bar] != BAR:
        return NO_BAR, start, bar
    first, stop = batch.segments[example.first_segment], batch.segments[following.first_segment]
    for at in range(first.first_value, stop.first_value):
        if batch.values[at] < 0:
            return NEGATIVE_COUNT, start, end
    return NO_FAULT, start, end


@inline
def _check(_validation: LabelValidation, _task: Task, batch: Batch, index: int) -> int:
    batch.examples[index].role = LABELLED
    return VALID


@inline
def _loss(_task: Task, stats: LossStatistics, _batch: Batch, block: Block, index: int) -> float:
    count_overflows(stats, block, index)
    return block.outcomes[index].prediction


_evaluate = inline(evaluator(_loss))


@export
def evaluate(
    minibatch: MinibatchProgress,
    task: Task,
    stats: LossStatistics,
    batch: Batch,
    block: Block,
    first: int,
    stop: int,
    has_rows: int,
) -> int:
    if minibatch.pass_count != stats.pass_count:
        minibatch.pass_count, minibatch.count = stats.pass_count, 0
    for index in range(first, stop):
        _evaluate(task, stats, batch, block, index, index + 1, has_rows)
        if batch.examples[block.first + index].role in (HELD_OUT, SKIPPED, SAVE_COMMAND):
            continue
        if minibatch.count == 0:
            minibatch.first_features = block.outcomes[index].feature_count
        minibatch.count = (minibatch.count + 1) % minibatch.size
        stats.row_is_due &= minibatch.count == 0
        if stats.row_is_due:
            block.outcomes[index].feature_count = minibatch.first_features
            return index + 1
    return stop


read_labels = export(line_reader(_read))
validate = export(validator(_check))
format_lines = export(formatter(put_numbers))
