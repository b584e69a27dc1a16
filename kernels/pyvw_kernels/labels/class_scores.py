"""A prediction with a score for each class."""

from pyvw_kernels.labels.evaluation import clipped_score, linked, score_at, sigmoid
from pyvw_kernels.labels.formatting import put_class
from pyvw_kernels.lang.core import export, inline, routine
from pyvw_kernels.memory import F32, U8, Span
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.parsing.characters import COLON, SPACE
from pyvw_kernels.readable.digits import put, put_general, put_integer
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import CLASS_PROBABILITIES, Task
from pyvw_kernels.records.table import Block


@routine
def probability_total(block: Block, index: int) -> float:
    total = ZERO
    for slot in range(block.outcomes[index].count):
        total += sigmoid(clipped_score(block, index, slot))
    return total


@inline
def probability(block: Block, index: int, slot: int, total: float) -> float:
    return sigmoid(clipped_score(block, index, slot)) * (ONE / total)


@inline
def _class_score(
    task: Task, block: Block, index: int, slot: int, has_probabilities: bool, total: float
) -> float:
    if has_probabilities:
        return probability(block, index, slot, total)
    return linked(task, clipped_score(block, index, slot))


@export
def put_rows(task: Task, block: Block, first: int, stop: int, rows: Span[F32]) -> None:
    """The numbers of -p, for this range of the block."""
    has_probabilities = task.class_output == CLASS_PROBABILITIES
    for index in range(first, stop):
        total = probability_total(block, index) if has_probabilities else ONE
        for slot in range(task.classes):
            score = _class_score(task, block, index, slot, has_probabilities, total)
            rows[(index - first) * task.classes + slot] = score


@inline
def put_classes(task: Task, block: Block, index: int, is_raw: int, text: Span[U8], at: int) -> int:
    has_probabilities = task.class_output == CLASS_PROBABILITIES and not is_raw
    total = probability_total(block, index) if has_probabilities else ONE
    for slot in range(block.outcomes[index].count):
        if slot or is_raw:
            at = put(text, at, SPACE)
        if is_raw:  # vw numbers the classes here, even if they have names
            at = put(text, put_integer(text, at, slot + task.first_class), COLON)
        else:
            at = put(text, put_class(task, slot + task.first_class, text, at), COLON)
        score = _class_score(task, block, index, slot, has_probabilities, total)
        at = put_general(text, at, score)
    return at


@inline
def put_numbers(
    _task: Task, _batch: Batch, block: Block, index: int, _is_raw: int, text: Span[U8], at: int
) -> int:
    """The scores as they are, between spaces."""
    for place in range(block.outcomes[index].count):
        at = put(text, at, SPACE) if place else at
        at = put_general(text, at, score_at(block, index, place))
    return at
