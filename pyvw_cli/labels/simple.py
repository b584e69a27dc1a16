"""A label that is one number."""

import math

from pyvw_cli.labels.label_type import NUMBER_VALUE, LabelType
from pyvw_cli.options.declared import Options
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.progress import LossStatistics, Mean
from pyvw_kernels.records.table import Block


class SimpleLabel(LabelType):
    name, unit = "numbers", "labels.simple"
    is_default = True
    takes: tuple[str, ...] = ("classweight", "report", "plot")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.task.is_regression = True

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        label = batch.examples[block.first + index].label
        if self.task.is_binary and label == -1:
            label = self.task.negative_label
        return f"{label:.4f}", f"{block.outcomes[index].prediction:.4f}"

    def value_form(self) -> int:
        return NUMBER_VALUE

    def value(self, batch: Batch, block: Block, index: int) -> float:
        return block.outcomes[index].prediction

    def summarize(self, stats: LossStatistics) -> list[str]:
        """The best constant: for the squared loss, and for some others given only two labels."""
        task, weight = self.task, stats.loss.weight
        low, high = sorted((stats.first_label, stats.second_label))
        if not stats.distinct_labels or low == high or weight <= 0:
            return []
        if self.options.dont_output_best_constant:
            return []
        high_weight = (stats.label_sum - low * weight) / (high - low)
        low_weight, kind = weight - high_weight, task.loss.kind
        if kind in (learning.SQUARED, learning.CLASSIC):
            constant = stats.label_sum / weight
        elif stats.distinct_labels > 2 or kind in (learning.EXPECTILE, learning.POISSON):
            return []
        elif kind == learning.QUANTILE:
            constant = high if task.loss.asymmetry * weight < high_weight else low
        elif kind == learning.HINGE or min(low_weight, high_weight) <= 0:
            constant = 1.0 if high_weight > low_weight else -1.0
        else:
            constant = math.log(high_weight / low_weight)
        lines, loss = [f"best constant = {constant:.6f}"], Mean()
        if stats.distinct_labels <= 2:
            measure = self.kernel("measure_loss")
            measure(task, constant, low, low_weight, loss)
            measure(task, constant, high, high_weight, loss)
            lines.append(f"best constant's loss = {loss.total / loss.weight:.6f}")
        return lines


class BinaryLabel(SimpleLabel):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.task.is_regression, self.task.is_binary = False, True
