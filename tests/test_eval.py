"""`pyvw eval` as users run it, against scikit-learn."""

import gzip
import json
import os
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import expit
from sklearn import metrics as reference

from pyvw_cli.commands.eval import command
from pyvw_cli.core.errors import DataError
from support import SAMPLES, pyvw, vw


def report_of(*arguments):
    """In this process, which spares each case the start of Python and NumPy."""
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout


def scores(*arguments):
    return json.loads(report_of(*arguments, "--json"))


def assert_has(result, **expected):
    assert {key: result[key] for key in expected} == pytest.approx(expected, abs=1e-6)


@pytest.fixture
def files(tmp_path):
    def write(labels, predictions):
        paths = tmp_path / "labels", tmp_path / "predictions"
        for path, text in zip(paths, (labels, predictions), strict=True):
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return paths

    return write


def column(path, index=0):
    return np.array([float(line.split()[index]) for line in path.read_text().splitlines()])


@pytest.mark.parametrize(
    "flags, scale, threshold",
    [("", "margins", 0), ("--link logistic", "probabilities", 0.5), ("--binary", "classes", 0)],
)
def test_binary_predictions_from_vw(tmp_path, flags, scale, threshold):
    data, path = SAMPLES / "reviews.train.vw", tmp_path / "predictions"
    vw("-d", data, "--loss_function", "logistic", "-p", path, *flags.split())
    truth, predicted = column(data) > 0, column(path)
    result = scores(data, path)
    assert_has(
        result,
        task="binary",
        predictions=scale,
        accuracy=reference.accuracy_score(truth, predicted > threshold),
        f1=reference.f1_score(truth, predicted > threshold),
        auc=reference.roc_auc_score(truth, predicted),
    )
    if scale == "classes":
        assert "log_loss" not in result
    else:
        probabilities = expit(predicted) if scale == "margins" else predicted
        assert_has(result, log_loss=reference.log_loss(truth, probabilities))


@pytest.mark.parametrize("flags", ["", "--scores", "--probabilities --loss_function logistic"])
def test_multiclass_predictions_from_vw(tmp_path, flags):
    data, path = SAMPLES / "topics.vw", tmp_path / "predictions"
    truth = column(data)
    vw("-d", data, "--oaa", int(truth.max()), "-p", path, *flags.split())
    lines = [line.split() for line in path.read_text().splitlines()]
    table = np.array([[float(item.split(":")[-1]) for item in line] for line in lines])
    predicted = table.argmax(axis=1) + 1 if flags else table[:, 0]
    result = scores(data, path)
    assert result["confusion_matrix"] == reference.confusion_matrix(truth, predicted).tolist()
    assert_has(result, f1_macro=reference.f1_score(truth, predicted, average="macro"))
    if "--probabilities" in flags:
        with pytest.warns(UserWarning, match="sum to one"):  # they are rounded
            assert_has(result, log_loss=reference.log_loss(truth, table))
    else:
        assert "log_loss" not in result


def test_weighted_regression_with_tags_from_vw(tmp_path):
    data, path = SAMPLES / "houses.vw", tmp_path / "predictions"
    vw("-d", data, "-p", path)
    pair, by = (column(data), column(path)), {"sample_weight": column(data, 1)}
    assert_has(
        json.loads(pyvw("eval", data, "-", "--json", stdin=path.read_text()).stdout),
        rmse=reference.root_mean_squared_error(*pair, **by),
        mae=reference.mean_absolute_error(*pair, **by),
        r2=reference.r2_score(*pair, **by),
    )


def test_many_chunks_of_names_and_large_numbers(files):
    rng = np.random.default_rng(0)
    names = np.array([f"группа_{number}" for number in range(3000)] + ["7"])
    truth = names[np.sort(rng.integers(len(names), size=150_000))]
    predicted = np.where(rng.random(len(truth)) < 0.7, truth, truth[::-1])
    result = scores(*files("\n".join(truth), "\n".join(predicted)))
    assert_has(result, accuracy=(truth == predicted).mean(), rows=len(truth))
    assert result["classes"] == sorted(set(truth))
    prices, guesses = (rng.normal(1e7, 5, 150_000).round(3) for _ in range(2))
    result = scores(*files(*("\n".join(map(str, side.tolist())) for side in (prices, guesses))))
    assert_has(result, rmse=reference.root_mean_squared_error(prices, guesses))


@pytest.mark.parametrize(
    "labels, predictions, flags, expected",
    [
        ("0 1 1", "-2 0.3 4", "", {"predictions": "margins", "accuracy": 1}),
        ("0 1 1", "-1 1 -1", "", {"predictions": "classes", "recall": 0.5}),
        ("-1 +1 1.0", "0.2 0.3 0.9", "", {"threshold": 0.5, "recall": 0.5}),
        ("-1 1 1", "0.2 0.3 0.9", "--margins", {"threshold": 0, "precision": 2 / 3}),
        ("-1 1 1", "0.2 0.3 0.9", "--threshold 0.2 --beta 2", {"accuracy": 1, "f_beta": 1}),
        ("0 1", "0.5 0.5", "--task regression", {"rmse": 0.5}),
        ("0 1 1", "0 1 2", "", {"task": "multiclass", "accuracy": 2 / 3}),
        ("1 2 3", "1.5 2 3", "", {"task": "regression", "mae": 0.5 / 3}),
        ("1 2 3", "1 2 5", "--task regression", {"mae": 2 / 3}),
        ("16777216 16777217", "16777217 16777217", "", {"accuracy": 0.5}),
        ("ham spam spam", "-1 0.5 -3", "--positive spam", {"auc": 0.5, "precision": 1}),
        ("a b c b", "a b b c", "--positive b", {"precision": 0.5, "recall": 0.5}),
        ("1 2 3 2", "1 2 2 3", "--positive 2", {"precision": 0.5, "recall": 0.5}),
        ("a b", "a:0.6_b:0.4 a:0.55_b:0.45", "", {"accuracy": 0.5, "auc": 1}),
        ("a b", "a:0.6_b:0.4 a:0.55_b:0.45", "--positive b --threshold 0.42", {"accuracy": 1}),
        ("0 1", "0:0.6_1:0.4_12:30 0:0.3_1:0.7_13:45", "", {"accuracy": 1}),
        ("nan x", "nan x", "", {"rows": 2, "accuracy": 1}),
    ],
)
def test_what_is_assumed_and_what_overrides_it(files, labels, predictions, flags, expected):
    texts = (text.replace(" ", "\n").replace("_", " ") for text in (labels, predictions))
    assert_has(scores(*files(*texts), *flags.split()), **expected)


@pytest.mark.parametrize(
    "labels, predictions, flags, message",
    [
        ("1\n-1\n1\n", "1\n1\n", "", "has 3 rows, but"),
        ("1\n-1\n", "1\n1\n1\n1\n", "", "--passes"),
        ("", "", "", "no row"),
        ("| a\n", "1\n", "", "no row"),
        ("1 0 | a\n", "1\n", "", "weight 0"),
        ("1 | a\n1 -2 | a\n", "1\n1\n", "", "labels:2"),
        ("1 'a| x\n-1 'b| x\n", "-1 b\n1 a\n", "", "tag"),
        ("ham\nspam\n", "0.3\n0.4\n", "", "--positive"),
        ("ham\nspam\n", "0.3\n0.4\n", "--positive Spam", "'ham', 'spam'"),
        ("ham\nspam\n", "1\n2\n", "", "no class in common"),
        ("pet\ncat\ndog\n", "mine\ncat\ndog\n", "", "header"),
        ("1\n-1\n", "2.5 0.5\n1.5 0.25\n", "", "do not sum to 1"),
        ("a\nb\n", "0.1 0.2 0.7\n0.5 0.3 0.2\n", "", "header line"),
        ("1\n-1\n" * 20, "0.1,0.9\n" * 39 + "0.1\n", "", "predictions:40"),
        ("id,label\n7,1\n8,0\n", "id,score\n8,0.1\n7,0.9\n", "", "another order"),
        ("a\nb\n", "age,a,b\n30,0.1,0.9\n41,0.8,0.2\n", "", "'age' is no class"),
        ("81%\n5%\n", "79.5\n6.5\n", "", "beside percentages"),
        ("1\n-1\n", "0,3\n0,4\n", "", "comma"),
        ("1,2\n", "1,2\n", "", "--task multilabel"),
        ("1,5 | a\n", "1.4\n", "", "decimal labels with a point"),
        ("1,2 | a\n2 | b\n", "1,2 \n", "", "2 rows, but"),
        ("1,2 'x| a\n", "1,2 y\n", "", "another tag"),
        ("1:0 2:1 | a\n", "0.3\n", "", "no prediction is a class"),
        ("1:0 2:1 | a\n1:x 2:0 | b\n", "1\n1\n", "", "labels:2"),
        ("a1,cat\na2,dog\n", "a1,cat\na2,cat\n", "", "table"),
        ("1\n-1\n", "0.3\ninf\n", "", "inf"),
        ("1\nNA\n-1\n", "1\n-1\n-1\n", "", "'NA'"),
        ("1\n-1\n", "2\n-1\n", "--probabilities", "not probabilities"),
        ("1\n2\n", "1:0.5 2:0.5\n1:0.5 2:0.5\n" * 200 + "1:0.5\n", "", "predictions:401"),
        ("1\n2\n", "1\n2\n", "--plot chart.pdf", ".png or .svg"),
        ("0.3\n0.4\n", "1 | a\n-1 | b\n", "", "LABELS"),
    ],
)
def test_refusals(files, labels, predictions, flags, message):
    with pytest.raises(DataError) as refusal:
        report_of(*files(labels, predictions), *flags.split())
    assert message in str(refusal.value)


MESSY = (
    "# a note\n1 2 'x| a\n\n   \n| a\nyes | a\n-1\t| b\n"
    "1 -3 | a\n-1 0.5 0.1 y|n b\n1 | a:1,5\nsave\n1 \n"
)


def test_rows_line_up_with_the_trainers(tmp_path):
    data, path = tmp_path / "data.vw", tmp_path / "predictions"
    data.write_text(MESSY)
    log = pyvw(data, "--skip_bad_lines", "--binary", "-p", path).stderr
    result = scores(data, path)
    assert result["left_out"] == {"skipped": 3, "unlabelled": 1}
    assert_has(result, rows=4, weight=4.5)
    assert f"average loss = {1 - result['accuracy']:.6f}" in log


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", " \n\n").encode(),
    ],
)
def test_files_as_people_save_them(files, encode):
    result = scores(*files(encode("é\nb\nb\n"), encode("é t1\né t2\nb t3\n")))
    assert (result["classes"], result["confusion_matrix"]) == (["b", "é"], [[1, 1], [0, 1]])


def test_the_report_says_what_it_assumed(files):
    report = pyvw("eval", *files("1\n-1\n1\n", "0.9\n0.2\n0.4\n")).stdout
    assert "binary" in report
    assert "probabilities; positive above the threshold 0.5" in report
    assert "accuracy 0.6667" in " ".join(report.split())


def test_the_report_names_confused_pairs_and_defuses_escapes(files):
    report = pyvw("eval", *files("cat\ncat\ndog\n\x1b[2J\n", "dog\ndog\ndog\ncat\n")).stdout
    assert report.split("most confused")[1].split()[4:7] == ["cat", "dog", "2"]
    assert "\x1b" not in report


@pytest.mark.parametrize(
    "labels, predictions, texts",
    [
        ("1\n-1\n1\n", "0.9\n0.5\n0.4\n", ["ROC curve (AUC 0.5000)", "recall"]),
        ("$5_$9\n<b>\n", "<b>\n<b>\n", ["$5_$9", "<b>"]),
        ("1.5\n2.5\n", "1.5\n2.5\n", ["Residuals"]),
    ],
)
def test_plots(files, tmp_path, labels, predictions, texts):
    report_of(*files(labels, predictions), "--plot", tmp_path / "plot.svg")
    assert set(texts) <= set(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())


def test_a_plot_without_matplotlib_names_the_extra(files, tmp_path):
    (tmp_path / "matplotlib.py").write_text("raise ImportError")
    hidden = os.environ | {"PYTHONPATH": str(tmp_path)}
    process = pyvw("eval", *files("1", "1"), "--plot", tmp_path / "a.png", env=hidden, exit_code=2)
    assert "[plot]" in process.stderr


def test_a_folder_is_refused_by_name(files, tmp_path):
    labels, predictions = files("1\n", "1\n")
    for pair in ((tmp_path, predictions), (labels, tmp_path)):
        assert f"{tmp_path} is a folder" in pyvw("eval", *pair, exit_code=1).stderr


@pytest.mark.parametrize(
    ("labels", "predictions", "flags"),
    [
        ("007 | a\n7 | b\nx | c\n", "7\n7\nx\n", []),
        ("7\n" * 3000 + "007\n", "7\n" * 3001, []),
        ("7,8 | a\n007 | b\n", "7,8\n7\n", []),
        ("007\n7\n8\n", "0.5\n0.2\n0.1\n", ["--positive", "7"]),
    ],
    ids=["early", "late", "sets", "positive"],
)
def test_names_that_are_one_number_are_refused(tmp_path, labels, predictions, flags):
    (tmp_path / "labels").write_text(labels)
    (tmp_path / "predictions").write_text(predictions)
    with pytest.raises(DataError, match="'007' and '7' read as the same number"):
        scores(tmp_path / "labels", tmp_path / "predictions", *flags)


def test_padded_labels_match_plain_predictions(tmp_path):
    (tmp_path / "labels").write_text("01\n02\n+2\n2.0\n03\n")
    (tmp_path / "predictions").write_text("1\n2\n2\n2\n3\n")
    assert scores(tmp_path / "labels", tmp_path / "predictions")["accuracy"] == 1
