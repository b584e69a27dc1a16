"""--cb_force_legacy and --eval: a bandit with K actions, reduced to --csoaa."""
# ruff: noqa: E501

from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.bandits import LegacyBanditLabel
from pyvw_cli.labels.classes import CostSensitiveLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, switch
from pyvw_cli.reductions.bandits.actions import WithActions, is_legacy, make_allowed
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES
from pyvw_cli.reductions.bandits.ensembles import cover_settings
from pyvw_cli.reductions.bandits.explorer import DEFAULT_EPSILON, Counting
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Room
from pyvw_kernels.memory import I64, Span
from pyvw_kernels.records import actions
from pyvw_kernels.records.actions import CbAlgsState, CbExploreState, LegacyModel, Logged
from pyvw_kernels.records.bandits import CB_TYPES
from pyvw_kernels.records.stack import Instance, Link


class _Legacy(WithActions):
    label_type = LegacyBanditLabel

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return is_legacy(given)

    def _equip(self, state: Any, first_estimator: int) -> Any:
        count = self.options.classes
        state.logged = Logged(allowed=make_allowed(count))
        state.logged.reserve(items=count)
        state.model = LegacyModel(task=self.parameters.task, first=first_estimator)
        state.model.reserve(estimates=count)
        return state

    def reach(self, state: Any, links: dict[str, Link]) -> None:
        state.model.scorer = links["reductions.scorer"]

    def reserve(self, state: Any, ec: Instance, room: Room) -> tuple[Instance, Room]:
        ec.reserve(costs=self.options.classes)
        return ec, room


class CbAlgs(_Legacy):
    eval = switch("With --cb, estimate the cost of the actions that stand before the log's labels.", kept=FIXED)  # fmt: skip

    unit, takes = "reductions.bandits.cb_algs", ("cb_type",)
    base_label_type, base_prediction_type = CostSensitiveLabel, "classes"
    prediction_type = "actions"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._cb_type = self.given["cb_type"]
        if self._cb_type in ("mtr", "sm") or (self.eval and self._cb_type == "dm"):
            raise UsageError(
                "--eval needs --cb_type dr or ips"
                if self.eval
                else "--cb_force_legacy needs --cb_type dr, ips or dm"
            )
        if self.eval and "cb_explore" in self.given:
            raise UsageError("--eval and --cb_explore cannot be used together")
        self.problems = 2 if self._cb_type == "dr" else 1

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cb_type": "dr", "csoaa": given["cb"]} | given

    def make_state(self) -> CbAlgsState:
        state = CbAlgsState(cb_type=CB_TYPES.index(self._cb_type), evaluates=self.eval)
        return self._equip(state, self.options.classes * (self.problems - 1))


class CbExplore(_Legacy, Counting):
    unit = "reductions.bandits.cb_explore"
    base_label_type, base_prediction_type = LegacyBanditLabel, "actions"
    prediction_type = PROBABILITIES

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        given, self._size = self.given, 1
        self._explorer, self.takes = actions.GREEDY, ("epsilon",)
        if "cover" in given:
            self._explorer, self.takes = actions.COVER, ("cover", "epsilon", "psi", "nounif")
            self._size, self.problems = given["cover"], given["cover"] + 1
        elif "bag" in given:
            self._explorer, self.takes, self.ignores = actions.BAG, ("bag",), ("epsilon",)
            self._size = self.problems = given["bag"]
        elif "first" in given:
            self._explorer, self.takes, self.ignores = actions.FIRST, ("first",), ("epsilon",)
        self.is_random = self._explorer == actions.BAG
        self.is_ordered = self._explorer in (actions.BAG, actions.FIRST)

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cb": given["cb_explore"]} | given

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._tau = Span.of(I64, [self.given.get("first", 0)])

    def make_state(self) -> CbExploreState:
        state = CbExploreState(
            shared=self.parameters.shared,
            explorer=self._explorer,
            epsilon=self.given.get("epsilon", DEFAULT_EPSILON),
            size=self._size,
            tau=self._tau,
        )
        if self._explorer == actions.COVER:
            state.cover = cover_settings(self.options, self.counter)
        state.reserve(chances=2 * self.options.classes, choices=self._size)
        return self._equip(state, self.options.classes)

    def reach(self, state: CbExploreState, links: dict[str, Link]) -> None:
        super().reach(state, links)
        state.policies = links["reductions.csoaa"]
