"""--oaa with --oaa_subsample."""

from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.reductions.oaa import OneAgainstAll
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.memory import I64, U32, Span
from pyvw_kernels.records.class_trees import SubsampleState

_shuffle = Kernel("reductions.oaa_subsample.shuffle")


class SubsampledOaa(OneAgainstAll):
    learn_returns_prediction, is_random, is_mergeable = False, True, False
    needs_online_optimizer, allows_hogwild = True, False

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return "oaa" in given and not OneAgainstAll.is_chosen(given)

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        super().stack_on(below, above)
        if self.unit != "reductions.oaa" or self._scores_while_learning:
            raise UsageError("--oaa_subsample needs classes that each learn by themselves")
        self.unit, self.updates_together = _shuffle.unit, False

    def start(self) -> None:
        self._order, self._position = Span.of(U32, range(self.problems)), Span.of(I64, [0])
        _shuffle(self.parameters.shared, self._order)

    def make_state(self) -> Any:
        return SubsampleState(
            oaa=super().make_state(),
            negatives=self.oaa_subsample,
            order=self._order,
            position=self._position,
        )
