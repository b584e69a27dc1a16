"""The reductions that give each class a copy of the weights."""
# ruff: noqa: E501

from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.classes import CostSensitiveLabel, MulticlassLabel, MultilabelLabel
from pyvw_cli.options.classes import class_count
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, Option, switch, whole
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.records.reductions import ClassesState


class _OneCopyEach(Reduction):
    section, is_mergeable, allows_hogwild = "Classes", True, True
    _scores_while_learning = False

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = max(options.classes, 1)

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self.updates_together = below[-1].is_separable

    def make_state(self) -> ClassesState:
        state = ClassesState(task=self.parameters.task, targets=self.make_targets())
        state.scores_while_learning = self._scores_while_learning
        return state


# fmt: off
class OneAgainstAll(_OneCopyEach):
    oaa = class_count("Learn this many classes, one against all; auto finds their names in the data.")
    multinomial = switch("With --oaa, learn softmax logistic regression.", kept=FIXED)
    oaa_subsample = Option(whole(0), 0, "With --oaa, let only this many wrong classes learn from each example.")

    label_type, prediction_type = MulticlassLabel, "classes"
    takes = ("probabilities", "scores")

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return not 0 < given.get("oaa_subsample", 0) < given.get("oaa", 0)

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        optimizer = below[0]
        assert isinstance(optimizer, Optimizer)
        if self.multinomial and optimizer.counts_first:
            raise UsageError("--multinomial needs an optimizer that follows a gradient")
        if self.multinomial and self.given.get("loss_function", "logistic") != "logistic":
            raise UsageError("--multinomial needs --loss_function logistic")
        is_softmax = self.multinomial or not optimizer.has_update_rule  # as Naive Bayes is
        self.unit = "reductions.multinomial" if is_softmax else "reductions.oaa"
        self._scores_while_learning = optimizer.counts_first
        self.updates_together = True


class CostSensitiveOaa(_OneCopyEach):
    csoaa = class_count("Learn a cost for each class, from labels such as 1:0.5 3:2.")
    cs_absolute_loss = switch("With --csoaa, report the chosen class's cost itself, not that above the lowest.")

    unit, label_type, prediction_type = "reductions.csoaa", CostSensitiveLabel, "classes"


class MultilabelOaa(_OneCopyEach):
    multilabel_oaa = class_count("Learn any number of classes for each example, from labels such as 0,2.")

    unit, label_type, prediction_type = "reductions.multilabel_oaa", MultilabelLabel, "sets of classes"
    takes = ("probabilities",)
# fmt: on
