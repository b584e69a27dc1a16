"""--cb_dro: reweighs the log, for the policy whose worst case is best."""

# ruff: noqa: E501

import math

from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import KEPT, Option, optional, real, switch
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_cli.reductions.parameters import Parameters
from pyvw_kernels.records.exploration import (
    DroState,
    WeightedRewards,
)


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
