"""The panels that picture an evaluation."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from pyvw_cli.tools.evaluation.confusion import Confusion
from pyvw_cli.tools.evaluation.metrics import Evaluation
from pyvw_cli.tools.evaluation.ranking import Ranking
from pyvw_cli.tools.evaluation.report import metric_text
from pyvw_cli.tools.figures import Panel, short_name
from pyvw_cli.tools.text_table import amount

_CURVE_POINTS = 4000
_SCATTER_POINTS = 5000
_MAX_CLASSES = 50
_CHANCE_LINE = {"color": "gray", "linestyle": ":", "linewidth": 1}
_UNIT_RANGE = (-0.01, 1.01)

Curves = Mapping[str, Sequence[tuple[float, float]]]


def evaluation_panels(evaluation: Evaluation) -> list[Panel]:
    if (ranking := evaluation.ranking) is not None and ranking.is_defined:
        return [Panel(partial(draw, evaluation, ranking)) for draw in (_roc, _precision_recall)]
    if evaluation.confusion is not None:
        return [_heat_map_panel(evaluation.confusion)]
    assert evaluation.labels_and_predictions is not None
    labels, predictions = evaluation.labels_and_predictions
    residuals = labels - predictions
    return [
        Panel(partial(_residual_scatter, predictions, residuals)),
        Panel(partial(_residual_histogram, evaluation, residuals)),
    ]


def learning_curve_panel(curves: Curves) -> Panel:
    """Each named curve is a list of examples seen and the loss by then."""

    def draw(axes: Any) -> None:
        for name, points in curves.items():
            if points:
                axes.plot(*zip(*points, strict=True), marker=".", label=name)
        axes.set(title="Learning curve", xlabel="examples", ylabel="loss", xscale="log")
        axes.xaxis.set_major_formatter(lambda value, _: amount(value))
        axes.xaxis.set_minor_formatter("")
        axes.set_box_aspect(0.9)
        axes.legend()

    return Panel(draw)


def _roc(evaluation: Evaluation, ranking: Ranking, axes: Any) -> None:
    axes.plot(*_thinned(*ranking.roc_curve()))
    axes.plot([0, 1], [0, 1], **_CHANCE_LINE)
    assert evaluation.confusion is not None
    specificity, recall = evaluation.confusion.class_scores()["recall"]
    _mark_threshold(axes, evaluation, 1 - specificity, recall, "lower right")
    title = f"ROC curve (AUC {metric_text(evaluation.metrics['auc'])})"
    axes.set(title=title, xlabel="false positive rate", ylabel="true positive rate")


def _precision_recall(evaluation: Evaluation, ranking: Ranking, axes: Any) -> None:
    metrics = evaluation.metrics
    axes.plot(*_thinned(*ranking.precision_recall_curve()), drawstyle="steps-pre")
    axes.axhline(ranking.positive_weight / evaluation.weight, **_CHANCE_LINE)
    _mark_threshold(axes, evaluation, metrics["recall"], metrics["precision"], "best")
    title = f"Precision and recall (AP {metric_text(metrics['average_precision'])})"
    axes.set(title=title, xlabel="recall", ylabel="precision")


def _mark_threshold(axes: Any, evaluation: Evaluation, x: Any, y: Any, legend_at: str) -> None:
    is_classes = evaluation.scale == "classes"
    axes.plot(x, y, "o", label="predicted" if is_classes else f"threshold {evaluation.threshold:g}")
    axes.set(xlim=_UNIT_RANGE, ylim=_UNIT_RANGE, aspect="equal")
    axes.legend(loc=legend_at)


def _thinned(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Points evenly spaced along a curve, so that a steep stretch keeps its shape."""
    if len(x) <= _CURVE_POINTS:
        return x, y
    travelled = np.cumsum(np.abs(np.diff(x, prepend=x[0])) + np.abs(np.diff(y, prepend=y[0])))
    after = np.searchsorted(travelled, np.linspace(0, travelled[-1], _CURVE_POINTS))
    kept = np.union1d(after, np.maximum(after - 1, 0))
    return x[kept], y[kept]


def _heat_map_panel(confusion: Confusion) -> Panel:
    shown = confusion.largest_classes(_MAX_CLASSES)
    names = [short_name(confusion.names[index]) for index in shown]
    matrix, support = confusion.matrix(shown), confusion.support[shown, None]
    shares = matrix / np.where(support > 0, support, 1)
    cell_inches = max(0.36, 0.07 * max(len(amount(cell)) for cell in matrix.flat) + 0.06)
    side = max(3.2, cell_inches * len(shown))
    name_inches = 0.085 * max(map(len, names))
    is_slanted = name_inches > side / len(shown)
    title = "Confusion matrix"
    if len(shown) < len(confusion.names):
        title += f" (the {len(shown)} largest of {len(confusion.names):,} classes)"

    def draw(axes: Any) -> None:
        # On a square-root scale, errors of a few percent still show beside the diagonal.
        from matplotlib.colors import PowerNorm

        image = axes.imshow(shares, cmap="Blues", norm=PowerNorm(0.5, 0, 1))
        slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
        axes.set_xticks(range(len(names)), names, **slant)
        axes.set_yticks(range(len(names)), names)
        axes.set(title=title, xlabel="predicted", ylabel="true")
        axes.spines[:].set_visible(True)
        for row, column in np.argwhere(matrix):
            color = "white" if shares[row, column] > 0.4 else "black"
            text = amount(matrix[row, column])
            axes.text(
                column, row, text, color=color, size=8, ha="center", va="center", in_layout=False
            )
        bar = axes.inset_axes([1 + 0.15 / side, 0, 0.18 / side, 1])
        axes.figure.colorbar(image, cax=bar, label="share of the true class")

    return Panel(draw, side + name_inches + 1.7, side + 0.72 * name_inches * is_slanted + 1.1)


def _residual_scatter(predictions: np.ndarray, residuals: np.ndarray, axes: Any) -> None:
    title, rows = "Residuals", np.arange(min(len(residuals), _SCATTER_POINTS))
    if len(rows) < len(residuals):
        rows = np.random.default_rng(0).choice(len(residuals), len(rows), replace=False)
        title += f" (a sample of {len(rows):,} rows)"
    opacity = float(np.clip(20 / np.sqrt(len(rows)), 0.25, 1))
    axes.scatter(predictions[rows], residuals[rows], s=9, alpha=opacity, linewidths=0)
    axes.axhline(0, **_CHANCE_LINE)
    axes.set(title=title, xlabel="prediction", ylabel="label - prediction")


def _residual_histogram(evaluation: Evaluation, residuals: np.ndarray, axes: Any) -> None:
    bins = int(np.clip(np.sqrt(len(residuals)), 5, 80))
    axes.stairs(*np.histogram(residuals.astype(np.float64, copy=False), bins), fill=True)
    axes.axvline(0, **_CHANCE_LINE)
    rmse, r2 = (metric_text(evaluation.metrics[name]) for name in ("rmse", "r2"))
    axes.set(title=f"RMSE {rmse}, R² {r2}", xlabel="label - prediction", ylabel="rows")
