"""`pyvw compare`."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB

from corpus import corpus, write_rows
from pyvw_cli.tools.comparing.matrices import Reservoir, SparseRows
from support import HOUSES, REVIEWS, SAMPLES, TOPICS, pyvw

pytestmark = pytest.mark.usefixtures("empty_folder")


def compare(*arguments, **options):
    result = json.loads(pyvw("compare", *arguments, "--json", **options).stdout)
    return result, {model["name"]: model for model in result["models"]}


def reproduced(result, test):
    pyvw(*shlex.split(result["command"])[1:])
    pyvw(test, "-t", "-i", "model", "-p", "predictions")
    return json.loads(pyvw("eval", test, "predictions", "--json").stdout)


def test_the_printed_command_gives_the_best_models_scores():
    test = SAMPLES / "reviews.test.vw"
    result, models = compare(REVIEWS, test, "--ngram", 2, "-b", 18, "--metric", "auc")
    assert (result["task"], result["training_rows"], result["test_rows"]) == ("binary", 1000, 200)
    best, scores = models[result["best"]], reproduced(result, test)
    assert best["auc"] == max(model["auc"] for model in models.values() if "command" in model)
    assert (scores["auc"], scores["f1"]) == pytest.approx((best["auc"], best["f1"]))
    assert models.pop("constant")["auc"] == 0.5
    assert len(models) == 7 and all(model["auc"] > 0.6 for model in models.values())


def test_named_classes_and_one_that_only_the_test_rows_have():
    names = np.array(["red", "green", "blue"])
    (train, labels), (test, truth) = corpus(300, 3), corpus(100, 3, seed=1)
    test, truth = test * train.any(axis=0), np.append("grey", names[truth[1:]])
    write_rows("train.vw", train, names[labels])
    result, models = compare("train.vw", write_rows("test.vw", test, truth), "-b", 18)
    bayes = MultinomialNB().fit(train, names[labels])
    assert models["Naive Bayes"]["accuracy"] == pytest.approx(bayes.score(test, truth))
    assert models["constant"]["accuracy"] == pytest.approx(np.mean(truth == "blue"))
    assert reproduced(result, "test.vw")["accuracy"] == models[result["best"]]["accuracy"]


def test_trees_show_when_a_linear_model_is_the_wrong_choice():
    points = np.random.default_rng(0).uniform(-1, 1, (1500, 2))
    rows = "".join(f"{int(x * y > 0)} | x:{x:.3f} y:{y:.3f}\n" for x, y in points)
    text = pyvw("compare", "-", "-b", 18, "--sample", 700, stdin=rows).stdout
    accuracy = {line[:19].strip(): line[19:].split()[:1] for line in text.splitlines()}
    assert float(accuracy["random forest"][0]) > 0.9 > 0.7 > float(accuracy["linear SVM"][0])
    assert "held-out rows" in text and "learned from 700" in text


def test_amounts_are_regression():
    result, models = compare(HOUSES, "-b", 18)
    assert result["task"] == "regression" and result["training_rows"] + result["test_rows"] == 500
    assert models["constant"]["r2"] <= 0 and models["random forest"]["r2"] > 0.3


def test_regression_does_not_depend_on_the_labels_unit(tmp_path):
    rows = (line.split(" ", 1) for line in HOUSES.read_text().splitlines(keepends=True))
    (tmp_path / "prices").write_text("".join(f"{float(y) * 1e5:.0f} {rest}" for y, rest in rows))
    assert compare(tmp_path / "prices", "-b", 18)[1]["linear regression"]["r2"] > 0.95


def test_the_table_of_classes_has_no_empty_cell():
    table = pyvw("compare", TOPICS, "-b", 16, "--sample", 50).stdout.split("\n\n")[1]
    assert "macro F1" in table and "-" not in table.split()


def test_sets_are_classes_on_request():
    rows = "1,3 | a\n2 | b\n" * 50
    result, models = compare("-", "-b", 10, "--task", "multiclass", stdin=rows)
    assert result["task"] == "multiclass" and models["Naive Bayes"]["accuracy"] == 1


@pytest.mark.parametrize(
    "task, labels, metric",
    [
        ("multilabel", ["art", "cars", "art,food"], "f1_micro"),
        ("costs", ["a:0 b:2", "a:3 b:1 c:2", "c:0 a:1"], "regret"),
    ],
)
def test_lists(task, labels, metric):
    random = np.random.default_rng(0)
    for name in ("train.vw", "test.vw"):
        rights, noise = random.integers(3, size=(2, 300))
        clues = np.where(random.random(300) < 0.2, noise, rights)
        rows = zip(rights, clues, strict=True)
        Path(name).write_text("".join(f"{labels[right]} | w{clue}\n" for right, clue in rows))
    result, models = compare("train.vw", "test.vw", "-b", 12)
    assert (result["task"], result["metric"]) == (task, metric)
    best, scores = models[result["best"]], reproduced(result, "test.vw")
    assert (scores[metric], scores["accuracy"]) == pytest.approx((best[metric], best["accuracy"]))
    assert models["random forest"]["accuracy"] > 0.8 > models["constant"]["accuracy"]


def test_the_sample_is_uniform():
    sample = Reservoir(500, seed=0)
    for numbers in np.arange(10_000.0).reshape(50, -1):
        sample.add(SparseRows(sparse.csr_matrix(numbers[:, None]), numbers, numbers))
    rows = sample.rows()
    assert len(set(rows.labels)) == 500 and (rows.features.toarray()[:, 0] == rows.labels).all()
    assert np.histogram(rows.labels, 5)[0] == pytest.approx([100] * 5, abs=30)


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message"),
    [
        ([], 2, "name a training file"),
        ([REVIEWS, "--passes", 3], 2, "cannot take --passes"),
        ([REVIEWS, "--metric", "rmse"], 2, "choose from accuracy"),
        (["same.vw"], 1, "the same label"),
        ([REVIEWS, "bad.vw"], 1, "bad.vw:2:"),
    ],
)
def test_mistakes(arguments, exit_code, message):
    Path("same.vw").write_text("1 | a\n1 | b\n")
    Path("bad.vw").write_text("1 | a\n7 | b\n")
    assert message in pyvw("compare", *arguments, exit_code=exit_code).stderr
