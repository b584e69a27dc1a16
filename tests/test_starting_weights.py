"""--initial_weight, --random_weights, --constant and --feature_mask."""

import pytest

from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from exchange import assert_exchanges_models, assert_resumes_exactly
from support import HOUSES, REVIEWS, TOPICS, refusal

OPEN_RANGE = "--min_prediction -9 --max_prediction 9"


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (HOUSES, "--initial_weight 0.01"),
        (HOUSES, "-C 2.5 --initial_weight -0.001 --initial_t 2"),
        (REVIEWS, "--random_weights --loss_function logistic --no_bias_regularization --l2 1e-4"),
        (TOPICS, f"--random_weights --random_seed 7 --oaa 5 {OPEN_RANGE}"),
    ],
)
def test_matches_vw(data, flags):
    assert_matches_vw(data, flags)


@pytest.mark.parametrize(
    ("data", "flags"),
    [(HOUSES, "-C 2"), (HOUSES, "-C 2 --sgd -c --passes 2"), (REVIEWS, "--ftrl --ftrl_alpha 0.1")],
)
def test_a_rate_of_zero_is_still_training(data, flags):
    """The range follows the labels, rows are held out, and a rule without a rate learns."""
    assert_matches_vw(data, f"{flags} -l 0")


def test_models_keep_the_weights_of_unseen_features(tmp_path):
    assert_exchanges_models(REVIEWS, "--random_weights --ngram 2 -b 14", tmp_path)
    assert_resumes_exactly(TOPICS, "--initial_weight 0.02 --oaa 5 -b 14", tmp_path)


@pytest.mark.parametrize("classes", [3, 10])
def test_constant_starts_every_class(classes):
    """vw sets one unrelated weight."""
    report = run_pyvw("1 | a\n", f"--oaa {classes} -C 0.25 {OPEN_RANGE}")
    assert report.raw[0].split() == [f"{label + 1}:0.25" for label in range(classes)]


def test_initial_t_keeps_random_weights():
    """vw zeroes them."""
    plain = run_vw("1 | a\n", "--random_weights")
    assert float(plain.raw[0]) != 0
    assert_close(run_pyvw("1 | a\n", "--random_weights --initial_t 1").raw, plain.raw)


@pytest.mark.parametrize(("data", "flags"), [(REVIEWS, "--ngram 2 -b 16"), (TOPICS, "--oaa 5")])
@pytest.mark.parametrize("start", ["", "-i {mask}"])
def test_mask_matches_vw(data, flags, start, tmp_path):
    mask = tmp_path / "mask"
    run_vw(data, f"{flags} --l1 1e-3 --predict_only_model -f {mask}")
    flags = start.format(mask=mask) or flags.replace("-b 16", "")
    masked = assert_matches_vw(data, f"{flags} --feature_mask {mask}")
    assert masked.raw != run_pyvw(data, f"-i {mask}").raw


def test_mask_with_its_state_matches_vw(tmp_path):
    run_vw(REVIEWS, f"--examples 5 -f {tmp_path}/mask")
    assert_matches_vw(REVIEWS, f"--feature_mask {tmp_path}/mask")


def weights_of(model):
    probes = "| a\n| b\n| c\n"
    return [float(line) for line in run_pyvw(probes, f"-t -i {model}").raw]


def test_mask_governs_another_starting_model(empty_folder):
    """vw ignores the mask, and freezes what is zero in -i."""
    run_pyvw("1 | a b\n", f"--noconstant -f {empty_folder}/mask")
    run_pyvw("1 | b c\n", f"--noconstant -f {empty_folder}/start")
    files = f"--feature_mask {empty_folder}/mask -i {empty_folder}/start -f {empty_folder}/end"
    run_pyvw("3 | a b c\n", files)
    before, after = weights_of(empty_folder / "start"), weights_of(empty_folder / "end")
    assert after[0] > before[0] == 0 and after[1] > before[1] and after[2] == before[2] > 0


def test_mask_sees_the_zeros_of_a_lazy_penalty(tmp_path):
    """vw sees them only in a model saved with --predict_only_model."""
    data = "1 | a\n" * 50 + "1 1e-6 | b:1e-3\n"
    run_pyvw(data, f"--noconstant --sgd -l 0.1 --l1 0.01 -f {tmp_path}/mask")
    run_pyvw("2 | a b\n", f"--noconstant --feature_mask {tmp_path}/mask -f {tmp_path}/end")
    a, b, _ = weights_of(tmp_path / "end")
    assert a > weights_of(tmp_path / "mask")[0] and b == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [("-b 20", "bit_precision 18"), ("--oaa 2", "as many classes")],
)
def test_mask_must_fit(flags, message, tmp_path):
    run_pyvw("1 | a\n", f"-f {tmp_path}/mask")
    arguments = HOUSES, "--feature_mask", tmp_path / "mask", *flags.split()
    assert message in refusal(*arguments, exit_code=2)
