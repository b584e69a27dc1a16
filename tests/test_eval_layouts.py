"""`pyvw eval` on labels and predictions as other programs save them."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn import metrics as reference

from pyvw_cli.commands.eval import command
from support import pyvw

pytestmark = pytest.mark.usefixtures("empty_folder")


def scores(labels=None, predictions=None, *flags):
    for name, text in (("labels", labels), ("predictions", predictions)):
        if text is not None:
            with open(name, "w") as file:
                file.write(text)
    arguments = ["labels", "predictions", "--json", *flags]
    return json.loads(CliRunner().invoke(command, arguments, catch_exceptions=False).stdout)


SAVERS = {
    "numpy": lambda table, _: np.savetxt("predictions", table),
    "numpy, commas": lambda table, _: np.savetxt("predictions", table, "%.6f", ","),
    "numpy, header": lambda table, names: np.savetxt("predictions", table, header=" ".join(names)),
    "printed": lambda table, _: print(table, file=open("predictions", "w", 1)),  # noqa: SIM115
    "pandas": lambda table, _: pd.DataFrame(table).to_csv("predictions"),
    "no index": lambda table, _: pd.DataFrame(table).to_csv("predictions", index=False),
    "no header": lambda table, _: pd.DataFrame(table).to_csv("predictions", header=False, sep="\t"),
    "named": lambda table, names: pd.DataFrame(table, columns=names)[names[::-1]].to_csv(
        "predictions", index=False, quoting=2
    ),
    "prefixed": lambda table, names: (
        pd.DataFrame(table, columns=names)
        .add_prefix("prob_")
        .to_csv("predictions", sep=";", decimal=",", index_label="id")
    ),
}


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("classes", [[-1, 1], [0, 1], [2, 9, 10], ["cat", "dog", "emu"]])
def test_predict_proba(saver, classes):
    random = np.random.default_rng(0)
    table = random.dirichlet(np.ones(len(classes)), 60).round(5)
    table[:, 0] = 1 - table[:, 1:].sum(axis=1)
    truth = np.array([random.choice(classes, p=row) for row in table])
    SAVERS[saver](table, list(map(str, classes)))
    result = scores("".join(f"{label} | a\n" for label in truth))
    assert result["task"] == ("binary" if len(classes) == 2 else "multiclass")
    assert result["accuracy"] == np.mean(truth == np.array(classes)[table.argmax(axis=1)])
    assert result["log_loss"] == pytest.approx(reference.log_loss(truth, table), abs=1e-6)


@pytest.mark.parametrize(
    "label_header, prediction_header",
    [("truth\n", "guess\n"), ("pet\n", ""), ("", "mine\n"), ("true label\n", "predicted label\n")],
)
@pytest.mark.parametrize(
    "labels, predictions, flags",
    [
        ("cat dog dog", "cat cat dog", []),
        ("cat dog dog", "cat cat dog", ["--task", "multiclass"]),
        ("1 -1 1", "0.9 0.6 0.7", []),
    ],
)
def test_headers(label_header, prediction_header, labels, predictions, flags):
    labels, predictions = labels.replace(" ", "\n"), predictions.replace(" ", "\n")
    result = scores(label_header + labels, prediction_header + predictions, *flags)
    assert (result["rows"], result["accuracy"]) == (3, 2 / 3)


@pytest.mark.parametrize(
    "labels, predictions, flags, expected",
    [
        ("target\nother\ntarget\n", "target\nother\nother\n", "", {"rows": 3}),
        ("labels\na,b\nb\n", "predicted\na\nb\n", "--task multilabel", {"recall": 2 / 3}),
        ("1:0 2:1 | a\n1:3 2:1 | b\n", "prediction\n1\n1\n", "", {"regret": 1}),
        ("a\nb\n", "scores\na:0.9 b:0.1\na:0.6 b:0.4\n", "", {"accuracy": 0.5}),
        (",label\n17,1\n4,0\n", ",0\n0,0.8\n1,0.4\n", "", {"auc": 1}),
        (
            "id,text,label\n7,hi,a b\n8,ho,c\n",
            "id,prediction\n7,a b\n8,a b\n",
            "",
            {"accuracy": 0.5},
        ),
        ('"x"\n"cat"\n"dog"\n', "cat\ndog\n", "", {"accuracy": 1}),
        ("1\n-1\n", "0.9 17\n0.1 18\n", "", {"auc": 1}),
        ("1 '0.5| a\n-1 '0.25| a\n", "2.5 0.5\n-1 0.25\n", "", {"auc": 1}),
        ("1\n-1\n1\n", "81%\n12.5 %\n0.4\n", "", {"predictions": "probabilities", "recall": 0.5}),
        ("1\n-1\n", "19%,81%\n90%,10%\n", "", {"log_loss": -np.log(0.81 * 0.9) / 2}),
        (
            "81% 3 | a\n5% | b\n",
            "79%\n0.07\n",
            "",
            {"task": "regression", "weight": 4, "mae": 0.02},
        ),
        ("1\n-1\n", "Scores\n\nid,-1,1\n7,0.1,0.9\n,,\n8,0.8,0.2\n", "", {"auc": 1}),
        ("tea\ncaf\u00e9\n", "tea\ncafe\u0301\n", "", {"accuracy": 1}),
        ("ham\nham\n", "0.2\n0.9\n", "--positive spam", {"accuracy": 0.5, "auc": None}),
    ],
)
def test_other_shapes(labels, predictions, flags, expected):
    result = scores(labels, predictions, *flags.split())
    assert {key: result[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    "usual, late, flags",
    [
        ("007", "7", []),
        ("1.10", "1.1", ["--task", "multiclass"]),
        ("123456789012345678", "123456789012345679", []),
        ("007,8", "7,8", []),
        ("007:0 8:1", "7:0 8:1", []),
    ],
)
def test_a_spelling_that_first_shows_late_is_another_class(usual, late, flags):
    labels = f"{usual} | a\n" * 1999 + f"{late} | a\n"
    assert scores(labels, f"{usual.split(':')[0]}\n" * 2000, *flags)["accuracy"] == 1999 / 2000


@pytest.mark.parametrize("late, task", [("1,2", "multilabel"), ("a,b", "multilabel")])
def test_a_list_that_first_shows_late(late, task):
    first, second = late.split(",")
    labels = f"{first} | a\n{second} | b\n" * 2000 + f"{late} | c\n"
    predictions = f"{first}\n{second}\n" * 2000 + f"{first}\n"
    result = scores(labels, predictions)
    assert (result["task"], result["recall"]) == (task, 4001 / 4002)
    assert json.loads(pyvw("eval", "labels", "-", "--json", stdin=predictions).stdout) == result
    assert f"--task {task}" in pyvw("eval", "-", "predictions", stdin=labels, exit_code=1).stderr


@pytest.mark.parametrize(
    "labels, task",
    [
        (range(1000, 9000, 7), "regression"),
        (range(17, 91), "regression"),
        (range(3, 300, 3), "multiclass"),
    ],
)
def test_whole_numbers(labels, task):
    text = "\n".join(map(str, labels))
    assert scores(text, text)["task"] == task
