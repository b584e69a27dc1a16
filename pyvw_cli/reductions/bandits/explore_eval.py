"""--explore_eval: replays a log to an explorer."""

# ruff: noqa: E501

import math
from typing import Any

from pyvw_cli.labels.bandits import ReplayedEventLabel
from pyvw_cli.options.option import KEPT, optional, real, switch
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_cli.reductions.parameters import Parameters
from pyvw_kernels.records.exploration import (
    ExploreEvalState,
    ReplayStatistics,
)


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
        self._replay = ReplayStatistics(multiplier=self.given.get("multiplier", 1), rate=1)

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
