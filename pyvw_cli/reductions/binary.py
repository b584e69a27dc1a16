"""--binary. It changes only how predictions are read, so it has no kernel."""

from pyvw_cli.labels.simple import BinaryLabel
from pyvw_cli.reductions.reduction import Reduction


class Binary(Reduction):
    label_type, prediction_type = BinaryLabel, "one of two labels"
    is_passive = is_mergeable = allows_hogwild = True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self.learn_returns_prediction = below[-1].learn_returns_prediction
