"""`pyvw fit`, `predict` and `eval -i`, as users run them."""

import csv
import io
import json

import pytest
from sklearn.metrics import roc_auc_score

from support import SAMPLES, pyvw

TRAIN, TEST = SAMPLES / "customers.train.csv", SAMPLES / "customers.test.csv"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(scope="module")
def customers(tmp_path_factory):
    model = tmp_path_factory.mktemp("fit") / "model"
    return model, pyvw("fit", TRAIN, "--label", "left", "-f", model).stderr


def test_fit_says_what_it_decided(customers):
    for line in (
        "task: binary; the positive class is yes, and the other no",
        "numbers: calls, bill",
        "categories: plan, region",
        "dates: joined",
        "left out, as identifiers: id",
    ):
        assert line in customers[1].splitlines()
    assert customers[1].splitlines()[-1].endswith("a constant baseline gets 0.5000")


def test_eval_scores_what_predict_writes(customers):
    truth = rows_of(TEST.read_text())
    rows = rows_of(
        pyvw("predict", TEST, "-i", customers[0], "--id", "id", "--probabilities").stdout
    )
    scores = json.loads(pyvw("eval", TEST, "-i", customers[0], "--json").stdout)
    assert [row["id"] for row in rows] == [row["id"] for row in truth]
    chances = [float(row["probability_yes"]) for row in rows]
    auc = roc_auc_score([row["left"] == "yes" for row in truth], chances)
    assert scores["auc"] == pytest.approx(auc) and auc > 0.75
    right = [row["prediction"] == true["left"] for row, true in zip(rows, truth, strict=True)]
    assert scores["accuracy"] == pytest.approx(sum(right) / len(right))
