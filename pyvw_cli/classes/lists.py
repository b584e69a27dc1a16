"""What messages say about labels that are lists."""

from pyvw_cli.model.model import class_name
from pyvw_cli.native.loader import Kernel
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
    start, stop = (batch.examples[block.first + index + n].first_cost for n in (0, 1))
    label = ",".join(class_name(task, batch.costs[at].label) for at in range(start, stop))
    text: Span[int] = Span(U8, task.classes * longest_item(task))
    size = _put_predicted(task, block, index, text, 0)
    return label, bytes(text.first(size)).decode(errors="replace")
