"""--bfgs: one step for each pass over the data. NumPy is imported only to take those steps."""

import math
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import KEPT, Option, optional, path, real, switch, whole
from pyvw_cli.reductions.optimizers.optimizer import STARTING_OPTIONS, STEP_OPTIONS, Optimizer
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.records.optimizers import CURVATURE, FIRST_DERIVATIVES, Objective
from pyvw_kernels.records.progress import Mean


class Bfgs(Optimizer):
    bfgs = switch(
        "Learn by L-BFGS, one step a pass; --l2 is then for the whole data.",
        kept=KEPT,
        family="update",
    )
    conjugate_gradient = switch(
        "The same as --bfgs --mem 0 --termination 0.", kept=KEPT, family="update"
    )
    mem = Option(whole(0, 1000), 15, "The steps that --bfgs remembers; 0 is conjugate gradient.")
    hessian_on = switch("Size each step of --bfgs by the curvature, which takes another pass.")
    input_feature_regularizer = optional(path, "Give --bfgs these priors, in place of --l2.")
    output_feature_regularizer_binary = optional(path, "Save each weight and its precision here.")
    output_feature_regularizer_text = optional(path, "The same, as text.")
    termination = Option(
        real(0), 0.001, "Stop --bfgs once a step lowers the loss by less than this share."
    )

    unit, is_batch, needs_passes = "optimizers.bfgs", True, True
    saves_state, learn_returns_prediction, is_separable = False, False, True
    takes = (*STARTING_OPTIONS, "constant", "l2", "no_bias_regularization")
    ignores = (*STEP_OPTIONS, "l1")
    table_heading = (
        "## avg. loss \tder. mag. \td. m. cond.\t wolfe1    \twolfe2    \tmix fraction\t"
        "curvature \tdir. magnitude\tstep size"
    )

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.state, self._passes = Objective(), 0
        self.search: Any = None
        self.prior: Any = None
        self.saves_regularizer = bool(
            self.output_feature_regularizer_binary or self.output_feature_regularizer_text
        )
        self.needs_direct_table = self.saves_regularizer or bool(self.input_feature_regularizer)
        self._memory = 0 if self.conjugate_gradient else self.mem
        self._measures_curvature = self.hessian_on or not self._memory
        if options.testonly:
            return
        if options.is_daemon or not options.initial_regressor:
            self._require_passes()  # a loaded model needs none to be converted, without data
        if options.loss_function in ("hinge", "quantile") and not (
            options.l2 or self.input_feature_regularizer
        ):
            raise UsageError(
                f"--bfgs needs --l2: the {options.loss_function} loss has no curvature"
            )
        if options.holdout_off and (options.report or options.plot):
            raise UsageError(
                "--bfgs learns only between passes, so a report needs held-out rows\n"
                "drop --holdout_off, or report on other rows with -t -i"
            )

    def _require_passes(self) -> None:
        if self.options.passes < 2:
            raise UsageError(
                "--bfgs learns between passes: give --passes 2 or more, or test with -t"
            )

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self._class_step = math.prod(layer.problems for layer in above if layer.makes_features)

    def describe(self) -> list[str]:
        name = "BFGS based optimization"
        if not self._memory:
            name = "conjugate gradient optimization via BFGS"
        how = "with" if self._measures_curvature else "**without**"
        return [f"enabling {name} {how} curvature calculation"]

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self.state.shared = parameters.shared

    def start(self) -> None:
        if not self.options.testonly and self.options.initial_regressor:
            from pyvw_cli.reductions.optimizers.line_search import cells_in_use, slots_of

            self.parameters.apply_penalties()  # the model may hold gradient descent's state
            slots = slots_of(self.parameters.table)
            slots[cells_in_use(slots, self.parameters.table), FIRST_DERIVATIVES:] = 0

    def end_pass(self, holdout: Mean | None) -> bool:
        if not self._passes and not self.state.weight:  # the penalty would erase the model
            return not self.options.testonly
        self._require_passes()
        import numpy as np

        from pyvw_cli.reductions.optimizers.line_search import LineSearch, SearchSettings

        self._passes += 1
        with np.errstate(all="ignore"):  # the search looks at its own infinities
            if self._passes == 1:
                threshold = self.given.get("termination", self.termination * self.bfgs)
                settings = SearchSettings(self._memory, threshold, self._measures_curvature)
                self.search, reason = LineSearch(self, settings, self.prior, self._free_cells()), ""
            elif self.state.phase == CURVATURE:
                reason = self.search.take_newton_step()
            else:
                reason = self.search.take_step(self._passes, holdout)
        if reason:
            messages.inform(reason)
        if self._passes == self.options.passes:
            messages.report(
                "Maximum number of passes reached. "
                "To optimize further, increase the number of passes"
            )
        return bool(reason)

    def _free_cells(self) -> range:
        """Those that the penalty leaves alone."""
        if self.options.no_bias_regularization and not self.options.noconstant:
            return self.parameters.bias_cells(self._class_step)
        return range(0)
