"""A bandit's labels: the action that was taken, its cost, and the chance that it had."""
# ruff: noqa: E501

import math
from typing import Any, ClassVar

from pyvw_cli.labels.label_type import (
    MAX_PAIR_BYTES,
    LabelType,
    listed_scores,
    scores_by_action,
    short_number,
)
from pyvw_cli.options.declared import Options
from pyvw_kernels.records import bandit_labels, learning
from pyvw_kernels.records.batch import UNLABELLED, Batch, Cost
from pyvw_kernels.records.json import BANDIT_FORM
from pyvw_kernels.records.table import Block

_SKIP = "or pass --skip_bad_lines"
_FORM = "a label is `ACTION:COST:PROBABILITY`"
FAULTS = {
    bandit_labels.BAD_ACTION: ("{} is not one of the actions", f"{_FORM}, and actions go from 1 to the number after --cb or --cb_explore"),
    bandit_labels.BAD_OUTCOME: ("in {}, the cost is not a finite number", f"{_FORM}; fix it, {_SKIP}"),
    bandit_labels.NO_PROBABILITY: ("{} has a cost but no probability", f"{_FORM}; give the chance with which the action was chosen, {_SKIP}"),
    bandit_labels.BAD_PROBABILITY: ("in {}, the probability is not above 0 and at most 1", f"{_FORM}; write 25% as 0.25, and leave out the label where there is no cost"),
    bandit_labels.SECOND_COST: ("{} is the second action with a cost in its event", "only the action that was taken has one; if an event starts between them, put a blank line before it"),
    bandit_labels.SECOND_LABEL: ("{} is one word too many before the bar", "each action has a line, `[ACTION:COST:PROBABILITY] | features`; begin a tag with '"),
    bandit_labels.REPEATED_CHOICE: ("the action {} is listed twice", f"list each allowed action once, {_SKIP}"),
    bandit_labels.TOUCHES_BAR: ("{} touches the bar, so it is a tag and not a label", "put a space after a label, or begin a tag with '"),
    bandit_labels.NO_POLICY_ACTION: ("the label at {} is not a policy's action and then the log's label", "a label of --eval is `ACTION ACTION:COST:PROBABILITY`"),
}  # fmt: skip


class _BanditLabel(LabelType):
    unit = "labels.bandits"
    is_list = is_bandit_log = lists_actions = True
    json_form = BANDIT_FORM
    faults: ClassVar[dict[int, tuple[str, str]]] = FAULTS

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if "cb_explore_adf" in options.given:
            self.renamed = {"evaluate": "evaluate_probabilities"}
        if "cb_explore_adf" in options.given or "rank_all" in options.given:
            self.task.class_output = learning.CLASS_SCORES

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        return scores_by_action(block, index)

    @property
    def ends_with_blank(self) -> bool:
        return self.lists_actions

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        start = index * block.score_stride
        score = short_number(block.scores[start])
        return describe_observed(batch, block.first + index), f"{block.actions[start]}:{score}"


class BanditEventLabel(_BanditLabel):
    """An event with a line for each action, after a shared line if there is one."""

    name, reader, is_multiline = "bandit events", "labels.bandit_reading.read_events", True

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return MAX_PAIR_BYTES


class ReplayedEventLabel(BanditEventLabel):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.renamed = {"evaluate": "evaluate_replay"}

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        return "known", super().describe(batch, block, index)[1]


class BanditLineLabel(_BanditLabel):
    """One line, with actions from 1 to K."""

    name, reader = "bandit lines", "labels.bandit_reading.read_lines"
    first_class_is_fixed = True

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return MAX_PAIR_BYTES * self.task.classes

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        if "cb_explore" in self.options.given:
            return super().value(batch, block, index)
        return block.actions[index * block.score_stride]


class LegacyBanditLabel(BanditLineLabel):
    """As that, with the predictions of --cb_force_legacy and --eval."""

    name, unit, lists_actions = "legacy bandit lines", "labels.legacy_bandits", False

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if "eval" in options.given:
            self.reader = "labels.bandit_reading.read_evaluations"
        if "cb_explore" in options.given:
            self.task.class_output = learning.CLASS_SCORES

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        if self.task.class_output == learning.BEST_CLASS:
            return int(block.outcomes[index].prediction)
        return listed_scores(block, index)

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        position, start = block.first + index, index * block.score_stride
        if self.task.class_output == learning.BEST_CLASS:
            return describe_observed(batch, position), f"{block.outcomes[index].prediction:.0f}"
        best = max(range(self.task.classes), key=lambda action: block.scores[start + action])
        return describe_observed(batch, position, 6), f"{best + 1}:{block.scores[start + best]:f}"


def observed_cost(batch: Batch, position: int) -> Cost:
    """That of a labelled example or event."""
    at = batch.examples[position].first_cost
    while math.isnan(batch.costs[at].cost):
        at += 1
    return batch.costs[at]


def describe_observed(batch: Batch, position: int, digits: int = 2) -> str:
    if batch.examples[position].role == UNLABELLED:
        return ""
    own = observed_cost(batch, position)
    return f"{own.label:.0f}:{own.cost:.{digits}g}:{own.probability:.{digits}g}"
