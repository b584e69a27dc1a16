"""The confusion matrix, and the scores that follow from it."""

import functools
from collections.abc import Sequence

import numpy as np

_MAX_DENSE_CELLS = 1 << 22
_BLOCK_ROWS = 1 << 16


class Confusion:
    """The weight of each pair of true and predicted class. Only pairs that occur are stored.

    `truth` and `predicted` index `names`. As in scikit-learn, a class that occurs in neither is
    left out, unless `keep_unseen` is set; and a score that would divide by zero is 0.
    """

    def __init__(
        self,
        truth: np.ndarray,
        predicted: np.ndarray,
        names: Sequence[str],
        weights: np.ndarray | None = None,
        *,
        keep_unseen: bool = False,
    ) -> None:
        pairs, self._weights = _count_pairs(truth, predicted, len(names), weights)
        sides = np.divmod(pairs, len(names))
        seen = np.arange(len(names)) if keep_unseen else np.union1d(*sides)
        self.names = [names[index] for index in seen.tolist()]
        self._truth, self._predicted = (np.searchsorted(seen, side) for side in sides)
        is_right = self._truth == self._predicted
        self.support = np.bincount(self._truth, self._weights, len(seen))
        self.claimed = np.bincount(self._predicted, self._weights, len(seen))
        self.correct = np.bincount(self._truth, self._weights * is_right, len(seen))

    def accuracy(self) -> float:
        return float(self.correct.sum() / self.support.sum())

    def class_scores(self, beta: float | None = None) -> dict[str, np.ndarray]:
        """Each class's precision, recall and F1, and its F-beta if `beta` is given."""
        scores = {
            "precision": _ratio(self.correct, self.claimed),
            "recall": _ratio(self.correct, self.support),
            "f1": self._f_score(1.0),
        }
        return scores if beta is None else scores | {"f_beta": self._f_score(beta)}

    def averages(self, beta: float | None = None) -> dict[str, float]:
        """`f1_micro`, `f1_macro`, `f1_weighted`, and the same for the other class scores."""
        averages = {}
        for score, values in self.class_scores(beta).items():
            # With one class a row, every error is one false positive and one false negative.
            averages[f"{score}_micro"] = self.accuracy()
            averages[f"{score}_macro"] = float(values.mean())
            averages[f"{score}_weighted"] = float(np.average(values, weights=self.support))
        return averages

    def matrix(self, classes: np.ndarray | None = None) -> np.ndarray:
        """A row for each true class and a column for each predicted one, of all or of `classes`."""
        classes = np.arange(len(self.names)) if classes is None else classes
        place = np.full(len(self.names), len(classes))
        place[classes] = np.arange(len(classes))
        matrix = np.zeros((len(classes) + 1, len(classes) + 1))
        matrix[place[self._truth], place[self._predicted]] = self._weights
        return matrix[:-1, :-1]

    def most_confused(self, count: int) -> list[tuple[str, str, float]]:
        """The heaviest errors, as true name, predicted name and weight."""
        errors = np.flatnonzero((self._truth != self._predicted) & (self._weights > 0))
        worst = errors[np.argsort(-self._weights[errors], kind="stable")[:count]]
        return [
            (self.names[self._truth[at]], self.names[self._predicted[at]], float(self._weights[at]))
            for at in worst
        ]

    def largest_classes(self, count: int) -> np.ndarray:
        """The indices, in order, of the classes with the most support."""
        return np.sort(np.argsort(-self.support, kind="stable")[:count])

    def _f_score(self, beta: float) -> np.ndarray:
        return _ratio((1 + beta**2) * self.correct, beta**2 * self.support + self.claimed)


def _count_pairs(
    truth: np.ndarray, predicted: np.ndarray, classes: int, weights: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    codes = np.multiply(truth, classes, dtype=np.min_scalar_type(-(classes**2)), casting="unsafe")
    np.add(codes, predicted, out=codes, casting="unsafe")
    if classes**2 > _MAX_DENSE_CELLS:
        pairs, places = np.unique(codes, return_inverse=True)
        return pairs.astype(np.int64), np.bincount(places, weights).astype(np.float64)
    # bincount copies its input to 64 bits, which stays in the cache only for a part.
    parts = np.array_split(codes, 1 + len(codes) // max(classes**2, _BLOCK_ROWS))
    counts = functools.reduce(np.add, (np.bincount(part, minlength=classes**2) for part in parts))
    pairs = np.flatnonzero(counts)
    totals = counts if weights is None else np.bincount(codes, weights)
    return pairs, totals[pairs].astype(np.float64)


def _ratio(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.zeros(len(part)), where=whole > 0)
