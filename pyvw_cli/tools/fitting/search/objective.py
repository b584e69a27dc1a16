"""The metric that a model is fitted for, and the thresholds or class weights that suit it."""

import numpy as np

from pyvw_cli.core.errors import UsageError
from pyvw_cli.tools.evaluation.metrics import LOWER_IS_BETTER
from pyvw_cli.tools.fitting.decision import evaluate
from pyvw_cli.tools.fitting.inputs.target import FitTarget
from pyvw_cli.tools.fitting.search.selection import HeldOut

_DEFAULTS = {
    "binary": "auc",
    "multiclass": "accuracy",
    "multilabel": "f1_micro",
    "regression": "r2",
}
# Calibrated scores are already the best for these.
_UNSHIFTED = ("auc", "average_precision", "log_loss", "accuracy", "rmse", "r2")
_ONE_SIDED = ("precision", "recall")


class SearchMetric:
    def __init__(self, target: FitTarget, metric: str | None) -> None:
        self._target, self.metric = target, metric or _DEFAULTS[target.task]
        truths = (
            np.eye(2, target.outputs, dtype=bool) if target.task == "multilabel" else np.arange(2)
        )
        scores = np.zeros((2, target.outputs), np.float32)
        known = evaluate(target, scores, scores[0], truths, np.ones(2)).metrics
        known = {name: 0 for name in known if name not in _ONE_SIDED}
        if self.metric in _ONE_SIDED and target.task != "regression":
            raise UsageError(
                f"--metric {metric} is best for a model that always gives one answer\n"
                "choose f1, which weighs precision against recall"
            )
        if self.metric not in known:
            raise UsageError(
                f"--metric {metric} does not apply to the task {target.task}\n"
                f"choose from {', '.join(known)}"
            )

    def value(self, scores: np.ndarray, offsets: np.ndarray, held: HeldOut) -> float | None:
        return evaluate(self._target, scores, offsets, held.truths, held.importance).metrics[
            self.metric
        ]

    def offsets(self, scores: np.ndarray, held: HeldOut, shares: np.ndarray) -> np.ndarray:
        """One number is searched, since one for each class would fit the validation rows' noise."""
        task, none = self._target.task, np.zeros(self._target.outputs, np.float32)
        if self.metric in _UNSHIFTED:
            return none
        if task == "regression":
            return np.median(held.dense - scores, axis=0)
        rarity = -np.log(shares / shares.max())
        if task == "multiclass":
            choices = [power * rarity for power in np.linspace(0, 1.5, 16)]
        elif task == "binary":
            reach = 2 + abs(float(np.log(shares[0] / (1 - shares[0]))))
            choices = [none + cut for cut in np.linspace(-reach, reach, 61)]
        else:
            powers = (0, 0.25, 0.5) if self.metric.endswith("macro") else (0,)
            choices = [cut + p * rarity for p in powers for cut in np.linspace(-0.5, 1.5, 9)]
        choices.sort(key=lambda offsets: float(np.abs(offsets).sum()))  # ties go to the mildest
        sign = 1 if self.metric in (*LOWER_IS_BETTER, "errors_per_row") else -1
        best = min(choices, key=lambda offsets: sign * (self.value(scores, offsets, held) or 0))
        return best.astype(np.float32)
