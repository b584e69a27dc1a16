"""--bootstrap and --boosting: several models of one problem."""
# ruff: noqa: E501

import struct
from collections.abc import Callable

from pyvw_cli.core.errors import DamagedModelError, UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.ensembles import BoostingLabel, BootstrapLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, KEPT, Option, choice, optional, real, whole
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.ensembles import (
    ADABOOST_OL,
    BBM,
    BOOSTING_ALGORITHMS,
    Booster,
    BoostingState,
    BootstrapState,
    Members,
)
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.stack import Instance

_fill_binomial = Kernel("reductions.boosting.fill_binomial")

MAX_MEMBERS = 4096


class _Ensemble(Reduction):
    section, needs_online_optimizer = "Ensembles and uncertainty", True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self._is_separable = below[-1].is_separable
        self._is_output = all(layer.label_type.is_default for layer in above)
        if self.options.link != "identity" and not self._is_output:
            raise UsageError("--link applies to an ensemble only where it predicts numbers")

    def _make_members(self) -> Members:
        return Members(
            shared=self.parameters.shared,
            task=self.parameters.task if self._is_output else Task(),
            targets=self.make_targets(),
            is_separable=self._is_separable,
            is_output=self._is_output,
        )


class Bootstrap(_Ensemble):
    # fmt: off
    bootstrap = optional(whole(1, MAX_MEMBERS), "Learn this many models on resampled data; -p adds their range.", kept=FIXED)
    bs_type = Option(choice("mean", "vote"), "mean", "How --bootstrap combines its models.", kept=KEPT)
    # fmt: on

    unit, label_type, is_random = "reductions.bootstrap", BootstrapLabel, True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = self.bootstrap or 1

    def make_state(self) -> BootstrapState:
        return BootstrapState(members=self._make_members(), votes=self.bs_type == "vote")

    def reserve(self, state: BootstrapState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        ec.reserve(scores=self.problems + 1)
        return ec, room


class Boosting(_Ensemble):
    # fmt: off
    boosting = optional(whole(1, MAX_MEMBERS), "Boost this many models, for the labels -1 and 1.", kept=FIXED)
    alg = Option(choice(*BOOSTING_ALGORITHMS), "BBM", "The algorithm of --boosting.", kept=FIXED)
    gamma = Option(real(0, 0.5), 0.1, "For BBM, how much better than chance each model is.", kept=KEPT)
    # fmt: on

    unit, label_type = "reductions.boosting", BoostingLabel

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems, self._algorithm = self.boosting or 1, BOOSTING_ALGORITHMS.index(self.alg)
        self.is_random = self.is_ordered = self._algorithm == ADABOOST_OL

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._booster = Booster(
            algorithm=self._algorithm,
            alphas=Span.of(F32, [self._algorithm == BBM] * self.problems),
            stop_chances=Span.of(F32, [1] * self.problems),
        )

    def start(self) -> None:
        if self._algorithm == BBM and not self.options.testonly:
            self._booster.reserve(binomial=self.problems**2)
            _fill_binomial(self._booster, float(self.gamma))

    def make_state(self) -> BoostingState:
        return BoostingState(members=self._make_members(), booster=self._booster)

    def _saved_spans(self) -> list[Span[float]]:
        return [self._booster.alphas, self._booster.stop_chances][: self._algorithm]

    def save_state(self, can_resume: bool) -> bytes:
        saved = b"".join(span.bytes for span in self._saved_spans())
        return saved and struct.pack("<i", self.problems) + saved

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        if self._saved_spans() and read(4) != struct.pack("<i", self.problems):
            raise DamagedModelError("its boosting weights are damaged")
        for span in self._saved_spans():
            span.bytes[:] = read(len(span.bytes))
