"""A label that is any number of classes, and a prediction of --plt: its loss, then its classes."""

import math

from pyvw_kernels.labels.action_scores import action_at
from pyvw_kernels.labels.evaluation import evaluator, score_at
from pyvw_kernels.labels.formatting import formatter, put_class
from pyvw_kernels.labels.lists import check_list
from pyvw_kernels.labels.validation import validator
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, COMMA, SPACE
from pyvw_kernels.readable.digits import put, put_general
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import BEST_CLASS, Task
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _loss(_task: Task, stats: LossStatistics, _batch: Batch, block: Block, index: int) -> float:
    stats.not_a_number += math.isnan(score_at(block, index, 0))
    return score_at(block, index, 0)


@inline
def _put_list(
    task: Task, block: Block, index: int, has_chances: bool, text: Span[U8], at: int
) -> int:
    for place in range(1, block.outcomes[index].count):
        at = put(text, at, COMMA) if place > 1 else at
        at = put_class(task, action_at(block, index, place), text, at)
        if has_chances:
            at = put_general(text, put(text, at, COLON), score_at(block, index, place))
    return at


@export
def put_predicted(task: Task, block: Block, index: int, text: Span[U8], at: int) -> int:
    return _put_list(task, block, index, False, text, at)


@inline
def _put_prediction(
    task: Task, _batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    has_chances = is_raw != 0 or task.class_output != BEST_CLASS
    at = _put_list(task, block, index, has_chances, text, at)
    return at if has_chances else put(text, at, SPACE)  # as vw does


validate = export(validator(check_list))
evaluate = export(evaluator(_loss))
format_lines = export(formatter(_put_prediction))
