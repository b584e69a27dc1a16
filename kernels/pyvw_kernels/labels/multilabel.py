"""A label that is any number of classes."""

from pyvw_kernels.labels.class_scores import put_classes
from pyvw_kernels.labels.evaluation import clipped_score, count_overflows, evaluator
from pyvw_kernels.labels.formatting import formatter, put_class
from pyvw_kernels.labels.lists import check_list, listed, slot_of
from pyvw_kernels.labels.validation import validator
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COMMA, SPACE
from pyvw_kernels.readable.digits import put
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import BEST_CLASS, Task
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _mistakes(task: Task, stats: LossStatistics, batch: Batch, block: Block, index: int) -> float:
    """How many classes are predicted and not listed, or listed and not predicted."""
    count = len(listed(batch, block.first + index))
    count_overflows(stats, block, index)
    for slot in range(task.classes):
        count += clipped_score(block, index, slot) > 0
    for at in listed(batch, block.first + index):
        slot = slot_of(task, batch.costs[at].label)
        count -= 2 * (slot >= 0 and clipped_score(block, index, slot) > 0)
    return f32(count)


@export
def put_predicted(task: Task, block: Block, index: int, text: Span[U8], at: int) -> int:
    start = at
    for slot in range(task.classes):
        if clipped_score(block, index, slot) > 0:
            at = put(text, at, COMMA) if at > start else at
            at = put_class(task, slot + task.first_class, text, at)
    return at


@inline
def _put_prediction(
    task: Task, _batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    if is_raw or task.class_output != BEST_CLASS:
        return put_classes(task, block, index, is_raw, text, at)
    return put(text, put_predicted(task, block, index, text, at), SPACE)  # as vw does


validate = export(validator(check_list))
evaluate = export(evaluator(_mistakes))
format_lines = export(formatter(_put_prediction))
