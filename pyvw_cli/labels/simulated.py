"""Supervised labels, as a simulated bandit takes them."""

from pyvw_cli.labels.classes import NAMING, CostSensitiveLabel, MulticlassLabel
from pyvw_cli.labels.ldf import LdfLabel
from pyvw_cli.options.declared import Options
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import SHARED, Batch
from pyvw_kernels.records.table import Block


class SimulatedClassLabel(MulticlassLabel):
    """Classes start at 1 unless told: the first draw depends on it, and vw's models cannot say."""

    takes, first_class_is_fixed = NAMING, True


class SimulatedCostLabel(CostSensitiveLabel):
    takes, first_class_is_fixed = NAMING, True


class SimulatedLdfLabel(LdfLabel):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.task.class_output = learning.BEST_CLASS
        self.renamed = {"format_lines": "format_without_gaps"}

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        """vw shows what -p has for the first action."""
        head = block.first + index
        first = batch.examples[head + (batch.examples[head].kind == SHARED)]
        is_chosen = batch.costs[first.first_cost].label == block.outcomes[index].prediction
        return "known", super().describe(batch, block, index)[1] if is_chosen else "0"
