"""--top: the best lines of each event."""

from pyvw_cli.labels.number_events import NumberEventLabel
from pyvw_cli.options.option import KEPT, optional, whole
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.records.wrappers import TopState


class TopK(Reduction):
    top = optional(whole(1), "Predict this many best lines of each event.", kept=KEPT)

    unit, label_type, prediction_type = "reductions.top", NumberEventLabel, "lines"

    def make_state(self) -> TopState:
        return TopState(shared=self.parameters.shared, task=self.parameters.task, k=self.top)
