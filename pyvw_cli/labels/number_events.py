"""An event whose lines each have a number as their label, for --top."""

import math
from typing import Any

from pyvw_cli.labels.label_type import (
    MAX_PAIR_BYTES,
    OTHER_VALUE,
    LabelType,
    short_number,
)
from pyvw_cli.labels.simple import SimpleLabel
from pyvw_cli.options.declared import Options
from pyvw_kernels.records.batch import FOLLOWING, Batch
from pyvw_kernels.records.table import Block


class NumberEventLabel(SimpleLabel):
    name, unit = "events of numbers", "labels.number_events"
    reader, takes = "labels.number_events.read_labels", ()
    is_multiline = is_list = lists_actions = True
    is_default = advances_time = False

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.renamed = {"measure_loss": f"{SimpleLabel.unit}.measure_loss"}

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return MAX_PAIR_BYTES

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
    return ",".join("?" if math.isnan(n) else short_number(n) for n in numbers)
