"""--cb_sample: draws an action from an explorer's probabilities."""

from pyvw_cli.options.option import KEPT, switch
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_kernels.records.exploration import (
    SampleState,
)
from pyvw_kernels.records.parsing import Parser


class CbSample(BanditReduction):
    cb_sample = switch("Draw an action from the probabilities, and list it first.", kept=KEPT)

    unit, is_random, is_ordered = "reductions.bandits.sample", True, True
    prediction_type = base_prediction_type = PROBABILITIES

    def make_state(self) -> SampleState:
        return SampleState(shared=self.parameters.shared, parser=Parser(hashes_digits=True))
