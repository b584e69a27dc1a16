"""--top: the best lines of each event."""

import math
from typing import Any

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.label_type import MAX_NUMBER_BYTES, OTHER_VALUE, LabelType
from pyvw_cli.labels.simple import SimpleLabel
from pyvw_cli.options.option import KEPT, optional, whole
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.records.batch import FOLLOWING, Batch
from pyvw_kernels.records.table import Block
from pyvw_kernels.records.wrappers import TopState


class NumberEventLabel(SimpleLabel):
    name, unit = "events of numbers", "labels.number_events"
    reader, takes = "labels.number_events.read_labels", ()
    is_multiline = is_list = lists_actions = True
    is_default = advances_time = False

    def kernel(self, name: str) -> Kernel:
        return (
            Kernel(f"{SimpleLabel.unit}.{name}") if name == "measure_loss" else super().kernel(name)
        )

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return MAX_NUMBER_BYTES + 16

    def value_form(self) -> int:
        return OTHER_VALUE

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        return LabelType.value(self, batch, block, index)

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        examples, stop = batch.examples, index + 1
        while stop < min(block.count, index + 8) and examples[block.first + stop].role == FOLLOWING:
            stop += 1
        lines = range(index, stop)
        labels = [batch.costs[examples[block.first + at].first_cost].cost for at in lines]
        return _listed(labels), _listed([block.outcomes[at].line_score for at in lines])


def _listed(numbers: list[float]) -> str:
    words = ("?" if math.isnan(n) else f"{n:.2f}".rstrip("0").rstrip(".") for n in numbers)
    return ",".join(words)


class TopK(Reduction):
    top = optional(whole(1), "Predict this many best lines of each event.", kept=KEPT)

    unit, label_type, prediction_type = "reductions.top", NumberEventLabel, "lines"

    def make_state(self) -> TopState:
        return TopState(shared=self.parameters.shared, task=self.parameters.task, k=self.top)
