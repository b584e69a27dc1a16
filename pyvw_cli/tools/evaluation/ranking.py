"""How well scores put positive rows above negative ones: ROC and precision-recall."""

import numpy as np


class Ranking:
    """The weight on each side of every distinct score of a positive row, best score first.

    Both curves turn only at those scores. Sorting the two classes apart needs no index sort,
    which is several times as slow.
    """

    def __init__(
        self, is_positive: np.ndarray, scores: np.ndarray, weights: np.ndarray | None = None
    ) -> None:
        levels, self._true = _running_weight(scores, weights, is_positive)
        rivals, false = _running_weight(scores, weights, ~is_positive)
        self.positive_weight, self.negative_weight = float(self._true[-1]), float(false[-1])
        above = np.searchsorted(rivals, levels)
        is_tied = np.append(rivals, np.nan)[above] == levels
        self._false_above, self._false_tied_too = false[above], false[above + is_tied]

    @property
    def is_defined(self) -> bool:
        return self.positive_weight > 0 and self.negative_weight > 0

    def auc(self) -> float:
        """The chance that a positive row outranks a negative one. A tie counts as half."""
        lost = np.diff(self._true) @ (self._false_above + self._false_tied_too) / 2
        return 1 - float(lost) / self.positive_weight / self.negative_weight

    def average_precision(self) -> float:
        return float(np.diff(self._true) @ self._precisions()) / self.positive_weight

    def roc_curve(self) -> tuple[np.ndarray, np.ndarray]:
        """False and true positive rates, to be joined by straight lines."""
        false = np.column_stack([self._false_above, self._false_tied_too]).ravel()
        false = np.concatenate([[0], false, [self.negative_weight]])
        return false / self.negative_weight, np.repeat(self._true, 2) / self.positive_weight

    def precision_recall_curve(self) -> tuple[np.ndarray, np.ndarray]:
        """Recalls, and the precision that holds up to each."""
        precisions = self._precisions()
        return self._true / self.positive_weight, np.append(precisions[0], precisions)

    def _precisions(self) -> np.ndarray:
        return self._true[1:] / (self._true[1:] + self._false_tied_too)


def _running_weight(
    scores: np.ndarray, weights: np.ndarray | None, chosen: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The chosen rows' distinct scores, negated and sorted; and 0, then the weight up to each."""
    rows = np.flatnonzero(chosen if weights is None else chosen & (weights > 0))
    keys = np.negative(scores[rows], dtype=np.float64)
    if weights is None:
        keys.sort()
    else:
        order = np.argsort(keys)
        keys, running = keys[order], np.cumsum(weights[rows][order], dtype=np.float64)
    last_of_run = np.flatnonzero(keys != np.append(keys[1:], np.nan))
    totals = last_of_run + 1.0 if weights is None else running[last_of_run]
    return keys[last_of_run], np.append(0.0, totals)
