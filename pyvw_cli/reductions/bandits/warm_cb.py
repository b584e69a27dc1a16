"""--warm_cb: a simulated bandit that first learns from some fully labelled examples."""
# ruff: noqa: E501

import math
from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.simulated import SimulatedCostLabel
from pyvw_cli.options.classes import class_count
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import KEPT, Option, real, switch, whole
from pyvw_cli.reductions.bandits.actions import CopiesLines
from pyvw_cli.reductions.bandits.cbify import Simulation
from pyvw_cli.reductions.bandits.explorer import DEFAULT_EPSILON
from pyvw_cli.reductions.parameters import Parameters
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.actions import WarmCbState, WarmProgress
from pyvw_kernels.records.stack import Link

_MAX_COUNT = 2**32 - 1
_MULTIPLIER, _STEP = 28904713, 4832917  # vw's, from a feature's cell to an action's


class WarmCb(Simulation, CopiesLines):
    # fmt: off
    warm_cb = class_count("As --cbify, after a warm start on fully labelled examples.")
    warm_cb_cs = switch("With --warm_cb, take the labels of --csoaa.", kept=KEPT)
    warm_start = Option(whole(0, _MAX_COUNT), 0, "The examples of the warm start.")
    interaction = Option(whole(0, _MAX_COUNT), _MAX_COUNT, "The examples of the bandit's phase that follows.")
    warm_start_update = switch("Learn during the warm start.")
    interaction_update = switch("Learn during the bandit's phase.")
    sim_bandit = switch("Show only the chosen action's cost during the warm start too.")
    choices_lambda = Option(whole(1, 1024), 1, "Try this many shares of the weight for the bandit's phase.", kept=KEPT)
    lambda_scheme = Option(whole(1, 4), 1, "Centre those on 0.5 (1, 2) or on epsilon / (1 + epsilon) (3, 4); 2 and 4 include 0 and 1.")
    corrupt_prob_warm_start = Option(real(0, 1), 0.0, "The chance that a label of the warm start is replaced.")
    corrupt_type_warm_start = Option(whole(1, 3), 1, "Replace it by any class (1), the next (2), or --overwrite_label (3).")
    overwrite_label = Option(whole(0, _MAX_COUNT), 1, "The class of corruption type 3.")
    # fmt: on

    unit, takes, is_random = "reductions.bandits.warm_cb", ("indexing",), True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = self.choices_lambda
        if self.warm_cb_cs and self.corrupt_prob_warm_start:
            raise UsageError(
                "--corrupt_prob_warm_start replaces classes, and --warm_cb_cs has costs"
            )

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return cls.label_type.is_list == ("warm_cb_cs" in given)

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._progress = WarmProgress(costs=Span(F32, self.problems))

    def _lambdas(self) -> list[float]:
        """Each policy's share of the weight for the bandit's phase."""
        if self.warm_start_update != self.interaction_update:
            return [float(self.interaction_update)] * self.problems
        epsilon, middle = self.given.get("epsilon", 0), self.problems // 2
        centre = 0.5 if self.lambda_scheme <= 2 else epsilon / (1 + epsilon)
        lambdas = [centre / 2**halvings for halvings in range(middle, 0, -1)]
        lambdas += [1 - (1 - centre) / 2**halvings for halvings in range(self.problems - middle)]
        if self.lambda_scheme in (2, 4):
            lambdas[0], lambdas[-1] = 0, 1
        return lambdas

    def _weights(self, is_warm: bool) -> Span[float]:
        """They keep the total weight of the two phases."""
        warm, later, weights = self.warm_start, self.interaction, []
        for share in self._lambdas() * (
            self.warm_start_update if is_warm else self.interaction_update
        ):
            total = (1 - share) * warm + share * later
            weights.append((1 - share if is_warm else share) * (warm + later) / (total or math.inf))
        return Span.of(F32, weights)

    def make_state(self) -> WarmCbState:
        copies = self.make_copies()
        copies.kept, copies.multiplier, copies.step = -1, _MULTIPLIER, _STEP
        return WarmCbState(
            shared=self.parameters.shared,
            simulator=self.make_simulator(),
            copies=copies,
            progress=self._progress,
            warm_start=self.warm_start,
            interaction=self.interaction,
            sim_bandit=self.sim_bandit,
            warm_weights=self._weights(is_warm=True),
            interaction_weights=self._weights(is_warm=False),
            corruption=self.corrupt_type_warm_start,
            corruption_chance=self.corrupt_prob_warm_start,
            overwrite_label=self.overwrite_label,
        )

    def reach(self, state: WarmCbState, links: dict[str, Link]) -> None:
        state.supervised = links["reductions.csoaa_ldf"]

    def summarize(self) -> list[str]:
        progress, lambdas = self._progress, self._lambdas()
        best = min(range(self.problems), key=progress.costs.__getitem__)
        count, epsilon = progress.interaction_count, self.given.get("epsilon", DEFAULT_EPSILON)
        return [
            f"average variance estimate = {progress.variance_sum / count if count else math.nan:g}",
            f"theoretical average variance = {self.options.classes / epsilon if epsilon else math.inf:g}",
            f"last lambda chosen = {lambdas[best]:g} among lambdas ranging from {lambdas[0]:g} to {lambdas[-1]:g}",
        ]


class WarmCbCosts(WarmCb):
    label_type = SimulatedCostLabel
