"""What the progress table and --audit say about labels that are lists."""

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import class_name
from pyvw_cli.training.predictions import longest_item
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import COST_SENSITIVE, Task
from pyvw_kernels.records.table import Block

_put_predicted = Kernel("classes.lists.put_predicted")


def describe(task: Task, batch: Batch, block: Block, index: int) -> tuple[str, str]:
    """The label and the prediction, for the progress table."""
    if task.kind == COST_SENSITIVE:
        return "known", class_name(task, block.outcomes[index].prediction)
    label = ",".join(class_name(task, label) for label in _listed(batch, block.first + index))
    text: Span[int] = Span(U8, task.classes * longest_item(task))
    size = _put_predicted(task, block, index, text, 0)
    return label, bytes(text.first(size)).decode(errors="replace")


def listed_slots(task: Task, batch: Batch, position: int) -> list[int]:
    """The classes that --csoaa chooses among, if the example lists any."""
    slots = (int(label) - task.first_class for label in _listed(batch, position))
    return [slot for slot in slots if task.kind == COST_SENSITIVE and 0 <= slot < task.classes]


def _listed(batch: Batch, position: int) -> list[float]:
    start, stop = batch.examples[position].first_cost, batch.examples[position + 1].first_cost
    return [batch.costs[at].label for at in range(start, stop)]
