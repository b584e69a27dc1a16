"""FreeGrad, SVRG, conjugate gradient, and the switches of the other optimizers, beside vw."""

import json

import numpy as np
import pytest

import stacks
from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from exchange import assert_exchanges_models
from pyvw_cli import UsageError, Workspace
from support import pyvw, refusal, vw
from test_bfgs import numbers, table

NUMBERS, CLASSES = ("".join(stacks.examples(kind, 120)) for kind in ("numbers", "classes"))
WEIGHED = NUMBERS.replace("\n1 |a a3", "\n1 2.5 'r|a a3 a3")
LOGISTIC = "--loss_function logistic"


@pytest.mark.parametrize(
    "flags",
    [
        "--adax",
        "--sparse_l2 0.05 --l2 1e-3",
        "--sparse_l2 0.02 --sgd -l 0.1",
        "--sparse_l2 0.05 --adax --adaptive -l 0.3 --oaa 5",
        "--normal_weights -b 10",
        "--truncated_normal_weights -b 10 --oaa 5 --coin",
        f"--freegrad --fepsilon 0.5 --restart {LOGISTIC}",
        f"--freegrad --project --flipschitz_const 2 {LOGISTIC}",
        "--freegrad --project --radius 0.3",
        "--dont_output_best_constant --l1_state 0.01 --l1 1e-5 --l2_state 0.5 --no_daemon",
    ],
)
def test_learns_as_vw_does(flags):
    assert_matches_vw(CLASSES if "--oaa" in flags else WEIGHED, flags)


def test_svrg_takes_the_steps_of_its_paper():
    """vw is no peer here: it changes phase when its reader, not its learner, ends a pass."""
    x = np.random.default_rng(0).uniform(0.1, 1, (30, 3)).round(2)
    y, weights, expected = x @ [1, -2, 3], np.zeros(3), []
    for number in range(5):
        if number % 3 == 0:
            snapshot, mean = weights.copy(), 2 * (x @ weights - y) @ x / len(x)
        for row in x:
            expected.append(str(row @ weights))
            weights -= 0.1 * (2 * row @ (weights - snapshot) * row + mean) * (number % 3 > 0)
    text = "".join(f"{t} | a:{a} b:{b} c:{c}\n" for t, (a, b, c) in zip(y, x, strict=True))
    flags = "--svrg -l 0.1 --stage_size 2 --passes 5 --holdout_off --noconstant"
    report = run_pyvw(text, f"{flags} --min_prediction -9 --max_prediction 9")
    assert_close(report.predictions, expected)


def test_svrg_models_pass_both_ways(tmp_path):
    flags = f"--svrg -l 0.02 --passes 2 -c --holdout_off --example_queue_limit 1 {LOGISTIC}"
    assert_exchanges_models(NUMBERS, flags, tmp_path, uses=["-t"], split=60)


def assert_same_steps(ours, theirs):
    assert len(table(theirs)) > 3
    for row, expected in zip(table(ours)[1:4], table(theirs)[1:4], strict=True):
        assert numbers(row) == pytest.approx(numbers(expected), rel=1e-3, abs=1e-4)
    assert_close(ours.predictions, theirs.predictions, 1e-3)


@pytest.mark.parametrize("flags", ["--conjugate_gradient", "--bfgs --hessian_on", "--bfgs --mem 0"])
def test_steps_by_the_curvature_as_vw_does(flags):
    flags += f" --passes 8 -c --l2 1 --holdout_off {LOGISTIC}"
    assert_same_steps(run_pyvw(NUMBERS, flags), run_vw(NUMBERS, flags))


@pytest.mark.parametrize("writer", [run_pyvw, run_vw])
def test_both_programs_follow_both_regularizers_alike(writer, tmp_path):
    flags = f"--bfgs -c --holdout_off --predict_only_model {LOGISTIC}"
    path, later = tmp_path / "prior", "".join(stacks.examples("numbers", 50, seed=1))
    writer(NUMBERS, f"{flags} --l2 1 -b 8 --passes 30 --output_feature_regularizer_binary {path}")
    flags += f" --passes 4 --input_feature_regularizer {path}"
    assert_same_steps(
        run_pyvw(later.replace("\n1 ", "\n-1 ", 5), flags),
        run_vw(later.replace("\n1 ", "\n-1 ", 5), flags),
    )
    assert "holds regularizers" in refusal("-t", "-i", path)


def test_a_regularizer_is_the_penalty_plus_the_curvature(tmp_path):
    flags = "--bfgs --l2 3 -b 3 --noconstant --passes 9 --holdout_off --max_prediction 9"
    run_pyvw("4 | 1:2\n1 | 2\n3 | 2\n", f"{flags} --output_feature_regularizer_text {tmp_path}/r")
    listed = dict(
        np.loadtxt((tmp_path / "r").read_text().split("\n:1\n")[1].split(), delimiter=":")
    )
    ridge = {2: 3 + 8, 3: 16 / 11, 4: 3 + 4, 5: 8 / 7}
    assert listed == pytest.approx(dict.fromkeys(range(0, 16, 2), 3) | ridge, abs=1e-3)


@pytest.mark.parametrize("flags", ["-q ab", "--csoaa 5", "--lda 2"])
def test_audit_regressor_lists_what_vw_lists(flags, empty_folder):
    unlabelled = "".join(line.partition(" ")[2] + "\n" for line in NUMBERS.splitlines())
    data = {
        "-q ab": NUMBERS,
        "--csoaa 5": "".join(stacks.examples("costs", 50)),
        "--lda 2": unlabelled,
    }[flags]
    (empty_folder / "data").write_text(data)
    vw("-d", "data", *flags.split(), "-b", 14, "-f", "model")
    listed = []
    for program in (pyvw, vw):
        program("-d", "data", "-i", "model", "--audit_regressor", "out")
        lines = (empty_folder / "out").read_text().splitlines()
        lines = [line for line in lines if not line.endswith(":0:0")]  # a word that vw met before
        listed.append(sorted(lines) if "--csoaa" in flags else lines)
    assert listed[0] == listed[1] and len(listed[0]) > 20


@pytest.mark.parametrize("flags", ["--passes 2 -c", "--ftrl"])
def test_extra_metrics_counts_the_calls_of_vw(flags, tmp_path):
    counts = []
    for run in (run_pyvw, run_vw):
        run(NUMBERS + "| a\n", f"{flags} --extra_metrics {tmp_path}/m")
        counts.append(json.loads((tmp_path / "m").read_text())["extra_metrics"])
    assert counts[0] == counts[1]


def test_a_dry_run_prints_its_settings_and_writes_nothing(empty_folder):
    process = pyvw("--dry_run", "--driver_output", "stdout", "-f", "model", stdin=NUMBERS)
    assert "Num weight bits = 18" in process.stdout and not list(empty_folder.iterdir())


@pytest.mark.parametrize("flag", ["--bfgs", "--conjugate_gradient", "--svrg"])
def test_a_workspace_refuses_lines_that_would_teach_nothing(flag, tmp_path):
    run_pyvw(NUMBERS, f"{flag} --passes 3 --holdout_off -f {tmp_path}/model")
    with pytest.raises(UsageError, match="reads all of its input first"):
        Workspace(f"-i {tmp_path}/model --quiet").learn("1 |a a1")
