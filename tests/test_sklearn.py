"""The scikit-learn estimators, and `load` for models from `pyvw fit`."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import datasets, linear_model
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import pyvw_cli
from pyvw_cli.sklearn import Classifier, Regressor
from support import ROOT, pyvw


@pytest.mark.parametrize("estimator", [Classifier(), Regressor()], ids=repr)
def test_scikit_learns_own_checks_pass(estimator):
    check_estimator(estimator, on_skip=None)


@pytest.mark.parametrize("classes", [2, 6])
def test_a_matrix_is_learned_as_its_text_is(classes):
    generator = np.random.default_rng(0)
    x = generator.integers(-2, 4, (200, 30)) * (generator.random((200, 30)) < 0.3)
    y, weights = generator.integers(classes, size=200), generator.integers(1, 4, 200)
    rows = [" ".join(f"{at}:{row[at]}" for at in np.flatnonzero(row)) for row in x]
    flags = f"--oaa {classes} --indexing 0 --scores" * (classes > 2)
    text = pyvw_cli.Workspace(f"--loss_function logistic --quiet {flags}")
    text.learn_many(map("{} {} | {}".format, y, weights, rows))
    for form in (x, sparse.csc_matrix(x), pd.DataFrame(x)):
        model = Classifier().partial_fit(form[:90], y[:90], range(classes), weights[:90])
        model = pickle.loads(pickle.dumps(model)).partial_fit(form[90:], y[90:], None, weights[90:])
        expected = text.predict_many(f"| {row}" for row in rows)
        np.testing.assert_allclose(model.decision_function(form), expected, atol=1e-4)


def test_a_grid_search_reaches_logistic_regression():
    x, y = datasets.load_wine(return_X_y=True, as_frame=True)  # sorted by class
    scores = [
        GridSearchCV(make_pipeline(StandardScaler(), model), grid).fit(x, y.map(str)).best_score_
        for model, grid in [
            (Classifier(), {"classifier__learning_rate": [0.1, 1]}),
            (linear_model.LogisticRegression(), {}),
        ]
    ]
    assert scores[0] > scores[1] - 0.02


def test_a_regression_finds_the_coefficients_at_any_scale():
    x, y, truth = datasets.make_regression(2000, 8, bias=500, noise=1, coef=True, random_state=0)
    model = Regressor().fit(x * 1000, y * 1e4)
    np.testing.assert_allclose(model.coef_, truth * 10, atol=5)
    assert model.intercept_ == pytest.approx(5e6, rel=1e-3)


def test_rows_that_repeat_give_their_frequencies():
    x, y = np.repeat([[0.0], [1.0]], 5000, axis=0), np.repeat([0, 1, 0, 1], [4000, 1000, 500, 4500])
    chances = Classifier().fit(x, y).predict_proba([[0], [1]])[:, 1]
    np.testing.assert_allclose(chances, [0.2, 0.9], atol=0.03)


def test_a_fitted_model_predicts_as_the_command_does():
    path, rows = (ROOT / "tests" / "fixtures" / f"fitted-v1.{end}" for end in ("model", "csv"))
    written = pyvw("predict", rows, "-i", path, "--probabilities").stdout
    expected = pd.read_csv(io.StringIO(written), dtype={"prediction": str})
    model, frame = pickle.loads(pickle.dumps(pyvw_cli.load(path))), pd.read_csv(rows)[::-1]
    ours = model.predict(frame, probabilities=True)
    pd.testing.assert_frame_equal(ours, expected[::-1], check_dtype=False, atol=1e-6)
    assert model.predict(frame.to_dict("records"), probabilities=True) == ours.to_dict("records")
    with pytest.raises(pyvw_cli.DataError, match=model.columns[0]):
        model.predict(frame.drop(columns=model.columns[0]))
