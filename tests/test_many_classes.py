"""The class trees, --plt and --oaa_subsample beside vw."""

import itertools
import random

import pytest

from differential import assert_close, assert_matches_vw, assert_same, run_pyvw, run_vw
from support import refusal

CLASSES, LOGISTIC = 23, "--loss_function logistic"


def _rows(count, seed, is_set=False):
    """Later rows bring new classes, which makes --log_multi move its nodes."""
    generator, rows = random.Random(seed), []
    for row in range(count):
        label = generator.randrange(min(CLASSES, 6 + row // 12))
        other = generator.randrange(CLASSES)
        name = ",".join(map(str, sorted({label, other}))) if is_set else label + 1
        x, y = generator.uniform(0.2, 1), generator.uniform(0.2, 1)
        rows.append(f"{name} 'r{row}|a c{label // 2}:{x:.3f} d{label % 3}:{y:.3f} o{other}\n")
    return "".join(rows)


def _assert_mostly_same(ours, theirs):
    assert len(set(theirs.predictions)) > 5, theirs.log
    pairs = zip(ours.predictions, theirs.predictions, strict=True)
    assert sum(line != expected for line, expected in pairs) <= 2


@pytest.mark.parametrize(
    "flags",
    [
        "--ect 23",
        f"--ect 23 --error 4 {LOGISTIC} --link logistic",
        "--log_multi 23 --swap_resistance 1",
        f"--recall_tree 23 {LOGISTIC} --max_candidates 5 -b 9",
        "--recall_tree 23 --node_only --randomized_routing --bern_hyper 0 --max_depth 3",
    ],
)
def test_trees_learn_and_exchange_models_as_vw_does(flags, tmp_path):
    first, second = _rows(300, 0), _rows(150, 1)
    reports = [run(first, f"{flags} -f {tmp_path}/{run.__name__}") for run in (run_pyvw, run_vw)]
    _assert_mostly_same(*reports)
    if "--error" not in flags:  # whose weights vw counts as the examples' own
        assert reports[0].table == reports[1].table
    for writer, use in (("run_pyvw", ""), ("run_vw", ""), ("run_vw", "-t")):
        loading = f"{use} -i {tmp_path}/{writer}"
        _assert_mostly_same(run_pyvw(second, loading), run_vw(second, loading))


@pytest.mark.parametrize("flags", ["--log_multi 23 --swap_resistance 1", "--recall_tree 23"])
def test_resuming_a_tree_equals_one_run(flags, tmp_path):
    first, second = _rows(200, 0), _rows(200, 1)
    start = run_pyvw(first, f"{flags} -f {tmp_path}/m").predictions
    rest = run_pyvw(second, f"-i {tmp_path}/m").predictions
    assert start + rest == run_pyvw(first + second, flags).predictions


@pytest.mark.parametrize("flags", ["", "--top_k 3 --probabilities --sgd -l 0.5"])
def test_plt_learns_as_vw_does(flags):
    assert_matches_vw(_rows(200, 0, is_set=True), f"--plt {CLASSES} {LOGISTIC} {flags}")


def test_plt_scores_as_vw_does(tmp_path):
    first, second = _rows(300, 0, is_set=True), _rows(100, 1, is_set=True)
    run_pyvw(first, f"--plt {CLASSES} --kary_tree 3 -f {tmp_path}/ours")
    run_vw(first, f"--plt {CLASSES} --kary_tree 3 {LOGISTIC} -f {tmp_path}/theirs")
    for model, flags in (("ours", "--top_k 4"), ("theirs", "--threshold 0.2 --probabilities")):
        loading = f"-t -i {tmp_path}/{model} {flags}"
        reports = run_pyvw(second, loading), run_vw(second, f"{loading} {LOGISTIC}")
        assert_same(*reports)
        ours, theirs = (r.log.partition("total feature number")[2].split("\n") for r in reports)
        assert len(theirs) > 4
        assert_close(ours[: len(theirs) - 1], theirs[:-1])


def test_plt_predicts_only_labels_that_exist():
    """vw fills up a node that has fewer children than --kary_tree."""
    lines = run_pyvw("0 |a x\n" * 3, "--plt 4 --kary_tree 3 --top_k 9").predictions
    assert [sorted(line.strip().split(",")) for line in lines] == [list("0123")] * 3


def test_subsampling_learns_as_vw_does_and_reports_its_loss():
    data, flags = _rows(200, 0), f"--oaa {CLASSES} --oaa_subsample 4 --random_seed 3"
    ours = run_pyvw(data, flags)
    _assert_mostly_same(ours, run_vw(data, flags))
    pairs = zip(data.splitlines(), ours.predictions, strict=True)
    mistakes = itertools.starmap(lambda row, line: row.split()[0] != line.split()[0], pairs)
    assert float(ours.summary["average loss"]) == pytest.approx(sum(mistakes) / 200)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--ect 3", "--ect 3 takes the labels 1 to 3"),
        ("--plt 3 --loss_function hinge", "--plt needs --loss_function logistic"),
        ("--top_k 3", "--top_k needs --plt"),
        ("--oaa_subsample 3", "--oaa_subsample needs --oaa"),
        ("--log_multi 3 --probabilities", "--probabilities needs"),
    ],
)
def test_refusals(flags, message):
    assert message in refusal(*flags.split(), stdin="0 |a x\n", exit_code=None)
