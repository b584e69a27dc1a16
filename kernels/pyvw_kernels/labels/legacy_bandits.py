"""The predictions of --cb_force_legacy: an action, or each action's probability in their order."""

import math

from pyvw_kernels.labels.bandits import check_cost
from pyvw_kernels.labels.class_scores import put_classes
from pyvw_kernels.labels.evaluation import count_overflows, evaluator, score_at
from pyvw_kernels.labels.formatting import formatter, put_decimals
from pyvw_kernels.labels.validation import validator
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import SPACE
from pyvw_kernels.readable.digits import put, put_integer
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import BEST_CLASS, Task
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _loss(_task: Task, stats: LossStatistics, _batch: Batch, block: Block, index: int) -> float:
    """The learner has estimated it."""
    count_overflows(stats, block, index)
    stats.not_a_number += math.isnan(block.outcomes[index].margin)
    return block.outcomes[index].margin


@inline
def _put_prediction(
    task: Task, _batch: Batch, block: Block, index: int, is_raw: int, text: Span[U8], at: int
) -> int:
    if is_raw:
        return put_classes(task, block, index, is_raw, text, at)
    if task.class_output == BEST_CLASS:
        return put_integer(text, at, int(block.outcomes[index].prediction))
    for action in range(task.classes):
        at = put(text, put_decimals(text, at, score_at(block, index, action)), SPACE)
    return at


validate = export(validator(check_cost))
evaluate = export(evaluator(_loss))
format_lines = export(formatter(_put_prediction))
