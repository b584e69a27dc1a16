"""The reductions that ask how far one more example would move a prediction."""
# ruff: noqa: E501

import struct
from collections.abc import Callable

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DamagedModelError, UsageError
from pyvw_cli.labels.classes import CostSensitiveLabel
from pyvw_cli.labels.ensembles import ConfidenceLabel
from pyvw_cli.options.classes import class_count
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import KEPT, Option, real, switch, whole
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.memory import Span
from pyvw_kernels.records.ensembles import (
    ActiveState,
    CostRange,
    CsActiveState,
    Members,
    QueryHistory,
    SignConfidenceState,
)
from pyvw_kernels.records.stack import Instance


class _Sensitive(Reduction):
    section, needs_online_optimizer = "Ensembles and uncertainty", True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self.refuse("baseline")
        self.needs_sensitivity = not self.options.testonly
        self._is_separable = below[-1].is_separable
        is_bare = all(layer.is_passive for layer in above)
        if self.prediction_type == "numbers" and not is_bare:
            raise UsageError(f"{self.flag} needs a linear model that predicts one number")


class Confidence(_Sensitive):
    # fmt: off
    confidence = switch("Add to -p the weight of evidence that would flip each prediction's sign.", kept=KEPT)
    confidence_after_training = switch("Measure that after learning from the example.")
    # fmt: on

    label_type = ConfidenceLabel

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.unit = "" if options.testonly else "reductions.confidence"

    def start(self) -> None:
        if self.options.testonly:
            messages.warn(
                "--confidence has no effect with -t, as in vw; give rows without labels instead"
            )

    def make_state(self) -> SignConfidenceState:
        return SignConfidenceState(is_after_learning=self.confidence_after_training)

    def reserve(
        self, state: SignConfidenceState, ec: Instance, room: Room
    ) -> tuple[Instance, Room]:
        ec.reserve(scores=2)
        return ec, room


class _Querying(_Sensitive):
    takes = ("mellowness",)
    simulation = switch("Hide each label until the active learner asks for it.", kept=KEPT)

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._history = QueryHistory()
        if not (self.simulation or options.testonly):
            raise UsageError(f"{self.flag} needs --simulation: pyvw does not ask for labels")

    def summarize(self) -> list[str]:
        return [f"total queries = {self._history.queries}"] * (self._history.queries > 0)


class ActiveLearning(_Querying):
    active = switch("Learn from only the labels that would be worth asking for.", kept=KEPT)

    is_random = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.unit = "" if options.testonly else "reductions.active"
        self._label_range = struct.pack("<ff", 0, 1)  # only vw's interactive mode uses it

    def make_state(self) -> ActiveState:
        return ActiveState(
            shared=self.parameters.shared,
            task=self.parameters.task,
            history=self._history,
            mellowness=self.given.get("mellowness", 1),
        )

    def save_state(self, can_resume: bool) -> bytes:
        return self._label_range

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        if (9, 0) <= version < (9, 4) or version >= (9, 10):
            self._label_range = read(len(self._label_range))
            lowest, highest = struct.unpack("<ff", self._label_range)
            if not lowest <= 0 < 1 <= highest:
                raise DamagedModelError("vw left out a part of --active, and cannot read it either")


class CostSensitiveActive(_Querying):
    # fmt: off
    cs_active = class_count("As --csoaa, from only the costs that would be worth asking for.")
    cost_min = Option(real(), 0.0, "The lowest cost that --cs_active expects.", kept=KEPT)
    cost_max = Option(real(), 1.0, "The highest such cost.", kept=KEPT)
    range_c = Option(real(0), 0.5, "How uncertain a cost must be for --cs_active to ask.", kept=KEPT)
    domination = Option(whole(0, 1), 1, "With 0, --cs_active also asks about classes that cannot win.", kept=KEPT)
    # fmt: on

    unit = "reductions.cs_active"
    label_type, prediction_type = CostSensitiveLabel, "classes"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = max(options.classes, 1)
        if options.loss_function != "squared":
            raise UsageError("--cs_active needs --loss_function squared")
        if self.cost_min >= self.cost_max:
            raise UsageError("--cost_min must be below --cost_max")

    def start(self) -> None:
        shared = self.parameters.shared
        if not shared.lowest_is_fixed:
            shared.lowest = min(shared.lowest, self.cost_min)
        if not shared.highest_is_fixed:
            shared.highest = max(shared.highest, self.cost_max)

    def make_state(self) -> CsActiveState:
        return CsActiveState(
            task=self.parameters.task,
            history=self._history,
            mellowness=self.given.get("mellowness", 0.1),
            classes=Members(
                shared=self.parameters.shared,
                targets=self.make_targets(),
                is_separable=self._is_separable,
            ),
            range_factor=self.range_c,
            uses_domination=self.domination,
            bounds=CostRange(self.cost_min, self.cost_max),
            ranges=Span(CostRange, self.problems),
        )
