"""--ftrl, --coin and --pistol beside vw."""

import pytest

from differential import assert_close, assert_matches_vw, run_pyvw
from exchange import SCALED_HOUSES, assert_exchanges_models, assert_resumes_exactly
from support import HOUSES, REVIEWS, TOPICS, pyvw, refusal

RULES = ["--ftrl", "--coin", "--pistol"]
LOGISTIC = "--loss_function logistic"


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (SCALED_HOUSES, ""),
        (HOUSES, "--loss_function quantile -q sp --ftrl_alpha 0.3 --ftrl_beta 0.2"),
        (REVIEWS, f"{LOGISTIC} --link logistic --ngram 2 -b 10"),
        (REVIEWS, f"{LOGISTIC} --binary --passes 4 -c"),
        (TOPICS, f"--oaa 10 {LOGISTIC} --passes 2 -c --holdout_off"),
    ],
    ids=["squared", "quantile", "logistic", "holdout", "classes"],
)
def test_matches_vw(rule, data, flags):
    assert_matches_vw(data, f"{rule} {flags}")


def test_ftrl_penalties_match_vw():
    assert_matches_vw(REVIEWS, f"--ftrl {LOGISTIC} --l1 1 --l2 2 --initial_weight 0.01")


@pytest.mark.parametrize("rule", RULES)
def test_models_pass_both_ways(rule, tmp_path):
    assert_exchanges_models(TOPICS, f"{rule} --oaa 5 --ftrl_alpha 0.8", tmp_path)


@pytest.mark.parametrize("rule", RULES)
def test_resuming_keeps_the_settings(rule, tmp_path):
    flags = f"{rule} --oaa 4 {LOGISTIC} --ftrl_alpha 0.7 --ftrl_beta 0.3 --l1 0.1"
    assert_resumes_exactly(TOPICS, flags, tmp_path)


@pytest.mark.parametrize("rule", ["--coin", "--pistol"])
def test_learning_counts_the_initial_prediction(rule):
    """vw leaves it out while learning, and adds it when testing."""
    bounds = f"{rule} --min_prediction -20 --max_prediction 20"
    plain = run_pyvw("1 | a\n-1 | b\n" * 20, bounds)
    shifted = run_pyvw("6 1 5 | a\n4 1 5 | b\n" * 20, bounds)
    assert_close([str(float(line) - 5) for line in shifted.raw], plain.raw)
    assert float(plain.raw[-2]) > 0.1


def test_options_without_effect_are_named():
    log = pyvw(HOUSES, "--coin", "--l2", 0.1, "-l", 3).stderr
    assert "--l2 has no effect" in log and "-l has no effect" in log
    assert "no effect" not in pyvw(HOUSES, "--ftrl", "--l2", 0.1).stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--ftrl --coin", "--ftrl and --coin"),
        ("--pistol --sgd", "--pistol and --sgd"),
        ("--ftrl -C 2", "--ftrl and -C"),
        ("--ftrl_alpha 1", "needs --ftrl"),
        ("--ftrl --ftrl_alpha 0", "--ftrl_alpha needs a number"),
    ],
)
def test_refusals(flags, message):
    assert message in refusal(HOUSES, *flags.split(), exit_code=2)


def test_a_model_cannot_change_its_rule(tmp_path):
    pyvw(HOUSES, "-f", tmp_path / "model")
    assert "--ftrl cannot change" in refusal(
        HOUSES, "--ftrl", "-i", tmp_path / "model", exit_code=2
    )
