"""The rows to search on, and what the search asks of each kind of model."""

import math
import time
from typing import NamedTuple

import numpy as np

from pyvw_cli.tools.fitting.encoders.binning import Binned
from pyvw_cli.tools.fitting.encoders.encoder import FeatureEncoder, Intercept
from pyvw_cli.tools.fitting.inputs.target import FitTarget
from pyvw_cli.tools.fitting.model import EncoderWeights

INTERCEPT = Intercept()  # one for all candidates, so that their weights for it add up
_FOLDS = 5


class Dataset(NamedTuple):
    """Shuffled, labelled rows."""

    target: FitTarget
    rows: Binned
    truths: np.ndarray

    @property
    def size(self) -> int:
        return len(self.truths)

    @property
    def importance(self) -> np.ndarray:
        return self.rows.frame.importance

    def part(self, start: int, stop: int) -> "Dataset":
        return Dataset(self.target, self.rows.part(start, stop), self.truths[start:stop])

    def every_row(self) -> np.ndarray:
        return np.arange(self.size, dtype=np.uint32)

    def mean_label(self, rows: np.ndarray) -> np.ndarray:
        """For each output. No class gets a share of 0 or 1."""
        dense, weights = self.target.dense(self.truths[rows]), self.importance[rows]
        sums, total = np.einsum("ij,i->j", dense, weights, dtype=np.float64), weights.sum()
        return sums / total if self.target.task == "regression" else (sums + 0.5) / (total + 1)

    def prior(self, rows: np.ndarray) -> np.ndarray:
        """The best constant scores."""
        mean, task = self.mean_label(rows), self.target.task
        if task == "regression":
            return mean
        return np.log(mean if task == "multiclass" else mean / (1 - mean))


class Fold(NamedTuple):
    training: np.ndarray
    validation: np.ndarray


def make_folds(data: Dataset, enough_rows: int, is_by_time: bool) -> list[Fold]:
    """As many fifths as it takes to validate on `enough_rows`; or the latest fifth."""
    every_row, parts = data.every_row(), min(_FOLDS, data.size)
    if is_by_time:
        order = np.argsort(np.nan_to_num(data.rows.frame.times, nan=-np.inf), kind="stable")
        is_latest = np.isin(every_row, order[-(data.size // parts) :])
        return [Fold(every_row[~is_latest], every_row[is_latest])]
    places = every_row % parts
    if data.target.task in ("binary", "multiclass"):  # stratified
        places[np.argsort(data.truths, kind="stable")] = every_row % parts
    count = min(math.ceil(enough_rows * parts / data.size), parts)
    return [Fold(every_row[places != at], every_row[places == at]) for at in range(count)]


class Deadline(NamedTuple):
    moment: float = math.inf

    def has_passed(self) -> bool:
        return time.monotonic() > self.moment


class Candidate:
    """A model with all settings fixed but one: how many steps, as passes or rounds, it trains."""

    def describe(self, steps: int) -> str:
        raise NotImplementedError

    def validate(self, fold: Fold, deadline: Deadline) -> dict[int, np.ndarray]:
        """The validation rows' scores after various numbers of steps; at least one."""
        raise NotImplementedError

    def train(self, steps: int) -> EncoderWeights:
        """On all the rows."""
        raise NotImplementedError

    def encoders(self) -> list[FeatureEncoder]:
        """Those that it has before any training."""
        return []

    def cost(self, steps: int) -> float:
        """About how many nanoseconds it adds to a row's prediction."""
        return 0
