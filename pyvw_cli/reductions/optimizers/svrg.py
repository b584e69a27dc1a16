"""--svrg: a pass that sums the gradient, then passes of steps that it corrects."""

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, Option, switch, whole
from pyvw_cli.reductions.optimizers.optimizer import STARTING_OPTIONS, STEP_OPTIONS, Optimizer
from pyvw_kernels.records.progress import Mean
from pyvw_kernels.records.solvers import SvrgState

_take_snapshot = Kernel("optimizers.svrg.take_snapshot")


class Svrg(Optimizer):
    svrg = switch("Learn by stochastic variance-reduced gradient, over --passes.", kept=FIXED)
    stage_size = Option(whole(1), 1, "The passes of --svrg that step, after each that sums.")

    unit, learn_returns_prediction, needs_passes = "optimizers.svrg", False, True
    takes = (*STARTING_OPTIONS, "learning_rate")
    ignores = (*Optimizer.ignores, *STEP_OPTIONS[1:], "l1", "l2")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.state, self._passes = SvrgState(rate=self.rate), 0
        if options.is_daemon or not options.initial_regressor:
            self._require_passes()  # a loaded model needs none to be converted, without data

    def _require_passes(self) -> None:
        if self.options.passes < 2 and not self.options.testonly:
            raise UsageError("--svrg learns from its second pass on: give --passes, or add -t")

    def start(self) -> None:
        if not self.options.testonly:
            _take_snapshot(self.parameters.table)

    def end_pass(self, holdout: Mean | None) -> bool:
        if self.state.count:
            self._require_passes()
        self._passes += 1
        if self._passes < self.options.passes and not self.options.testonly:
            self.state.takes_steps = steps = self._passes % (self.stage_size + 1) > 0
            if not steps:
                self.state.count = 0
                _take_snapshot(self.parameters.table)
            what = "taking steps" if steps else "computing exact gradient"
            messages.report(f"svrg pass {self._passes}: {what}")
        return False
