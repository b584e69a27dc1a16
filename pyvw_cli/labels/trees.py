"""Labels of classes, where a tree makes the prediction."""

from typing import Any

from pyvw_cli.labels.classes import MulticlassLabel, MultilabelLabel
from pyvw_cli.labels.label_type import OTHER_VALUE, listed_scores
from pyvw_cli.options.classes import MAX_CLASSES
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.table import Block


class TreeClassLabel(MulticlassLabel):
    """Classes start at 1, as in vw's trees, and have no scores."""

    takes = tuple(name for name in MulticlassLabel.takes if name != "indexing")
    first_class_is_fixed = True

    def score_stride(self, block: Block) -> int:
        return 1


class LabelTreeLabel(MultilabelLabel):
    unit, lists_actions = "labels.label_tree", True

    def score_stride(self, block: Block) -> int:
        return 1 + min(self.options.get("top_k") or MAX_CLASSES, self.task.classes)

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return self.max_class_bytes() * self.score_stride(Block())

    def value_form(self) -> int:
        return OTHER_VALUE

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        """With --probabilities, pairs of a class and its chance."""
        chances, start = listed_scores(block, index)[1:], index * block.score_stride + 1
        labels = [block.actions[start + place] for place in range(len(chances))]
        return list(zip(labels, chances, strict=True)) if self.options.probabilities else labels
