"""What every encoder offers, and the simplest ones."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pyvw_cli.tools.fitting.encoders.binning import Binned
from pyvw_cli.tools.fitting.encoders.sparse import FeatureBlock, Sparse

_MAX_DEVIATIONS = 5


class FeatureEncoder:
    @property
    def feature_count(self) -> int:
        raise NotImplementedError

    @property
    def width(self) -> int:
        """Features in a row, where that is fixed."""
        return 1

    def encode(self, rows: Binned) -> Sparse:
        raise NotImplementedError

    def add_scores(self, rows: Binned, weights: np.ndarray, scores: np.ndarray) -> None:
        self.encode(rows).add_scores(np.arange(len(scores), dtype=np.uint32), weights, scores)

    @property
    def scale(self) -> float:
        """What brings a row to about unit length, for the learner."""
        return self.width**-0.5

    def block(self, rows: Binned) -> FeatureBlock:
        return FeatureBlock(self.encode(rows), self.feature_count, self.scale)

    def grown(self, rows: Binned) -> Self:
        """With features for what is new in these rows, numbered after its own."""
        return self

    def attribute(
        self, rows: Binned, weights: np.ndarray, outputs: np.ndarray, shares: np.ndarray
    ) -> None:
        """Add to `shares`, a row for each code, what it gives to each row's chosen output."""

    def fits(self, numbers: int, codes: int, texts: int) -> bool:
        """Whether it stays within rows of so many fields. Kernels check nothing."""
        return True


@dataclass(eq=False)
class Intercept(FeatureEncoder):
    @property
    def feature_count(self) -> int:
        return 1

    def encode(self, rows: Binned) -> Sparse:
        return Sparse.even(np.zeros((rows.frame.size, 1), np.uint32))


@dataclass(eq=False)
class Standardiser(FeatureEncoder):
    """Each number's clipped z-score. A missing one counts as the mean."""

    means: np.ndarray
    deviations: np.ndarray

    @staticmethod
    def of(numbers: np.ndarray) -> "Standardiser":
        means, deviations = np.zeros(len(numbers)), np.ones(len(numbers))
        for field, values in enumerate(numbers):
            if len(known := values[~np.isnan(values)]):
                known = known.clip(*np.quantile(known, [0.001, 0.999], method="nearest"))
                known = known.clip(-1e150, 1e150)
                means[field], deviations[field] = known.mean(), known.std() or 1
        return Standardiser(means, deviations)

    @property
    def feature_count(self) -> int:
        return len(self.means)

    @property
    def width(self) -> int:
        return len(self.means)

    def _scores(self, rows: Binned) -> np.ndarray:
        with np.errstate(over="ignore"):
            scores = (rows.frame.numbers - self.means[:, None]) / self.deviations[:, None]
        scores = scores.clip(-_MAX_DEVIATIONS, _MAX_DEVIATIONS).astype(np.float32)
        scores[np.isnan(scores)] = 0
        return scores

    def encode(self, rows: Binned) -> Sparse:
        ids = np.tile(np.arange(self.width, dtype=np.uint32), (rows.frame.size, 1))
        return Sparse.even(ids, self._scores(rows).T)

    def attribute(
        self, rows: Binned, weights: np.ndarray, outputs: np.ndarray, shares: np.ndarray
    ) -> None:
        shares[: self.width] += self._scores(rows) * weights[:, outputs]

    def fits(self, numbers: int, codes: int, texts: int) -> bool:
        return self.means.shape == self.deviations.shape == (numbers,)
