"""--regcb and --squarecb: the explorers that rely on a regressor's estimates of the costs."""
# ruff: noqa: E501

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, KEPT, Option, optional, real, switch
from pyvw_cli.reductions.bandits.explorer import Counting, Explorer
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.records.exploration import ConfidenceState
from pyvw_kernels.records.stack import Instance


class _Regression(Explorer, Counting):
    # fmt: off
    mellowness = optional(real(0), "Widens the bounds on costs: 0.1 with --regcb or --cs_active, 0.001 with --elim, 1 with --active.", kept=KEPT)
    cb_min_cost = Option(real(), 0.0, "The lowest possible cost, for those bounds.", kept=KEPT)
    cb_max_cost = Option(real(), 1.0, "The highest possible cost.", kept=KEPT)
    # fmt: on

    _default_mellowness: float

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        assert isinstance(below[0], Optimizer)
        if self.given["cb_type"] != "mtr":
            raise UsageError("--regcb and --squarecb need --cb_type mtr")
        if self.needs_sensitivity and not below[0].sensitivity:
            raise UsageError("--regcb and --elim need gradient descent, --ftrl, --coin or --pistol")
        if self.needs_sensitivity and self.cb_min_cost >= self.cb_max_cost:
            raise UsageError("--cb_min_cost must be below --cb_max_cost")
        self.is_ordered = self.needs_sensitivity

    def make_state(self) -> ConfidenceState:
        return ConfidenceState(
            shared=self.parameters.shared,
            counter=self.counter,
            mellowness=self.given.get("mellowness", self._default_mellowness),
            min_cost=self.cb_min_cost,
            max_cost=self.cb_max_cost,
            is_testing=self.options.testonly,
        )

    def reserve(self, state: ConfidenceState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        state.reserve(lower_bounds=room.lines)
        return ec, room


class RegCb(_Regression):
    # fmt: off
    regcb = switch("Explore uniformly among the actions that could be the best.", kept=FIXED)
    regcbopt = switch("Take the action that could cost least.", kept=FIXED)
    # fmt: on

    unit, needs_sensitivity, _default_mellowness = "reductions.bandits.regcb", True, 0.1
    ignores = ("epsilon",)

    def make_state(self) -> ConfidenceState:
        state = super().make_state()
        state.is_optimistic, state.first_only = self.regcbopt, self.first_only
        return state


class SquareCb(_Regression):
    # fmt: off
    squarecb = switch("Explore an action the less, the further its score is from the best.", kept=FIXED)
    gamma_scale = Option(real(0), 10.0, "How greedy --squarecb is.", kept=KEPT)
    gamma_exponent = Option(real(0), 0.5, "The power of the number of events by which that grows.", kept=KEPT)
    elim = switch("With --squarecb, leave out the actions that --regcb would.", kept=KEPT)
    # fmt: on

    unit, _default_mellowness = "reductions.bandits.squarecb", 0.001

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.needs_sensitivity = self.elim
        self.ignores = ("epsilon",) * self.elim

    def make_state(self) -> ConfidenceState:
        state = super().make_state()
        state.epsilon, state.eliminates = self.epsilon or 0, self.elim
        state.gamma_scale, state.gamma_exponent = self.gamma_scale, self.gamma_exponent
        return state
