"""A prediction with a score for each class."""

from pyvw_kernels.labels.evaluation import clipped_score, linked, sigmoid
from pyvw_kernels.labels.formatting import put_class
from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.parsing.characters import COLON, SPACE
from pyvw_kernels.readable.digits import put, put_general, put_integer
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
        if has_probabilities:
            at = put_general(text, at, probability(block, index, slot, total))
        else:
            at = put_general(text, at, linked(task, clipped_score(block, index, slot)))
    return at
