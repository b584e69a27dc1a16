"""A bandit's line, and a prediction that is a list of policies' costs. It has no loss."""

from pyvw_kernels.labels.class_scores import put_numbers
from pyvw_kernels.labels.evaluation import evaluator
from pyvw_kernels.labels.formatting import formatter
from pyvw_kernels.labels.validation import validator
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.optimizers.losses import ZERO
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


validate = export(validator(_accept))
evaluate = export(evaluator(_no_loss))
format_lines = export(formatter(put_numbers))
