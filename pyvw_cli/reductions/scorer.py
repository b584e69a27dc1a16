"""The layer between those that handle labels and those that only make scores."""

from typing import Any

from pyvw_cli.reductions.reduction import PREDICTING, Reduction
from pyvw_kernels.records.reductions import ScorerState


class Scorer(Reduction):
    unit, inherits = "reductions.scorer", PREDICTING
    is_passive = is_mergeable = allows_hogwild = True

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return "lda" not in given

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self.learn_returns_prediction = below[-1].learn_returns_prediction
        self.is_separable = below[-1].is_separable

    def make_state(self) -> ScorerState:
        return ScorerState(shared=self.parameters.shared, is_separable=self.is_separable)
