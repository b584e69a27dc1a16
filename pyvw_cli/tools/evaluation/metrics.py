"""Metrics over arrays, with scikit-learn's definitions.

Each function takes one entry a row. `weights` are importance weights, and their sum must be
positive. `binary(labels > 0, margins).metrics["auc"]` is a whole use.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from pyvw_cli.tools.evaluation.confusion import Confusion
from pyvw_cli.tools.evaluation.ranking import Ranking

Scale = Literal["margins", "probabilities", "classes"]

LOWER_IS_BETTER = frozenset({"log_loss", "rmse", "mae", "cost", "regret", "errors_per_row"})

_MIN_PROBABILITY = float(np.finfo(np.float64).eps)  # keeps one sure mistake from being infinite
_BLOCK_ROWS = 1 << 15


@dataclass
class Evaluation:
    """`metrics` holds the numbers that apply, and None for one that these rows leave undefined."""

    task: str
    rows: int
    weight: float
    metrics: dict[str, float | None]
    scale: Scale | None = None
    threshold: float | None = None
    beta: float | None = None
    confusion: Confusion | None = None
    ranking: Ranking | None = None
    labels_and_predictions: tuple[np.ndarray, np.ndarray] | None = None
    left_out: dict[str, int] = field(default_factory=dict)  # rows, by the reason
    source: str | None = None  # which of a run's rows these are

    def leave_out(self, reason: str, is_left_out: np.ndarray) -> None:
        if count := int(np.count_nonzero(is_left_out)):
            self.left_out[reason] = count


def binary(
    is_positive: np.ndarray,
    scores: np.ndarray,
    weights: np.ndarray | None = None,
    *,
    scale: Scale = "margins",
    threshold: float | None = None,
    beta: float | None = None,
    names: Sequence[str] = ("-1", "1"),
) -> Evaluation:
    """A score above the threshold is positive. `names` are the negative and the positive class.

    Log loss reads margins as log-odds, and does not apply to classes (1, and 0 or -1).
    """
    if threshold is None:
        threshold = 0.5 if scale == "probabilities" else 0.0
    confusion = Confusion(is_positive, scores > threshold, names, weights, keep_unseen=True)
    ranking = Ranking(is_positive, scores, weights)
    metrics: dict[str, float | None] = {"accuracy": confusion.accuracy()}
    metrics |= {name: float(values[1]) for name, values in confusion.class_scores(beta).items()}
    metrics["auc"] = ranking.auc() if ranking.is_defined else None
    metrics["average_precision"] = ranking.average_precision() if ranking.is_defined else None
    if scale != "classes":
        loss = _margin_loss if scale == "margins" else _probability_loss
        metrics["log_loss"] = _mean(loss, weights, is_positive, scores)
    metrics |= confusion.averages(beta)
    return Evaluation(
        "binary", *_size(scores, weights), metrics, scale, threshold, beta, confusion, ranking
    )


def multiclass(
    truth: np.ndarray,
    predicted: np.ndarray,
    names: Sequence[str],
    weights: np.ndarray | None = None,
    *,
    truth_probabilities: np.ndarray | None = None,
    beta: float | None = None,
) -> Evaluation:
    """Classes index `names`. Log loss needs the probability that each row's true class got."""
    confusion = Confusion(truth, predicted, names, weights)
    metrics: dict[str, float | None] = {"accuracy": confusion.accuracy()}
    if truth_probabilities is not None:
        metrics["log_loss"] = _mean(_surprise, weights, truth_probabilities)
    metrics |= confusion.averages(beta)
    scale: Scale = "classes" if truth_probabilities is None else "probabilities"
    return Evaluation("multiclass", *_size(truth, weights), metrics, scale, None, beta, confusion)


def regression(
    labels: np.ndarray, predictions: np.ndarray, weights: np.ndarray | None = None
) -> Evaluation:
    squared_error = _mean(lambda y, p: np.square(y - p), weights, labels, predictions)
    # Measuring from a label makes the variance of equal labels exactly 0.
    origin = float(labels[0])
    center = origin + _mean(lambda y: y - origin, weights, labels)
    variance = _mean(lambda y: np.square(y - center), weights, labels)
    metrics = {
        "rmse": math.sqrt(squared_error),
        "mae": _mean(lambda y, p: np.abs(y - p), weights, labels, predictions),
        "r2": 1 - squared_error / variance if variance > 0 else None,
    }
    size = _size(labels, weights)
    return Evaluation("regression", *size, metrics, labels_and_predictions=(labels, predictions))


class ClassSets(NamedTuple):
    """A row and a class for each membership, none twice: `ClassSets(*np.nonzero(indicators))`."""

    rows: np.ndarray
    classes: np.ndarray


def multilabel(truth: ClassSets, predicted: ClassSets, row_count: int) -> Evaluation:
    width = int(max(truth.classes.max(initial=0), predicted.classes.max(initial=0))) + 1
    pairs = [sets.rows.astype(np.int64) * width + sets.classes for sets in (truth, predicted)]
    is_right = np.isin(pairs[0], pairs[1], assume_unique=True)
    right = ClassSets(truth.rows[is_right], truth.classes[is_right])
    support, claimed, correct = (
        np.bincount(sets.classes, minlength=width) for sets in (truth, predicted, right)
    )
    listed, chosen, hits = (
        np.bincount(sets.rows, minlength=row_count) for sets in (truth, predicted, right)
    )
    errors, either = listed + chosen - 2 * hits, support + claimed
    f1 = 2 * correct / np.maximum(either, 1)
    metrics = {
        "accuracy": np.mean(errors == 0),
        "errors_per_row": errors.mean(),
        "precision": correct.sum() / max(claimed.sum(), 1),
        "recall": correct.sum() / max(support.sum(), 1),
        "f1_micro": 2 * correct.sum() / max(either.sum(), 1),
        "f1_macro": f1.sum() / max(np.count_nonzero(either), 1),
        "f1_weighted": f1 @ support / max(support.sum(), 1),
    }
    values: dict[str, float | None] = {name: float(value) for name, value in metrics.items()}
    return Evaluation("multilabel", row_count, row_count, values, "classes")


def cost_sensitive(listed: ClassSets, costs: np.ndarray, predicted: np.ndarray) -> Evaluation:
    """`listed` is in row order, and covers every row. As in training, a class with no cost costs
    as much as the row's worst.
    """
    starts = np.flatnonzero(np.diff(listed.rows, prepend=-1))
    costs = costs.astype(np.float64)
    lowest, cost = np.minimum.reduceat(costs, starts), np.maximum.reduceat(costs, starts)
    is_chosen = listed.classes == predicted[listed.rows]
    rows = listed.rows[is_chosen]
    cost[rows] = costs[is_chosen]
    metrics: dict[str, float | None] = {
        "accuracy": np.count_nonzero(cost[rows] == lowest[rows]) / len(starts),
        "cost": float(cost.mean()),
        "regret": float((cost - lowest).mean()),
    }
    return Evaluation("costs", len(starts), len(starts), metrics, "classes")


def _size(column: np.ndarray, weights: np.ndarray | None) -> tuple[int, float]:
    return len(column), float(len(column) if weights is None else weights.sum(dtype=np.float64))


def _mean(
    of_rows: Callable[..., np.ndarray], weights: np.ndarray | None, *columns: np.ndarray
) -> float:
    """The weighted mean in double precision, a block at a time so that temporaries stay cached."""
    rows, weight = _size(columns[0], weights)
    total = 0.0
    for start in range(0, rows, _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        values = of_rows(*(column[block].astype(np.float64, copy=False) for column in columns))
        total += (values if weights is None else values * weights[block]).sum()
    return float(total / weight)


def _surprise(probabilities: np.ndarray) -> np.ndarray:
    return -np.log(np.clip(probabilities, _MIN_PROBABILITY, 1 - _MIN_PROBABILITY))


def _probability_loss(is_positive: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    return _surprise(np.abs(1 - is_positive - probabilities))


def _margin_loss(is_positive: np.ndarray, margins: np.ndarray) -> np.ndarray:
    with np.errstate(over="ignore"):
        return _surprise(1 / (1 + np.exp((1 - 2 * is_positive) * margins)))
