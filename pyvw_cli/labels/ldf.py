"""An event with one line for each class to choose among, after a shared line if there is one."""

import math
from typing import Any, ClassVar

from pyvw_cli.labels.classes import NAMING
from pyvw_cli.labels.label_type import (
    CLASS_VALUE,
    MAX_PAIR_BYTES,
    OTHER_VALUE,
    LabelType,
    listed_scores,
    scores_by_action,
)
from pyvw_cli.options.declared import Options
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.parsing import BAD_CLASS
from pyvw_kernels.records.table import Block


class LdfLabel(LabelType):
    name, unit, reader = "events with costs", "labels.ldf", "labels.ldf.read_labels"
    is_multiline = is_list = lists_actions = True
    advances_time = False  # as in vw
    takes, takes_label_features = NAMING, True
    faults: ClassVar[dict[int, tuple[str, str]]] = {
        BAD_CLASS: (
            "the class {} is not a whole number of 0 or more",
            "list class names in --named_labels; `label:N` lines go at the top of a file",
        )
    }

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if options.get("csoaa_rank"):
            self.task.class_output = learning.CLASS_SCORES
        elif options.probabilities:
            self.task.class_output = learning.CLASS_PROBABILITIES

    def label_range(self) -> tuple[float, float]:
        mode = self.options.get("csoaa_ldf")
        learns_costs = mode and (self.options.get("ldf_override") or mode) in ("m", "multiline")
        return super().label_range() if learns_costs else (-math.inf, math.inf)

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return MAX_PAIR_BYTES

    def value_form(self) -> int:
        return CLASS_VALUE if self.task.class_output == learning.BEST_CLASS else OTHER_VALUE

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        if self.task.class_output == learning.CLASS_SCORES:
            return scores_by_action(block, index)
        if self.task.class_output == learning.CLASS_PROBABILITIES:
            return listed_scores(block, index)
        return super().value(batch, block, index)

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        is_ranked = self.task.class_output == learning.CLASS_SCORES
        return "known", self.class_name(block.outcomes[index].prediction) + "....." * is_ranked
