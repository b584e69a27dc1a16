"""`--report` and `--plot` on training and test runs."""

import re
from xml.etree import ElementTree

import pytest

from support import HOUSES, REVIEWS, TOPICS, pyvw


def number(text, title):
    return float(re.search(rf"^{title}[ =]+([\d.,]+)", text, re.MULTILINE)[1].replace(",", ""))


@pytest.mark.parametrize(
    "source, relabel, flags",
    [
        (REVIEWS, {}, "--loss_function logistic"),
        (REVIEWS, {"-1": "0"}, "--loss_function logistic --link logistic"),
        (REVIEWS, {"-1": "0"}, "--binary"),
        (HOUSES, {}, ""),
        (TOPICS, {}, "--oaa 4 --probabilities --loss_function logistic"),
        (TOPICS, {"1": "sport", "2": "nan", "3": "0"}, "--oaa auto"),
    ],
)
def test_a_test_runs_report_is_that_of_eval(tmp_path, source, relabel, flags):
    data, model, predictions = (tmp_path / name for name in ("data", "model", "predictions"))
    lines = re.sub(r"(?m)^\S+", lambda label: relabel.get(label[0], label[0]), source.read_text())
    data.write_text(lines + "| unlabelled\n")
    pyvw(data, *flags.split(), "-f", model)
    output = ["--probabilities"] * ("--probabilities" in flags)
    report = pyvw(data, "-t", "-i", model, *output, "-p", predictions, "--report").stdout
    assert "1 unlabelled left out" in report
    assert report == pyvw("eval", data, predictions).stdout


@pytest.mark.parametrize("flags", ["", "--shuffle", "--holdout_after 100", "--passes 30 -l 5"])
def test_a_training_report_scores_the_rows_behind_the_average_loss(flags):
    run = pyvw(HOUSES, "--report", *flags.split())
    assert number(run.stdout, "RMSE") == pytest.approx(
        number(run.stderr, "average loss") ** 0.5, abs=1e-4
    )
    assert ("held-out" in run.stdout) == (" h\n" in run.stderr)


def test_rows_already_learned_are_never_scored():
    once, often = (
        pyvw(TOPICS, "--oaa", 4, "--report", "--holdout_off", "--passes", n) for n in "15"
    )
    assert once.stdout == often.stdout
    assert number(once.stdout, "rows") == len(TOPICS.read_text().splitlines())


def test_the_report_stays_out_of_predictions_on_standard_output():
    run = pyvw(REVIEWS, "--report", "-p", "-", "--quiet")
    assert run.stdout == pyvw(REVIEWS, "-p", "-").stdout
    assert "ROC AUC" in run.stderr


def test_the_plot_has_a_learning_curve_even_when_quiet(tmp_path):
    run = pyvw(REVIEWS, "--passes", 3, "--quiet", "--plot", tmp_path / "run.svg")
    texts = set(ElementTree.parse(tmp_path / "run.svg").getroot().itertext())
    assert {"Learning curve", "since last", "held out, by pass", "recall"} <= texts
    assert not run.stdout


def test_a_batch_learner_needs_a_holdout_for_a_report():
    flags = "--bfgs", "--passes", 5, "--holdout_off", "--report"
    assert "held-out rows" in pyvw(HOUSES, *flags, exit_code=2).stderr


def test_a_bad_plot_name_is_refused_before_training(tmp_path):
    pyvw(REVIEWS, "--plot", tmp_path / "run.pdf", "-f", tmp_path / "model", exit_code=2)
    assert not list(tmp_path.iterdir())


def test_names_that_are_one_number_stay_apart():
    report = pyvw("--oaa", "auto", "--report", stdin="007 | a\n7 | b\n" * 10).stdout
    assert "2 classes" in report and re.search(r"(?m)^007 .* 10$", report)
