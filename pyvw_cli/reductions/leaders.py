"""vw's family of follow-the-regularised-leader rules."""

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.rule import Rule

STEP_OPTIONS = ("learning_rate", "power_t", "initial_t", "decay_learning_rate")


class _Leader(Rule):
    title: str
    alpha: float
    beta: float
    state_size: int
    ignored = (*Rule.ignored, *STEP_OPTIONS, "l1", "l2")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.fields = list(range(self.state_size))
        self.alpha = options.given.get("ftrl_alpha", self.alpha)
        self.beta = options.given.get("ftrl_beta", self.beta)

    def normaliser_count(self, classes: int) -> int:
        return 1

    def describe(self) -> list[str]:
        return [
            "Enabling FTRL based optimization",
            f"Algorithm used: {self.title}",
            f"ftrl_alpha = {self.alpha:g}",
            f"ftrl_beta = {self.beta:g}",
        ]

    def attach(self, model: Model) -> None:
        learner = model.learner
        learner.alpha, learner.beta, learner.is_adaptive = self.alpha, self.beta, False
        learner.normalisers[0].weighted_norm = learner.normalisers[0].weight = 0


class Ftrl(_Leader):
    learning = Kernel("rules.ftrl.learn")
    title, alpha, beta, state_size = "Proximal-FTRL", 0.5, 1.0, 3
    reports_forecast = True
    ignored = (*Rule.ignored, *STEP_OPTIONS)


class Pistol(_Leader):
    learning = Kernel("rules.pistol.learn")
    title, alpha, beta, state_size = "PiSTOL", 1.0, 0.5, 4


class Coin(_Leader):
    learning = Kernel("rules.coin.learn")
    title, alpha, beta, state_size = "Coin Betting", 4.0, 1.0, 6
    slot_size = 8
    reports_forecast = True
