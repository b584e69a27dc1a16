"""A bandit's line, and a prediction that is a list of policies' costs. It has no loss."""

from pyvw_kernels.labels.evaluation import evaluator, score_at
from pyvw_kernels.labels.formatting import formatter
from pyvw_kernels.labels.validation import validator
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.optimizers.losses import ZERO
from pyvw_kernels.parsing.characters import SPACE
from pyvw_kernels.readable.digits import put, put_general
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import VALID, LabelValidation, LossStatistics
from pyvw_kernels.records.table import Block


@inline
def _accept(_validation: LabelValidation, _task: Task, _batch: Batch, _index: int) -> int:
    return VALID


@inline
def _no_loss(_task: Task, _stats: LossStatistics, _batch: Batch, _block: Block, _at: int) -> float:
    return ZERO


@inline
def _put_prediction(
    _task: Task, _batch: Batch, block: Block, index: int, _is_raw: int, text: Span[U8], at: int
) -> int:
    for place in range(block.outcomes[index].count):
        at = put(text, at, SPACE) if place else at
        at = put_general(text, at, score_at(block, index, place))
    return at


validate = export(validator(_accept))
evaluate = export(evaluator(_no_loss))
format_lines = export(formatter(_put_prediction))
