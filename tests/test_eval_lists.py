"""`pyvw eval` and `--workers` on class names, costs and sets of classes."""

import json
import random

import pytest
from sklearn import metrics as reference
from sklearn.preprocessing import MultiLabelBinarizer

from sharding import summary
from support import pyvw, vw

NUMBERS, NAMES = ("0", "1", "2"), ("dog", "emu", "кот")


def costs(names, right):
    return " ".join(f"{name}:{(place != right) * (place + 1)}" for place, name in enumerate(names))


def sets(names, right):
    return ",".join(names[right : right + 2]) if right else names[0]


def write(path, label, names, noise=0.3):
    lot, lines = random.Random(0), []
    for row in range(300):
        right = lot.randrange(3)
        clue = lot.randrange(3) if lot.random() < noise else right
        lines.append(f"{label(names, right)} 'r{row}| w{clue} x{lot.randrange(9)}\n")
    path.write_text("".join(lines))
    return path


def scores(*arguments, **options):
    return json.loads(pyvw("eval", *arguments, "--json", **options).stdout)


@pytest.mark.parametrize("program", [pyvw, vw])
@pytest.mark.parametrize(
    "flag, label, names, key",
    [("--csoaa", costs, "123", "regret"), ("--multilabel_oaa", sets, NUMBERS, "errors_per_row")],
)
def test_eval_gives_the_trainers_loss(tmp_path, program, flag, label, names, key):
    data = write(tmp_path / "data", label, names)
    run = program("-d", data, flag, 3, "-p", tmp_path / "p")
    loss = float(summary(run)["average loss"])
    assert scores(data, tmp_path / "p")[key] == pytest.approx(loss, abs=1e-6)


def test_vws_probabilities_with_their_blank_lines(tmp_path):
    data = write(tmp_path / "data", sets, NUMBERS)
    data.write_text("".join(data.read_text().splitlines(keepends=True)[:100]))
    flags = "-d", data, "--multilabel_oaa", 3, "--loss_function", "logistic"
    vw(*flags, "--probabilities", "-p", tmp_path / "listed")
    pyvw(*flags, "-p", tmp_path / "chosen")
    assert scores(data, tmp_path / "listed") == scores(data, tmp_path / "chosen")


def test_sets_are_scored_as_by_scikit_learn(tmp_path):
    (tmp_path / "p").write_text("a x\n y\nb,c \nnan\na \nc,d \n")
    labels = "# title\na,b 'x| f\nc y| f\n\nc,b | f\na | f\n| f\nc | f\n"
    result = scores("-", tmp_path / "p", "--task", "multilabel", stdin=labels)
    table = MultiLabelBinarizer().fit(["abcd"]).transform
    pair = table(["ab", "c", "bc", "c"]), table(["a", "", "bc", "cd"])
    assert result["left_out"] == {"skipped": 1, "unlabelled": 1}
    assert result["accuracy"] == reference.accuracy_score(*pair)
    assert result["recall"] == reference.recall_score(*pair, average="micro", zero_division=0)
    for average in ("micro", "macro", "weighted"):
        expected = reference.f1_score(*pair, average=average)
        assert result[f"f1_{average}"] == pytest.approx(expected)


@pytest.mark.parametrize(
    "flags, label, names",
    [
        ("--oaa 3 --named_labels кот,dog,emu", lambda names, right: names[right], NAMES),
        ("--csoaa 3", costs, NUMBERS),
        ("--csoaa auto", costs, NAMES),
        ("--multilabel_oaa auto", sets, NAMES),
        ("--multilabel_oaa 3 --probabilities --loss_function logistic", sets, NUMBERS),
    ],
)
def test_workers_learn_and_predict_names_and_lists(tmp_path, flags, label, names):
    data, model = write(tmp_path / "data", label, names, noise=0), tmp_path / "model"
    pyvw(data, *flags.split(), "--workers", 3, "--passes", 3, "-f", model)
    test = data, "-t", "-i", model, "-p", "-"
    predictions = pyvw(*test).stdout
    assert pyvw(*test, "--workers", 2).stdout == predictions
    assert scores(data, "-", stdin=predictions)["accuracy"] == 1
