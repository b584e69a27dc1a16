"""The layers above an explorer, which draw from its probabilities or reweigh the log for it."""
# ruff: noqa: E501

import math
from typing import Any

from pyvw_cli.labels.bandits import ReplayedEventLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import KEPT, Option, optional, real, switch
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_cli.reductions.parameters import Parameters
from pyvw_kernels.records.exploration import (
    DroState,
    ExploreEvalState,
    Replay,
    SampleState,
    WeightedRewards,
)
from pyvw_kernels.records.parsing import Parser


class CbDro(BanditReduction):
    # fmt: off
    cb_dro = switch("Weigh events so as to learn the policy with the best lower bound on its reward.", kept=KEPT)
    cb_dro_alpha = Option(real(1e-9, 1 - 1e-9), 0.05, "The chance that the bound of --cb_dro fails.", kept=KEPT)
    cb_dro_tau = Option(real(1e-9, 1), 0.999, "How much of its statistics --cb_dro keeps after each event.", kept=KEPT)
    cb_dro_wmax = optional(real(1 + 1e-6), "The largest importance weight that --cb_dro should expect.", kept=KEPT)
    # fmt: on

    unit = "reductions.bandits.dro"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if "cb_explore_adf" in self.given:
            self.prediction_type = self.base_prediction_type = PROBABILITIES

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._sums = WeightedRewards(max_weight=self.cb_dro_wmax or math.inf)

    def make_state(self) -> DroState:
        from statistics import NormalDist

        return DroState(
            explores=self.prediction_type == PROBABILITIES,
            tau=self.cb_dro_tau,
            radius=NormalDist().inv_cdf(self.cb_dro_alpha / 2) ** 2,
            sums=self._sums,
        )


class CbSample(BanditReduction):
    cb_sample = switch("Draw an action from the probabilities, and list it first.", kept=KEPT)

    unit, is_random, is_ordered = "reductions.bandits.sample", True, True
    prediction_type = base_prediction_type = PROBABILITIES

    def make_state(self) -> SampleState:
        return SampleState(shared=self.parameters.shared, parser=Parser(hashes_digits=True))


class ExploreEval(BanditReduction):
    # fmt: off
    explore_eval = switch("Estimate how an explorer would have done, by learning only from the events that it could have made.", kept=KEPT)
    multiplier = optional(real(0), "Scales the chance that --explore_eval accepts an event; by default, so that none is over 1.")
    target_rate = optional(real(1e-9), "The share of the events that --explore_eval should accept.")
    # fmt: on

    unit, inherits, is_random = "reductions.bandits.explore_eval", ("predict",), True
    label_type = ReplayedEventLabel
    prediction_type = base_prediction_type = PROBABILITIES

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cb_explore_adf": True} | given

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._replay = Replay(multiplier=self.given.get("multiplier", 1), rate=1)

    def make_state(self) -> ExploreEvalState:
        return ExploreEvalState(
            shared=self.parameters.shared,
            adapts_multiplier=self.multiplier is None and self.target_rate is None,
            target_rate=self.target_rate or 0,
            replay=self._replay,
        )

    def summarize(self) -> list[str]:
        replay = self._replay
        average = replay.update_weight / replay.updates if replay.updates else math.nan
        lines = [
            f"weighted update count = {replay.update_weight:g}",
            f"average accepted example weight = {average:g}",
        ]
        if replay.violations:
            lines.append(f"violation count = {replay.violations}")
        if self.multiplier is None:
            lines.append(f"final multiplier = {replay.multiplier:g}")
        if self.target_rate:
            lines.append(f"targeted update count = {replay.events * self.target_rate:g}")
            lines.append(f"final rate = {replay.rate:g}")
        return lines
