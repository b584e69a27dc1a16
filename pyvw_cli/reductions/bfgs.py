"""--bfgs: one step for each pass over the data. NumPy is imported only to take those steps."""

from typing import TYPE_CHECKING

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_cli.reductions.leaders import STEP_OPTIONS
from pyvw_cli.reductions.rule import Rule
from pyvw_cli.training.progress import Progress
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.rules import SLOPE
from pyvw_kernels.records.table import Block

if TYPE_CHECKING:
    from pyvw_cli.reductions.search import Search


class Bfgs(Rule):
    learning = Kernel("rules.objective.learn")
    saves_state, reports_forecast = False, True
    ignored = (*STEP_OPTIONS, "l1")
    table_heading = (
        "## avg. loss \tder. mag. \td. m. cond.\t wolfe1    \twolfe2    \tmix fraction\t"
        "curvature \tdir. magnitude\tstep size"
    )
    _search: "Search"
    _passes = 0

    def normaliser_count(self, classes: int) -> int:
        return 1

    def describe(self) -> list[str]:
        return ["enabling BFGS based optimization **without** curvature calculation"]

    def attach(self, model: Model) -> None:
        model.learner.is_adaptive, options = False, self.options
        if model.is_training and (options.is_daemon or not options.initial_regressor):
            self._require_passes()  # a loaded model needs none to be converted, without data
        if model.is_training and options.loss_function in ("hinge", "quantile") and not options.l2:
            raise UsageError(
                f"--bfgs needs --l2: the {options.loss_function} loss has no curvature"
            )

    def _require_passes(self) -> None:
        if self.options.passes < 2:
            raise UsageError(
                "--bfgs learns between passes: give --passes 2 or more, or test with -t"
            )

    def learn(self, model: Model, batch: Batch, block: Block, first: int, stop: int) -> int:
        self._require_passes()
        return super().learn(model, batch, block, first, stop)

    def start(self, model: Model) -> None:
        super().start(model)
        if model.is_training and self.options.initial_regressor:  # it may hold descent's state
            from pyvw_cli.reductions.search import cells_in_use, slots_of

            model.apply_penalties()
            slots = slots_of(model)
            slots[cells_in_use(slots, model.table), SLOPE:] = 0

    def end_pass(self, model: Model, progress: Progress) -> bool:
        if not model.learner.objective.weight:  # with no data, the penalty would erase the model
            return model.is_training
        import numpy as np

        from pyvw_cli.reductions.search import Search

        self._passes += 1
        holdout = progress.tally.pass_holdout_loss if progress.has_holdout else None
        with np.errstate(all="ignore"):  # the search looks at its own infinities
            if self._passes == 1:
                self._search, reason = Search(model), ""
            elif self._passes == 2:
                reason = self._search.take_first_step()
            else:
                reason = self._search.take_step(self._passes, holdout)
        if reason:
            messages.inform(reason)
        if self._passes == self.options.passes:
            messages.report(
                "Maximum number of passes reached. "
                "To optimize further, increase the number of passes"
            )
        return bool(reason)
