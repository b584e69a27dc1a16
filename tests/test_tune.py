"""`pyvw tune`."""

import json
import re
import shlex

import numpy as np
import pytest

import stacks
from support import HOUSES, REVIEWS, SAMPLES, TOPICS, environment, pyvw

pytestmark = pytest.mark.usefixtures("empty_folder")
TEST_REVIEWS = SAMPLES / "reviews.test.vw"
# With these fixed, only what a test asks for is searched.
FIXED = ["-l", 0.5, "--power_t", 0.5, "--l1", 0, "--l2", 0, "--passes", 1, "-b", 18, "--shuffle"]


def tune(*arguments, **options):
    """Returns the winning flags, and the messages."""
    process = pyvw("tune", *arguments, **options)
    program, *flags = shlex.split(process.stdout)
    assert program == "pyvw"
    return flags, process.stderr


def best_score(log):
    return float(re.search(r"best of \d+ trials: \w+ (\S+)", log)[1])


def test_the_printed_command_makes_the_saved_model(empty_folder):
    flags, log = tune("-d", TOPICS, "--oaa", 10, "--power_t", 0.4, "--trials", 12, "-f", "a model")
    saved = (empty_folder / "a model").read_bytes()
    (empty_folder / "a model").unlink()
    pyvw(*flags)
    assert (empty_folder / "a model").read_bytes() == saved
    assert flags[flags.index("--power_t") + 1] == "0.4"
    assert not re.search("searching.*power_t", log) and "best of 12 trials" in log


def test_the_seed_decides_the_search_and_the_cores_do_not():
    def search(seed, cores):
        arguments = ["-d", HOUSES, "--trials", 24, "--seed", seed]
        return tune(*arguments, env=environment(PYVW_THREADS=cores))

    assert search(1, cores=1) == search(1, cores=5) != search(2, cores=1)


@pytest.mark.parametrize(
    ("metric", "fixed"),
    [("auc", []), ("accuracy", ["--binary"]), ("log_loss", ["--link", "logistic"])],
)
def test_the_score_is_that_of_eval_on_the_validation_file(metric, fixed):
    search = ["--validation", TEST_REVIEWS, "--metric", metric, "--trials", 6]
    _, log = tune(REVIEWS, *fixed, *search, "-f", "model")
    pyvw(TEST_REVIEWS, "-t", "-i", "model", "-p", "predictions")
    report = json.loads(pyvw("eval", TEST_REVIEWS, "predictions", "--json").stdout)
    assert best_score(log) == pytest.approx(report[metric], abs=1e-5)


def test_it_finds_the_interaction_that_the_labels_need():
    pairs = np.random.default_rng(0).integers(2, size=(400, 2))
    rows = "".join(f"{int(a != b)} |a a{a} |b b{b} |c c\n" for a, b in pairs)
    tries = [
        "--try",
        "q=off,ac,ab+bc",
        "--try",
        "noconstant=off,on",
        "--try",
        "loss_function=hinge",
    ]
    flags, log = tune(*FIXED, *tries, stdin=rows)
    assert "--quadratic ab --quadratic bc" in " ".join(flags)
    assert best_score(log) == 1 and "best of 7 trials" in log  # the first, then each setting once


@pytest.mark.parametrize(
    "row, flag", [("|a a{} |b b{} |c c", "--quadratic"), ("|text the w{} v{}", "--ngram")]
)
def test_it_tries_interactions_and_ngrams_unasked(row, flag):
    pairs = np.random.default_rng(0).integers(2, size=(400, 2))
    rows = "".join(
        f"{int(a != b)} {row.format(a, b)}{' the' * 50 * ('t' in row)}\n" for a, b in pairs
    )
    flags, log = tune(*FIXED, "--trials", 9, stdin=rows)
    assert flag in flags and best_score(log) == 1


@pytest.mark.parametrize(
    "labels, flag, metric",
    [
        (["a", "b", "a,c"], "--multilabel_oaa", "f1_micro"),
        (["1:0 2:1", "1:2 2:1", "3:0 1:1"], "--csoaa", "regret"),
        (["1", "2", "3"], "--oaa", "accuracy"),
    ],
)
def test_the_labels_say_what_the_task_is(empty_folder, labels, flag, metric):
    rows = "".join(f"{labels[row % 3]} | w{row % 3 if row % 7 else 0}\n" for row in range(200))
    (empty_folder / "rows").write_text(rows)
    flags, log = tune("rows", "--validation", "rows", "--trials", 3, "-b", 12, "-f", "model")
    pyvw("rows", "-t", "-i", "model", "-p", "predictions")
    report = json.loads(pyvw("eval", "rows", "predictions", "--json").stdout)
    assert flags[:2] == [flag, "auto"]
    assert best_score(log) == pytest.approx(report[metric], abs=1e-6)


def test_ratings_are_quantities_on_request():
    flags, log = tune("--task", "regression", "--trials", 1, stdin="1 | a\n2 | b\n3 | c\n" * 20)
    assert "--oaa" not in flags and "rmse" in log


def test_class_probabilities_are_those_of_eval():
    fixed = "--oaa", 4, "--probabilities", "--loss_function", "logistic", "--validation", TOPICS
    _, log = tune(TOPICS, *fixed, "--trials", 1, "-f", "model")
    pyvw(TOPICS, "-t", "-i", "model", "--probabilities", "-p", "predictions")
    report = json.loads(pyvw("eval", TOPICS, "predictions", "--json").stdout)
    assert best_score(log) == pytest.approx(report["log_loss"], abs=1e-6)


def test_class_names_are_found_in_all_rows_of_a_pipe():
    rows = "".join(f"{name} | {name}\n" for name in ["cat", "dog"] * 30 + list("abcdefghij"))
    flags, _ = tune("--oaa", "auto", "--trials", 3, "-f", "model", stdin=rows)
    assert flags[:2] == ["--oaa", "auto"]
    assert pyvw("-t", "-i", "model", "-p", "-", stdin="| dog\n").stdout == "dog\n"


@pytest.mark.parametrize(
    ("flags", "searched"),
    [(["--ftrl"], "ftrl_alpha, l1"), (["--tfidf", "--binary"], "learning_rate, power_t")],
)
def test_the_space_suits_the_learner(flags, searched):
    _, log = tune(REVIEWS, *flags, "--trials", 4)
    assert f"searching {searched}" in log and "failed" not in log


def test_held_out_rows_are_never_learned():
    labels = np.random.default_rng(0).choice([-1, 1], 1000)
    rows = "".join(f"{label} | row{number}\n" for number, label in enumerate(labels))
    _, log = tune("--trials", 8, stdin=rows)
    assert best_score(log) < 0.6


def test_a_range_bounds_the_winner_and_failed_trials_are_counted():
    flags, log = tune(HOUSES, "--try", "l=0.001..0.002", "--try", "skips=off,1", "--trials", 10)
    assert 0.001 <= float(flags[flags.index("--learning_rate") + 1]) <= 0.002
    assert "trials failed; the first: --skips needs --ngram" in log


def test_a_spent_time_budget_leaves_the_command_as_given(empty_folder):
    flags, log = tune(HOUSES, "--seconds", 0, "-f", "model")
    assert flags == ["--data", str(HOUSES), "--final_regressor", "model"]
    assert "best of 1 trials" in log and (empty_folder / "model").exists()


@pytest.mark.parametrize("line", [3, 4, 5])
def test_a_bad_line_is_named_on_either_side_of_the_split(line):
    rows = ["1 | a\r\n", "-1 | b\r\n"] * 20
    rows[line - 1] = "yes | a\r\n"
    process = pyvw("tune", stdin="".join(rows), exit_code=1)
    assert f"<stdin>:{line}:1: the label 'yes'" in process.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--try", "lerning_rate=1,2"], "did you mean --learning_rate"),
        (["--try", "l=2..1"], "lower bound"),
        (["--try", "l=1,x"], "-l needs a number"),
        (["--try", "l=1,2", "-l", 1], "set twice"),
        (["--try", "link=identity..glf1"], "takes no range"),
        (["--try", "f=a,b"], "no setting of the learner"),
        (["--metric", "auc"], "choose from rmse"),
        (["-f", "-"], "needs a file"),
        (["--validation", HOUSES, "-f", HOUSES], "would overwrite"),
    ],
)
def test_a_wrong_command_is_refused(arguments, message):
    assert message in pyvw("tune", HOUSES, *arguments, exit_code=2).stderr


def test_continuous_actions_are_not_taken_for_classes(empty_folder):
    (empty_folder / "log").write_text("".join(stacks.examples("continuous actions", 200)))
    flags, log = tune("log", "--cats", 8, "--min_value", 0, "--max_value", 32, "--trials", 3)
    assert "--oaa" not in flags and "best of 3 trials: loss" in log
