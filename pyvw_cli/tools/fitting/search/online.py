"""Candidates that pyvw's online learner trains."""

import contextlib
import threading
from collections.abc import Iterator, Sequence

import numpy as np

from pyvw_cli.tools.fitting.encoders.encoder import FeatureEncoder
from pyvw_cli.tools.fitting.encoders.sparse import FeatureBlock, padded_width
from pyvw_cli.tools.fitting.model import EncoderWeights
from pyvw_cli.tools.fitting.search.candidate import INTERCEPT, Candidate, Dataset, Deadline, Fold
from pyvw_cli.tools.fitting.search.learner import Examples, OnlineLearner

Blocks = dict[FeatureEncoder, FeatureBlock]

MANY_WEIGHTS = 4_000_000
_large_learners = threading.Semaphore(2)  # bounds memory, however many cores there are


def adagrad(loss: str, rate: float, penalty: float) -> str:
    """The penalty is where summed squared gradients start: it holds back rare features' steps.

    vw's normalized update is left out, since it would undo the features' scales.
    """
    chosen = (
        "--multinomial --loss_function logistic" if loss == "softmax" else f"--loss_function {loss}"
    )
    return f"--adaptive --invariant {chosen} -l {rate:g} --initial_t {penalty:g}"


def natural_loss(task: str) -> str:
    """The one whose scores are those of `FitTarget.expected`."""
    return {"regression": "squared", "multiclass": "softmax"}.get(task, "logistic")


class OnlineCandidate(Candidate):
    def __init__(
        self,
        data: Dataset,
        title: str,
        blocks: Blocks,
        flags: str,
        passes: Sequence[int],
        start: EncoderWeights | None = None,
    ) -> None:
        self._data, self._title, self._flags, self._passes = data, title, flags, passes
        self._blocks, self._start = blocks, start
        if start is None:
            self._blocks = blocks | {INTERCEPT: INTERCEPT.block(data.rows)._replace(scale=0.3)}
        self._examples = Examples(list(self._blocks.values()), data.truths, data.importance)

    def describe(self, steps: int) -> str:
        return (
            f"{self._title}: {self._flags.removeprefix('--adaptive --invariant ')} --passes {steps}"
        )

    @contextlib.contextmanager
    def _learner(self) -> Iterator[OnlineLearner]:
        size = sum(encoder.feature_count for encoder in self._blocks) * self._data.target.outputs
        with _large_learners if size > MANY_WEIGHTS else contextlib.nullcontext():
            learner = OnlineLearner(self._data.target, self._examples.blocks, self._flags)
            if self._start:
                learner.start_from([self._start[encoder] for encoder in self._blocks])
            yield learner

    def _scores(self, learner: OnlineLearner, rows: np.ndarray) -> np.ndarray:
        outputs = self._data.target.outputs
        scores = np.zeros((len(rows), padded_width(outputs)), np.float32)
        for block, weights in zip(self._examples.blocks, learner.weights(), strict=True):
            block.rows.add_scores(rows, weights, scores)
        return scores[:, :outputs]

    def validate(self, fold: Fold, deadline: Deadline) -> dict[int, np.ndarray]:
        found = {}
        with self._learner() as learner:
            for done in range(1, max(self._passes) + 1):
                learner.learn(self._examples, fold.training)
                if done in self._passes or done == 1:
                    found[done] = self._scores(learner, fold.validation)
                if deadline.has_passed():
                    break
        return found

    def train(self, steps: int) -> EncoderWeights:
        with self._learner() as learner:
            for _ in range(steps):
                learner.learn(self._examples, self._data.every_row())
            return dict(zip(self._blocks, learner.weights(), strict=True))

    def encoders(self) -> list[FeatureEncoder]:
        return list(self._blocks)

    def cost(self, steps: int) -> float:
        return 2 * sum(encoder.width for encoder in self._blocks)
