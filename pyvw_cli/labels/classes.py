"""Labels that are a class, a set of classes, or a cost for each of some classes."""

from typing import Any

from pyvw_cli.labels.label_type import CLASS_VALUE, OTHER_VALUE, ROW_VALUE, LabelType, listed_scores
from pyvw_cli.options.declared import Options
from pyvw_kernels.memory import F32, U8, Span
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.table import Block

NAMING = ("named_labels", "escaped_labels")


class MulticlassLabel(LabelType):
    name, unit, label_words = "classes", "labels.multiclass", 2
    takes: tuple[str, ...] = (*NAMING, "indexing", "classweight", "report", "plot")
    name_pattern = rb"^[ \t]*([^ \t]+)"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if options.class_names or options.classes < 0:
            self.reader = "labels.reading.read_names"
        if options.probabilities:
            self.task.class_output = learning.CLASS_PROBABILITIES
        elif options.scores:
            self.task.class_output = learning.CLASS_SCORES

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        task, predicted = self.task, block.outcomes[index].prediction
        prediction = self.class_name(predicted)
        if task.class_output == learning.CLASS_PROBABILITIES and not task.names:
            chance: Span[float] = Span(F32, 1)
            slot = int(predicted) - task.first_class
            self.kernel("measure_probability")(block, index, slot, chance)
            prediction += f"({100 * chance[0]:2.0f}%)"
        return self.class_name(batch.examples[block.first + index].label), prediction

    def value_form(self) -> int:
        return CLASS_VALUE if self.task.class_output == learning.BEST_CLASS else ROW_VALUE


class CostSensitiveLabel(LabelType):
    name, unit, is_list, lists_classes = "costs", "labels.cost_sensitive", True, True
    reader = "labels.reading.read_cost_lists"
    takes: tuple[str, ...] = (*NAMING, "indexing")
    name_pattern = rb"([^ \t]+?)(?::[-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)?(?![^ \t])"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if "cs_absolute_loss" in options.given:
            self.renamed = {"evaluate": "evaluate_absolute"}

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        return "known", self.class_name(block.outcomes[index].prediction)

    def value_form(self) -> int:
        return CLASS_VALUE


class MultilabelLabel(LabelType):
    name, unit, is_list, lists_classes = "sets of classes", "labels.multilabel", True, True
    reader, takes = "labels.reading.read_sets", NAMING
    name_pattern = rb"[^ \t,]+"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.task.first_class, self.first_class_is_fixed = 0, True
        if options.probabilities:  # each class's own, so not summing to 1
            self.task.class_output, self.task.link = learning.CLASS_SCORES, learning.LOGISTIC_LINK

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return self.max_class_bytes() * self.task.classes

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        label = ",".join(map(self.class_name, listed(batch, block.first + index)))
        text: Span[int] = Span(U8, self.max_line_bytes(is_raw=False))
        size = self.kernel("put_predicted")(self.task, block, index, text, 0)
        return label, bytes(text.first(size)).decode(errors="replace")

    def value_form(self) -> int:
        return OTHER_VALUE if self.task.class_output == learning.BEST_CLASS else ROW_VALUE

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        if self.value_form() == ROW_VALUE:
            return super().value(batch, block, index)
        outcome, scores = block.outcomes[index], listed_scores(block, index)
        clipped = (min(max(score, outcome.lowest), outcome.highest) for score in scores)
        return [label for label, score in enumerate(clipped) if score > 0]


def listed(batch: Batch, position: int) -> list[float]:
    """The classes in an example's list."""
    start, stop = batch.examples[position].first_cost, batch.examples[position + 1].first_cost
    return [batch.costs[at].label for at in range(start, stop)]
