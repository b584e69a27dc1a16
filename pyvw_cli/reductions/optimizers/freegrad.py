"""--freegrad: an optimizer with no learning rate."""
# ruff: noqa: E501

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, FOR_RESUMING, Option, optional, real, switch
from pyvw_cli.reductions.optimizers.optimizer import STARTING_OPTIONS, STEP_OPTIONS, Optimizer
from pyvw_kernels.records.solvers import FreegradState


class Freegrad(Optimizer):
    # fmt: off
    freegrad = switch("Learn by FreeGrad, which needs no learning rate.", kept=FIXED)
    fepsilon = Option(real(1e-30), 1.0, "The starting wealth of --freegrad.", kept=FOR_RESUMING)
    flipschitz_const = Option(real(0), 0.0, "A bound on the gradients for --freegrad, if one is known.", kept=FOR_RESUMING)
    restart = switch("Let --freegrad restart a feature whose gradients have grown.", kept=FOR_RESUMING)
    project = switch("Keep the weights of --freegrad within a ball while it learns.", kept=FOR_RESUMING)
    radius = optional(real(0), "That ball's radius; by default, it adapts.", kept=FOR_RESUMING)
    # fmt: on

    unit, fields = "optimizers.freegrad", (*range(6),)
    slot_size = vw_stride = 8
    takes, ignores = STARTING_OPTIONS, (*Optimizer.ignores, *STEP_OPTIONS, "l1", "l2")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if self.radius is not None and not self.project:
            raise UsageError("--radius needs --project")
        self.state = FreegradState(
            wealth=self.fepsilon,
            first_hint=self.flipschitz_const,
            restarts=self.restart,
            projects=self.project,
            radius=-1 if self.radius is None else self.radius,
            summed_norms=1,
            normalizers=self.normalizers,
        )

    def describe(self) -> list[str]:
        return ["Enabling FreeGrad based optimization", "Algorithm used: FreeGrad"]
