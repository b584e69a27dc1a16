"""--bootstrap, --boosting, --confidence and the active learners beside vw."""

import pytest

import stacks
from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from exchange import assert_exchanges_models
from support import refusal

NUMBERS, CLASSES, COSTS = (
    "".join(stacks.examples(n, 160)) for n in ("numbers", "classes", "costs")
)
TAGGED = NUMBERS.replace(" |a a1", " 'one|a a1")
LOGISTIC = "--loss_function logistic"


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (TAGGED, "--bootstrap 4 --random_seed 3"),
        (NUMBERS, "--bootstrap 3 --binary --l2 1e-4 --passes 2 -c"),
        (NUMBERS, "--bootstrap 2 --bs_type vote"),
        (TAGGED + "|a a1\n", "--confidence"),
        (NUMBERS, f"--confidence --confidence_after_training {LOGISTIC} --link logistic"),
        (NUMBERS, "--active --simulation --mellowness 0.1"),
        (NUMBERS, f"--active --simulation --mellowness 0.1 --binary {LOGISTIC}"),
        (COSTS, "--cs_active 5 --simulation --mellowness 0.001"),
        (COSTS, "--cs_active 5 --simulation --mellowness 0.01 --domination 0 --range_c 3"),
    ],
    ids=lambda value: value[:40] if value.startswith("--") else "",
)
def test_learns_as_vw_does(data, flags):
    summary = assert_matches_vw(data, flags).summary
    if "--simulation" in flags:
        assert 10 < int(summary["total queries"]) < max(data.count(":") - 160, 160)


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (NUMBERS, "--boosting 5 --gamma 0.2"),
        (NUMBERS, f"--boosting 4 --alg logistic {LOGISTIC} --link glf1"),
        (NUMBERS, "--boosting 4 --alg adaptive"),
        (NUMBERS, "--bootstrap 2 --lrq ab2"),
        (CLASSES, "--boosting 3 --oaa 5 --scores"),
        (CLASSES, "--bootstrap 3 --oaa 5 --scores"),
    ],
    ids=lambda value: value[:40] if value.startswith("--") else "",
)
def test_predicts_as_vw_does(data, flags):
    assert_close(run_pyvw(data, flags).predictions, run_vw(data, flags).predictions)


def test_boosting_reports_its_error_rate():
    """vw reports its last member's weighted loss, unless it has --binary."""
    ours, theirs = run_pyvw(NUMBERS, "--boosting 5"), run_vw(NUMBERS, "--boosting 5 --binary")
    assert ours.summary["average loss"] == theirs.summary["average loss"]


def test_boosting_reads_zero_as_negative():
    zeros = run_pyvw(NUMBERS.replace("-1 |", "0 |"), "--boosting 3")
    assert zeros.predictions == run_pyvw(NUMBERS, "--boosting 3").predictions


def test_the_commonest_vote_wins():
    report = run_pyvw(NUMBERS.replace("-1 |", "-5 |"), "--bootstrap 7 --bs_type vote")
    for line, raw in list(zip(report.predictions, report.raw, strict=True))[20:]:
        scores = (min(max(float(pair[2:]), -5), 1) for pair in raw.split())
        votes = [(score + 0.5) // 1 for score in scores]
        assert votes.count(float(line.split()[0])) == max(map(votes.count, votes))


@pytest.mark.parametrize("flags", ["--bootstrap 3", "--boosting 3 --alg adaptive"])
def test_models_pass_both_ways(flags, tmp_path):
    assert_exchanges_models(NUMBERS, flags, tmp_path, split=100)


def test_vw_reads_our_active_models_though_not_its_own(tmp_path):
    for run in (run_pyvw, run_vw):
        run(NUMBERS, f"--active --simulation -f {tmp_path}/{run.__name__}")
    # Without --simulation, vw would wait for a client.
    assert_matches_vw(NUMBERS, f"--simulation -i {tmp_path}/run_pyvw")
    assert "cannot read it either" in refusal("-t", "-i", tmp_path / "run_vw")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--active", "--active needs --simulation"),
        ("--confidence --oaa 3", "predicts one number"),
        ("--bootstrap 3 --oaa 3 --link logistic", "--link"),
        ("--cs_active 3 --simulation --cost_max 0", "below --cost_max"),
    ],
)
def test_refusals(flags, message):
    assert message in refusal(*flags.split(), stdin="1 |a x\n", exit_code=2)
