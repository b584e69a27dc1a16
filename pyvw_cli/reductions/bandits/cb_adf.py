"""--cb_adf: learns to rank an event's actions from the cost of the one that was taken."""
# ruff: noqa: E501

import math
from collections.abc import Callable
from typing import Any, ClassVar

from pyvw_cli.labels.bandits import BanditEventLabel
from pyvw_cli.labels.label_type import LabelType
from pyvw_cli.labels.ldf import LdfLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, KEPT, Option, choice, real, switch
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.memory import Span
from pyvw_kernels.records.bandits import CB_TYPES, CbAdfState, CostModel, EventCounts
from pyvw_kernels.records.stack import Instance, Link

SCORES, PROBABILITIES = "action scores", "action probabilities"


class BanditReduction(Reduction):
    section, is_bandit = "Contextual bandits", True
    label_type: ClassVar[type[LabelType]] = BanditEventLabel
    base_label_type: ClassVar[type[LabelType]] = BanditEventLabel
    prediction_type = base_prediction_type = SCORES


class CbAdf(BanditReduction):
    # fmt: off
    cb_adf = switch("Learn from a bandit's log, whose events have a line for each action.", kept=FIXED)
    cb_type = Option(choice(*CB_TYPES), "mtr", "How the one known cost is learned from.", kept=FIXED)
    clip_p = Option(real(0, 1), 0.0, "While learning, raise logged probabilities to at least this.", kept=KEPT)
    rank_all = switch("Predict every action's score, the lowest first.", kept=KEPT)
    # fmt: on

    unit, base_label_type = "reductions.bandits.cb_adf", LdfLabel

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = 2 if self.cb_type == "dr" else 1

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cb_type": "mtr", "csoaa_ldf": "multiline", "csoaa_rank": True} | given

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        assert isinstance(below[0], Optimizer)
        self._optimizer = below[0]
        self._step = self.problems * math.prod(layer.problems for layer in below)
        self._policies = math.prod(layer.problems for layer in above)

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._counts: Span[EventCounts] = Span(EventCounts, self._policies)

    def describe(self) -> list[str]:
        return [f"cb_type = {self.cb_type}"]

    def make_state(self) -> CbAdfState:
        return CbAdfState(
            cb_type=CB_TYPES.index(self.cb_type),
            clip_p=self.clip_p,
            step=self._step,
            counts=self._counts,
            model=CostModel(task=self.parameters.task),
        )

    def reach(self, state: CbAdfState, links: dict[str, Link]) -> None:
        state.model.scorer = links["reductions.scorer"]

    def reserve(self, state: CbAdfState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        state.reserve(ranked=room.lines)
        state.model.reserve(estimates=2 * room.lines)
        return ec, room

    def save_state(self, can_resume: bool) -> bytes:
        has_all = len(self._optimizer.normalizers) > 1 and not self.options.predict_only_model
        return bytes(self._counts.first(self._policies if has_all else 1))

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        counts = self._counts.first(self._policies if self.stored.per_model_save_load else 1)
        counts[:] = read(len(counts))
