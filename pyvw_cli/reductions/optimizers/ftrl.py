"""vw's family of follow-the-regularized-leader optimizers."""
# ruff: noqa: E501

from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, FOR_RESUMING, optional, real, switch
from pyvw_cli.reductions.optimizers.optimizer import STARTING_OPTIONS, STEP_OPTIONS, Optimizer
from pyvw_cli.reductions.parameters import Parameters
from pyvw_kernels.records.optimizers import FtrlState


class _FtrlFamily(Optimizer):
    # fmt: off
    ftrl_alpha = optional(real(1e-30), "The step size of --ftrl (0.5), or the first stake of --coin (4) or scale of --pistol (1).", kept=FOR_RESUMING)
    ftrl_beta = optional(real(0), "Damps the first steps of --ftrl (1) and --coin (1); scales those of --pistol (0.5).", kept=FOR_RESUMING)
    # fmt: on

    sensitivity = "optimizers.sensitivity.of_ftrl"
    title: str
    allows_hogwild = True
    defaults: tuple[float, float]  # alpha and beta
    takes: tuple[str, ...] = STARTING_OPTIONS
    ignores: tuple[str, ...] = (*Optimizer.ignores, *STEP_OPTIONS, "l1", "l2")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.state = FtrlState(l1=options.l1, l2=options.l2, normalizers=self.normalizers)
        self.state.alpha = self.given.get("ftrl_alpha", self.defaults[0])
        self.state.beta = self.given.get("ftrl_beta", self.defaults[1])

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self.state.shared = parameters.shared

    def describe(self) -> list[str]:
        return [
            "Enabling FTRL based optimization",
            f"Algorithm used: {self.title}",
            f"ftrl_alpha = {self.state.alpha:g}",
            f"ftrl_beta = {self.state.beta:g}",
        ]


class Ftrl(_FtrlFamily):
    ftrl = switch("Learn by FTRL-Proximal, under which --l1 gives exact zeros.", kept=FIXED)

    unit, title, defaults, fields = "optimizers.ftrl", "Proximal-FTRL", (0.5, 1.0), (0, 1, 2)
    takes, ignores = (*STARTING_OPTIONS, "l1", "l2"), (*Optimizer.ignores, *STEP_OPTIONS)
    learn_returns_prediction, is_separable = False, True


class Pistol(_FtrlFamily):
    pistol = switch("Learn by PiSTOL, which needs no learning rate.", kept=FIXED)

    unit, title, defaults, fields = "optimizers.pistol", "PiSTOL", (1.0, 0.5), (0, 1, 2, 3)


class Coin(_FtrlFamily):
    coin = switch("Learn by coin betting, which needs no learning rate.", kept=FIXED)

    unit, title, defaults, fields = "optimizers.coin", "Coin Betting", (4.0, 1.0), (*range(6),)
    slot_size = vw_stride = 8
    learn_returns_prediction = False
