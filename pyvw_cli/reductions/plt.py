"""--plt: a probabilistic label tree."""
# ruff: noqa: E501

import struct
from collections.abc import Callable
from typing import Any

from pyvw_cli.core.errors import DamagedModelError, UsageError
from pyvw_cli.labels.trees import LabelTreeLabel
from pyvw_cli.options.classes import MAX_CLASSES, class_count
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, Option, real, whole
from pyvw_cli.reductions.class_tree import check_tree
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.class_trees import PltMetrics, PltState
from pyvw_kernels.records.stack import Instance


class ProbabilisticLabelTree(Reduction):
    section = "Very many classes"
    # fmt: off
    plt = class_count("Learn sets of classes, as --multilabel_oaa does, with a tree.")
    kary_tree = Option(whole(2, MAX_CLASSES), 2, "The children of each node of --plt.", kept=FIXED)
    threshold = Option(real(0, 1), 0.5, "Let --plt predict the classes that are likelier than this.")
    top_k = Option(whole(0), 0, "Let --plt predict this many classes instead, likeliest first.")
    # fmt: on

    unit, label_type, prediction_type = "reductions.plt", LabelTreeLabel, "sets of classes"
    takes = ("probabilities",)
    is_ordered = True  # it counts its hits

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"loss_function": "logistic"} | given

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if options.loss_function != "logistic":
            raise UsageError("--plt needs --loss_function logistic")
        classes = max(options.classes, 1)
        self._first_leaf = -((1 - classes) // (self.kary_tree - 1))
        self.problems, self._top_k = self._first_leaf + classes, min(self.top_k, classes)
        self._metrics = PltMetrics()
        self._metrics.reserve(hits_at=self._top_k, recall_at=self._top_k)

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._times: Span[float] = Span.of(F32, [self.options.initial_t] * self.problems)

    def describe(self) -> list[str]:
        choice = f"top_k = {self.top_k}" if self.top_k else f"threshold = {self.threshold:g}"
        lines = [f"PLT k = {self.options.classes}", f"kary_tree = {self.kary_tree}"]
        return lines + [choice] * self.options.testonly

    def make_state(self) -> PltState:
        state = PltState(
            shared=self.parameters.shared,
            arity=self.kary_tree,
            first_leaf=self._first_leaf,
            threshold=self.threshold,
            top_k=self._top_k,
            times=self._times,
            metrics=self._metrics,
            targets=self.make_targets(),
        )
        state.reserve(is_positive=self.problems, nodes=self.problems, chances=self.problems)
        return state

    def reserve(self, state: PltState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        ec.reserve(scores=self.options.classes + 1, actions=self.options.classes + 1)
        return ec, room

    def summarize(self) -> list[str]:
        metrics, lines, hits, recall = self._metrics, [], 0.0, 0.0
        if not (self.options.testonly and metrics.listed):
            return []
        for rank in range(1, self._top_k + 1):
            hits, recall = hits + metrics.hits_at[rank - 1], recall + metrics.recall_at[rank - 1]
            lines.append(f"p@{rank} = {hits / rank / metrics.examples:g}")
            lines.append(f"r@{rank} = {recall / metrics.examples:g}")
        mistakes = metrics.predicted + metrics.listed - 2 * metrics.hits
        return lines or [
            f"hamming loss = {mistakes / metrics.examples:g}",
            f"micro-precision = {metrics.hits / max(metrics.predicted, 1):g}",
            f"micro-recall = {metrics.hits / metrics.listed:g}",
        ]

    def save_state(self, can_resume: bool) -> bytes:
        return struct.pack("<I", self.problems) + self._times.bytes

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        if version < (9, 7):
            raise DamagedModelError(
                "vw before 9.7 saved --plt in a form that cannot be read safely"
            )
        check_tree(read(4) == struct.pack("<I", self.problems))
        self._times.bytes[:] = read(len(self._times.bytes))
