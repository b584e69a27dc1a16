"""--bfgs beside vw, and beside scikit-learn's solution of the same problem."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from differential import assert_close, run_pyvw, run_vw
from exchange import SCALED_HOUSES, assert_exchanges_models, assert_same_loss
from support import HOUSES, REVIEWS, TOPICS, refusal

BFGS = "--bfgs --passes 25 -c"
LOGISTIC = "--loss_function logistic"


def table(report):
    return re.findall(r"^(?:##|[ \d]\d) .*", report.log, re.MULTILINE)


def numbers(row):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*", row)]


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (REVIEWS, f"{LOGISTIC} --l2 1"),
        (REVIEWS, "--loss_function hinge --l2 1 --ngram 2 --holdout_off"),
        (SCALED_HOUSES, "--l2 10 --no_bias_regularization --mem 2 --termination 0.01"),
        (SCALED_HOUSES, "--l2 1 --loss_function poisson --link poisson"),
        (SCALED_HOUSES, "--l2 1 --loss_function expectile --expectile_q 0.3"),
        (TOPICS, f"--oaa 5 {LOGISTIC} --l2 1 --holdout_off"),
        (REVIEWS, f"{LOGISTIC} --l2 1 -b 26 --mem 1"),
    ],
    ids=["logistic", "hinge", "squared", "poisson", "expectile", "classes", "sparse"],
)
def test_takes_the_steps_of_vw(data, flags):
    ours, theirs = assert_same_loss(data, f"{BFGS} {flags}")
    assert table(ours)[0] == table(theirs)[0] and len(table(ours)) == len(table(theirs)) > 4
    for row, expected in zip(table(ours)[1:5], table(theirs)[1:5], strict=True):
        assert re.sub(r"[\d. -]", "", row) == re.sub(r"[\d. -]", "", expected)
        assert numbers(row) == pytest.approx(numbers(expected), rel=0.01, abs=1e-4)


def test_says_why_it_stops():
    assert "Maximum number of passes" in run_pyvw(REVIEWS, "--bfgs --l2 1 --passes 3").log
    assert "Termination condition reached" in run_pyvw(REVIEWS, f"{BFGS} {LOGISTIC} --l2 1").log
    level = run_pyvw("1 | a\n-1 | a\n", f"{BFGS} --holdout_off")
    assert "Derivative 0" in level.log and level.summary["passes used"] == "2"


@pytest.mark.parametrize("penalty", [0, 3])
def test_finds_the_optimum(penalty, tmp_path):
    """Without --l2, vw gives up after its first step."""
    random = np.random.default_rng(1)
    x = random.normal(1, 1, (400, 3)).round(3)
    y = np.where(x @ [1, -2, 0.5] + random.logistic(size=400) > -1, 1, -1)
    text = "".join(f"{label} | a:{a} b:{b} c:{c}\n" for label, (a, b, c) in zip(y, x, strict=True))
    flags = f"{LOGISTIC} --l2 {penalty} --no_bias_regularization --termination 1e-7 --holdout_off"
    run_pyvw(text, f"{BFGS} {flags} -f {tmp_path}/model")
    scores = [float(line) for line in run_pyvw(text, f"-t -i {tmp_path}/model").raw]
    reference = LogisticRegression(C=1 / (penalty or 1e-12), tol=1e-8).fit(x, y)
    assert scores == pytest.approx(reference.decision_function(x), abs=0.01)


def test_no_class_has_its_bias_penalised(tmp_path):
    """vw exempts one unrelated weight."""
    flags = "--oaa 2 --l2 100 --no_bias_regularization --holdout_off"
    run_pyvw("1 |\n1 |\n1 |\n2 |\n", f"{BFGS} {flags} -f {tmp_path}/model")
    assert_close(run_pyvw("|\n", f"-t -i {tmp_path}/model").raw, ["1:0.5 2:-0.5"], 1e-3)


def test_models_pass_both_ways(tmp_path):
    again = f"--predict_only_model {LOGISTIC} --l2 1"
    uses = ("-t", "--passes 4 -c --holdout_off")
    assert_exchanges_models(TOPICS, f"{BFGS} --oaa 5 {again}", tmp_path, again=again, uses=uses)


def test_saves_the_model_that_vw_does(tmp_path):
    """Both when the holdout stops the run, and without the flag that vw needs."""
    flags = f"{BFGS} {LOGISTIC} --l2 0.01 --termination 0 --early_terminate 2"
    run_pyvw(REVIEWS, f"{flags} -f {tmp_path}/ours")
    assert (
        "Early termination" in run_vw(REVIEWS, f"{flags} --predict_only_model -f {tmp_path}/vw").log
    )
    ours, theirs = (run_pyvw(REVIEWS, f"-t -i {tmp_path}/{name}") for name in ("ours", "vw"))
    assert_close(ours.raw, theirs.raw, 1e-3)


def test_no_data_leaves_the_model_alone(tmp_path):
    run_pyvw(REVIEWS, f"{BFGS} --l2 1 -f {tmp_path}/before")
    run_pyvw("", f"--passes 5 -i {tmp_path}/before -f {tmp_path}/after")
    assert (tmp_path / "after").read_bytes() == (tmp_path / "before").read_bytes()


def test_starts_from_an_online_model(tmp_path):
    """vw needs that model saved without its state; either kind gives the same here."""
    online = f"{LOGISTIC} --sgd --normalized --l2 1e-4"
    run_pyvw(REVIEWS, f"{online} -f {tmp_path}/full")
    run_vw(REVIEWS, f"{online} --predict_only_model -f {tmp_path}/small")
    flags = f"--bfgs --passes 5 -c {LOGISTIC} --l2 1"
    ours = run_pyvw(REVIEWS, f"{flags} -i {tmp_path}/full")
    theirs = run_vw(REVIEWS, f"{flags} -i {tmp_path}/small --predict_only_model")
    assert_close(ours.predictions, theirs.predictions, 1e-3)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--bfgs", "--passes 2 or more"),
        ("--bfgs --passes 3 --loss_function quantile", "needs --l2"),
        ("--bfgs --passes 3 --ftrl", "--ftrl and --bfgs"),
        ("--mem 3", "needs --bfgs"),
    ],
)
def test_refusals(flags, message):
    assert message in refusal(HOUSES, *flags.split(), exit_code=2)
