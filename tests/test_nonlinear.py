"""--nn and --lrq beside vw."""

import pytest

from differential import assert_close, run_pyvw, run_vw
from exchange import assert_exchanges_models, assert_resumes_exactly, assert_same_loss
from support import HOUSES, REVIEWS, TOPICS, refusal

LOGISTIC = "--loss_function logistic"
EARLY_ROWS = 50  # before rounding errors have had time to grow


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (HOUSES, "--nn 3"),
        (REVIEWS, f"--nn 8 {LOGISTIC} --random_seed 5 --noconstant"),
        (REVIEWS, f"--nn 10 {LOGISTIC} --sgd -l 0.3"),
        (REVIEWS, f"--nn 4 {LOGISTIC} --l2 1e-4 --l1 1e-6 --ngram 2 --passes 3 -c"),
        (TOPICS, "--nn 5 --oaa 4 --scores"),
        (TOPICS, f"--nn 1 --oaa 4 {LOGISTIC} --scores --random_weights"),
        (HOUSES, "--lrq pe9 --lrq sp2 --passes 3 -c"),
        (HOUSES, "--lrq px1 --sgd -l 0.1 --redefine x:=e --ignore s"),
        (HOUSES, "--lrq pe4 --l2 1e-4 --l1 1e-5 -q ss"),
        (REVIEWS, f"--lrq tt2 {LOGISTIC}"),
        (TOPICS, "--lrq tt3 --oaa 4 --scores"),
    ],
)
def test_learns_as_vw_does(data, flags):
    ours, theirs = assert_same_loss(data, flags)
    assert_close(ours.predictions[:EARLY_ROWS], theirs.predictions[:EARLY_ROWS], 1e-3)


CASES = [(HOUSES, "--nn 4"), (TOPICS, "--nn 2 --oaa 4"), (HOUSES, "--lrq pe5")]
CASES += [(TOPICS, "--lrq tt2 --oaa 4")]


@pytest.mark.parametrize(("data", "flags"), CASES)
def test_both_programs_score_both_models_alike(data, flags, tmp_path):
    assert_exchanges_models(data, flags, tmp_path, uses=["-t"])


@pytest.mark.parametrize("flags", ["--nn 4", "--lrq pe5"])
def test_both_programs_resume_both_models_alike(flags, tmp_path):
    """But for the side of a pair that learns first, which only pyvw's models remember."""
    assert_exchanges_models(HOUSES, flags, tmp_path, uses=[""], split=300)


@pytest.mark.parametrize(("data", "flags"), [*CASES, (REVIEWS, "--nn 3 --l1 1e-3")])
def test_resuming_equals_one_run(data, flags, tmp_path):
    assert_resumes_exactly(data, flags, tmp_path)


def test_resuming_after_three_passes_equals_a_fourth_pass_of_vw(tmp_path):
    """vw's own resumed run starts with the other side of the pair, and so differs from that."""
    rows = "".join(f"{n % 3} |a x{n % 5} |b y{n % 7}\n" for n in range(40))
    flags = "--lrq ab3 --ftrl -c --holdout_off"
    run_pyvw(rows, f"{flags} --passes 3 -f {tmp_path}/m")
    fourth_pass = run_vw(rows, f"{flags} --passes 4").predictions[-40:]
    assert_close(run_pyvw(rows, f"-i {tmp_path}/m").predictions, fourth_pass)


def test_three_fields_are_scored_as_vw_scores_them(tmp_path):
    """vw learns them into the wrong factors, so only predictions can agree."""
    assert_exchanges_models(HOUSES, "--lrqfa pes3", tmp_path, uses=["-t"])


@pytest.mark.parametrize("flags", ["--nn 4", "--lrq ab2", "--lrqfa acb2"])
def test_learns_exclusive_or(flags, tmp_path):
    rows = "1 |a x |b x\n-1 |a x |b y\n-1 |a y |b x\n1 |a y |b y\n"
    run_pyvw(rows * 100, f"{flags} --passes 10 --holdout_off -f {tmp_path}/m")
    assert run_pyvw(rows, f"-t -i {tmp_path}/m --binary").predictions == ["1", "-1", "-1", "1"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--lrq ab", "a rank from 1"),
        ("--lrq a:2", "two namespaces"),
        ("--lrq ab2 --ignore_linear a", "--ignore_linear"),
        ("--lrqfa aba2", "different namespaces"),
        ("--lrq ab2 --lrqfa ab2", "each changes namespaces"),
        ("--dropout", "--dropout needs --nn"),
        ("--wap_ldf m --lrq ab2 -q ab", "in an interaction"),
        ("--nn 100 --oaa 4 -b 8", "larger -b"),
    ],
)
def test_refusals(flags, message):
    assert message in refusal(HOUSES, *flags.split(), exit_code=2)


def test_an_example_with_too_many_pairs_is_refused():
    words = " ".join(map(str, range(3000)))
    assert "the limit is" in refusal("--lrq", "aa8", stdin=f"1 |a {words}\n")
