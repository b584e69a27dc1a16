"""A bandit's line, and a prediction that lists the costs of policies, for --multiworld_test."""

from pyvw_cli.labels.bandits import BanditLineLabel, describe_observed
from pyvw_cli.labels.label_type import listed_scores
from pyvw_cli.options.declared import Options
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.table import Block

MAX_POLICIES, MAX_ACTIONS = 256, 1 << 16
_MAX_GENERAL_BYTES = 16


class PolicyLabel(BanditLineLabel):
    name, unit, lists_actions = "bandit lines with policies", "labels.policies", False

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.task.has_classes, self.task.classes = True, MAX_ACTIONS

    def score_stride(self, block: Block) -> int:
        return MAX_POLICIES

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return _MAX_GENERAL_BYTES * MAX_POLICIES

    def value(self, batch: Batch, block: Block, index: int) -> list[float]:
        return listed_scores(block, index)

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        first = block.scores[index * MAX_POLICIES]
        costs = f"{first:.4f}" if block.outcomes[index].count else ""
        return describe_observed(batch, block.first + index), costs
