"""Events that end in slots, each of which takes one of the actions."""
# ruff: noqa: E501

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from pyvw_cli.labels.bandits import FAULTS
from pyvw_cli.labels.label_type import LabelType
from pyvw_cli.options.declared import Options
from pyvw_kernels.records import bandit_labels, slots
from pyvw_kernels.records.batch import FOLLOWING, SLOT, Batch, Cost
from pyvw_kernels.records.json import CCB_FORM, SLATES_FORM
from pyvw_kernels.records.slots import MAX_SLOTS
from pyvw_kernels.records.table import Block

_MAX_PAIR_BYTES = 24  # an action and its probability
_MAX_SHOWN = 2  # labels in the progress table


def _faults(prefix: str, form: str) -> dict[int, tuple[str, str]]:
    order = f"an event is `{prefix} shared`, its `{prefix} action` lines, and then its `{prefix} slot` lines"
    outcomes = (
        bandit_labels.BAD_OUTCOME,
        bandit_labels.NO_PROBABILITY,
        bandit_labels.BAD_PROBABILITY,
    )
    return FAULTS | {fault: (FAULTS[fault][0], form) for fault in outcomes} | {
        slots.BAD_LINE_KIND: (f"the label {{}} does not start with `{prefix} shared`, `{prefix} action` or `{prefix} slot`", f"{order}; put a space before the bar"),
        slots.LINE_OUT_OF_ORDER: ("{} comes after a slot", f"{order}; if an event starts here, put a blank line before it"),
        slots.NO_SLOTS: ("the event ends at {}, with no slot", f"{order}, with no blank line between them"),
        slots.TOO_MANY_SLOTS: (f"at {{}}, the event has more slots than actions, or over {MAX_SLOTS}", f"{order}; each slot takes an action of its own"),
        slots.EMPTY_SLOT: ("no action belongs to this slot", "give it a line `slates action SLOT | features`; slots count from 0"),
        slots.NO_SUCH_ACTION: ("{} is not one of the actions", f"they count from 0; {form}"),
        slots.NO_SUCH_SLOT: ("{} is not one of the slots", "an action is `slates action SLOT | features`, and slots count from 0"),
        slots.ACTION_NOT_OFFERED: ("in {}, the action is one that the slot could not have had", "an earlier slot took it, or the slot's own list leaves it out"),
        slots.BAD_DISTRIBUTION: ("in {}, the probabilities do not sum to 1", "list every action as `ACTION:PROBABILITY`, or only the one that was taken"),
        slots.NO_SLOT_CHOICE: ("the slate has a cost, but this slot has no action", form),
        slots.EXTRA_WORD: ("{} is one word too many before the bar", f"{form}; begin a tag with '"),
    }  # fmt: skip


class CcbLabel(LabelType):
    """Each slot has a cost of its own, and an action can fill only one."""

    name, unit, reader = "events with slots", "labels.slots", "labels.slot_reading.read_ccb"
    is_multiline = is_list = lists_actions = describes_unlabelled = True
    json_form = CCB_FORM
    faults: ClassVar[dict[int, tuple[str, str]]] = _faults(
        "ccb", "only a slot has a label: `ccb slot [ACTION:COST:PROBABILITY] [ALLOWED,ALLOWED,...]`"
    )

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if "all_slots_loss" in options.given:
            self.renamed = {"evaluate": "evaluate_all_slots"}

    def score_stride(self, block: Block) -> int:
        """Slots times actions is at most a quarter of the square of an event's lines."""
        return min(block.max_lines // 4 + 1, MAX_SLOTS)

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return _MAX_PAIR_BYTES

    def max_block_bytes(self, block: Block, lines: int, *, is_raw: bool) -> int:
        return lines * block.score_stride * _MAX_PAIR_BYTES

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        labels = []
        for slot in _slots_of(batch, block.first + index):
            logged = batch.costs[batch.examples[slot].first_cost]
            labels.append(self._label_text(batch, slot, logged) if logged.label >= 0 else "?")
        more = ["..."] * (len(labels) > _MAX_SHOWN)
        drawn = (str(pairs[0][0]) if pairs else "None" for pairs in self.value(batch, block, index))
        return ",".join(labels[:_MAX_SHOWN] + more), ",".join(drawn)

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        lists, stop = [], index * block.score_stride
        for slot in _slots_of(batch, block.first + index):
            start, stop = stop, stop + block.outcomes[slot - block.first].count
            number = self._numbering(batch, slot)
            lists.append(
                [(number(block.actions[at]), block.scores[at]) for at in range(start, stop)]
            )
        return lists

    def _label_text(self, batch: Batch, slot: int, logged: Cost) -> str:
        return f"{logged.label:.0f}:{logged.cost:g}"

    def _numbering(self, batch: Batch, slot: int) -> Callable[[float], int]:
        """From an action's place in the event to the user's number for it."""
        return int


class SlatesLabel(CcbLabel):
    """Each slot has actions of its own, and the whole slate has one cost."""

    name, reader, json_form = "slates", "labels.slot_reading.read_slates", SLATES_FORM
    faults: ClassVar[dict[int, tuple[str, str]]] = _faults(
        "slates", "the labels are `slates shared [COST]`, `slates action SLOT` and `slates slot [ACTION:PROBABILITY]`"
    )  # fmt: skip

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.renamed = {"evaluate": "evaluate_slates", "format_lines": "format_slates"}

    def _label_text(self, batch: Batch, slot: int, logged: Cost) -> str:
        return str(self._numbering(batch, slot)(logged.label))

    def _numbering(self, batch: Batch, slot: int) -> Callable[[float], int]:
        own = range(batch.examples[slot].first_cost + 1, batch.examples[slot + 1].first_cost)
        return {batch.costs[at].label: at - own.start for at in own}.__getitem__


def _slots_of(batch: Batch, head: int) -> Iterator[int]:
    for line in range(head + 1, batch.count):
        if batch.examples[line].role != FOLLOWING:
            return
        if batch.examples[line].kind == SLOT:
            yield line
