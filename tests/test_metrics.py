"""Metrics over arrays, against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn import metrics as reference

from pyvw_cli.tools.evaluation import metrics
from pyvw_cli.tools.evaluation.ranking import Ranking
from pyvw_cli.tools.text_table import text_table

weighted = pytest.mark.parametrize("weighted", [False, True])


def weights_for(rng, rows, weighted):
    return rng.choice([0, 0.25, 1, 7], rows) if weighted else None


def averages(truth, predicted, weights, beta):
    expected = {}
    for average in ("micro", "macro", "weighted"):
        options = {"average": average, "sample_weight": weights, "zero_division": 0}
        scores = reference.precision_recall_fscore_support(truth, predicted, **options)[:3]
        scores += (reference.fbeta_score(truth, predicted, beta=beta, **options),)
        names = (f"{name}_{average}" for name in ("precision", "recall", "f1", "f_beta"))
        expected |= dict(zip(names, scores, strict=True))
    return expected


@weighted
@pytest.mark.parametrize("scale, threshold", [("margins", None), ("probabilities", 0.3)])
def test_binary(weighted, scale, threshold):
    rng = np.random.default_rng(0)
    truth = rng.random(40_000) < 0.3
    margins = (rng.normal(size=len(truth)) + truth - 0.5).round(1)
    scores = margins if scale == "margins" else expit(margins)
    weights = weights_for(rng, len(truth), weighted)
    predicted, by = scores > (threshold or 0), {"sample_weight": weights}
    result = metrics.binary(truth, scores, weights, scale=scale, threshold=threshold, beta=2)
    expected = {
        "accuracy": reference.accuracy_score(truth, predicted, **by),
        "precision": reference.precision_score(truth, predicted, **by),
        "recall": reference.recall_score(truth, predicted, **by),
        "f1": reference.f1_score(truth, predicted, **by),
        "f_beta": reference.fbeta_score(truth, predicted, beta=2, **by),
        "auc": reference.roc_auc_score(truth, scores, **by),
        "average_precision": reference.average_precision_score(truth, scores, **by),
        "log_loss": reference.log_loss(truth, expit(margins), **by),
    }
    assert result.metrics == pytest.approx(expected | averages(truth, predicted, weights, 2), 1e-9)
    assert np.allclose(
        result.confusion.matrix(), reference.confusion_matrix(truth, predicted, **by)
    )


def test_a_sure_mistake_has_scikit_learns_finite_log_loss():
    truth, probabilities = np.array([True, False, True]), np.array([0.0, 1.0, 1.0])
    expected = pytest.approx(reference.log_loss(truth, probabilities), abs=1e-9)
    assert (
        metrics.binary(truth, probabilities, scale="probabilities").metrics["log_loss"] == expected
    )
    assert metrics.binary(truth, np.array([-1e9, 1e9, 1e9])).metrics["log_loss"] == expected


@settings(max_examples=60)
@given(st.lists(st.tuples(st.booleans(), st.integers(-2, 2), st.sampled_from([0, 0.5, 3]))))
def test_ranking_with_ties_and_its_curves(rows):
    truth, scores, weights = map(np.array, zip(*rows, (True, 0, 1), (False, 1, 1), strict=True))
    ranking = Ranking(truth, scores, weights)
    auc = reference.roc_auc_score(truth, scores, sample_weight=weights)
    precision = reference.average_precision_score(truth, scores, sample_weight=weights)
    assert (ranking.auc(), ranking.average_precision()) == pytest.approx((auc, precision))
    recalls, precisions = ranking.precision_recall_curve()
    assert reference.auc(*ranking.roc_curve()) == pytest.approx(auc)
    assert np.diff(recalls) @ precisions[1:] == pytest.approx(precision)


@pytest.mark.parametrize("side", [False, True])
def test_one_class_leaves_ranking_undefined(side):
    result = metrics.binary(np.full(3, side), np.array([1.0, -1.0, 2.0])).metrics
    assert (result["auc"], result["average_precision"]) == (None, None)
    assert result["accuracy"] == pytest.approx(2 / 3 if side else 1 / 3)


@weighted
@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("classes", [7, 3000])
def test_multiclass_with_classes_missing_on_either_side(weighted, classes):
    rng = np.random.default_rng(1)
    truth = rng.integers(0, classes - 2, 2000)
    predicted = np.where(rng.random(2000) < 0.6, truth, rng.integers(0, classes - 1, 2000)).clip(1)
    weights = weights_for(rng, 2000, weighted)
    result = metrics.multiclass(truth, predicted, list(map(str, range(classes))), weights, beta=0.5)
    expected = averages(truth, predicted, weights, 0.5)
    expected["accuracy"] = reference.accuracy_score(truth, predicted, sample_weight=weights)
    assert result.metrics == pytest.approx(expected, 1e-9)
    matrix = reference.confusion_matrix(truth, predicted, sample_weight=weights)
    assert np.allclose(result.confusion.matrix(), matrix)
    np.fill_diagonal(matrix, 0)
    names = result.confusion.names
    ((true_name, predicted_name, count),) = result.confusion.most_confused(1)
    assert count == matrix.max() == matrix[names.index(true_name), names.index(predicted_name)]


@weighted
def test_regression_far_from_zero(weighted):
    rng = np.random.default_rng(2)
    labels = 1e9 + rng.normal(size=70_000)
    predictions = labels + rng.normal(size=70_000) / 2
    by = {"sample_weight": weights_for(rng, 70_000, weighted)}
    expected = {
        "rmse": reference.root_mean_squared_error(labels, predictions, **by),
        "mae": reference.mean_absolute_error(labels, predictions, **by),
        "r2": reference.r2_score(labels, predictions, **by),
    }
    assert metrics.regression(labels, predictions, *by.values()).metrics == pytest.approx(expected)


def test_equal_labels_leave_r2_undefined():
    assert metrics.regression(np.full(7, 0.1), np.arange(7.0)).metrics["r2"] is None


def test_wide_letters_take_two_columns_of_a_table():
    assert text_table([["class", "n"], ["日本", "12"]]) == "class   n\n日本   12"
