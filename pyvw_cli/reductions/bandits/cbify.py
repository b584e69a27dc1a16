"""--cbify: plays a bandit against supervised data, and shows it only the costs of its choices."""
# ruff: noqa: E501

from typing import Any, ClassVar

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.bandits import LegacyBanditLabel
from pyvw_cli.labels.label_type import LabelType
from pyvw_cli.labels.simulated import SimulatedClassLabel, SimulatedCostLabel, SimulatedLdfLabel
from pyvw_cli.options.classes import class_count
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, KEPT, Option, real, switch
from pyvw_cli.reductions.bandits.actions import (
    CopiesLines,
    is_legacy,
    make_allowed,
    with_hashed_digits,
)
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Room
from pyvw_kernels.memory import I64, Span
from pyvw_kernels.records.actions import ActionLines, CbifyState, Simulator
from pyvw_kernels.records.stack import Instance


class Simulation(BanditReduction):
    # fmt: off
    loss0 = Option(real(-1e9, 1e9), 0.0, "What the right class costs a simulated bandit.", kept=KEPT)
    loss1 = Option(real(-1e9, 1e9), 1.0, "What a wrong class costs it.", kept=KEPT)
    # fmt: on

    label_type: ClassVar[type[LabelType]] = SimulatedClassLabel
    is_ordered = True
    prediction_type, base_prediction_type = "classes", PROBABILITIES

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        if "regcb" in given or "squarecb" in given:
            costs = sorted((given.get("loss0", 0.0), given.get("loss1", 1.0)))
            given = {"cb_min_cost": costs[0], "cb_max_cost": costs[1]} | given
        return {"cb_explore_adf": True} | given

    def attach(self, parameters: Parameters) -> None:
        import mmh3

        super().attach(parameters)
        self._seed = Span.of(I64, [mmh3.hash(b"vw", signed=False)])

    def make_simulator(self) -> Simulator:
        has_costs = self.label_type.is_list
        sign = -1 if "flip_loss_sign" in self.given and not has_costs else 1
        return Simulator(
            task=self.parameters.task,
            has_costs=has_costs,
            loss0=sign * self.loss0,
            loss1=sign * self.loss1,
            seed=self._seed,
        )


class _Cbify(Simulation):
    # fmt: off
    cbify = class_count("Simulate a bandit from the labels of --oaa, with this many actions.")
    cbify_cs = switch("With --cbify, take the labels of --csoaa.", kept=KEPT)
    flip_loss_sign = switch("With --cbify, negate --loss0 and --loss1.", kept=KEPT)
    # fmt: on

    takes = ("indexing",)

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        is_own = cls.label_type.is_list == ("cbify_cs" in given)
        return is_own and issubclass(cls, CopiesLines) != is_legacy(given)


class Cbify(_Cbify, CopiesLines):
    unit = "reductions.bandits.cbify"

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return with_hashed_digits(super().imply(given))

    def make_state(self) -> CbifyState:
        return CbifyState(simulator=self.make_simulator(), copies=self.make_copies())


class CbifyCosts(Cbify):
    label_type = SimulatedCostLabel


class LegacyCbify(_Cbify):
    unit, base_label_type = "reductions.bandits.cbify_legacy", LegacyBanditLabel

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if options.classes < 0 or options.indexing == 0:
            raise UsageError("--cb_force_legacy needs classes that are numbers from 1")

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cb_explore": given["cbify"]} | given

    def make_state(self) -> CbifyState:
        copies = ActionLines(allowed=make_allowed(self.options.classes))
        return CbifyState(simulator=self.make_simulator(), copies=copies)


class LegacyCbifyCosts(LegacyCbify):
    label_type = SimulatedCostLabel


class CbifyLdf(Simulation):
    cbify_ldf = switch("Simulate a bandit from the events of --csoaa_ldf.", kept=FIXED)

    unit, label_type = "reductions.bandits.cbify_ldf", SimulatedLdfLabel
    takes = ("cb_min_cost", "cb_max_cost")  # the models of vw always have them

    def make_state(self) -> CbifyState:
        return CbifyState(simulator=self.make_simulator())

    def reserve(self, state: CbifyState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        state.reserve(classes=room.lines)
        return ec, room
