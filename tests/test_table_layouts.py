"""Rows in planes, packed tables and long examples give vw's numbers, and stay in bounds."""

import random

import pytest

from differential import assert_close, assert_matches_vw, run_pyvw
from exchange import assert_exchanges_models, assert_resumes_exactly
from support import REVIEWS, TOPICS, environment


def repetitive_rows(classes, count=300, longest=40, words=60):
    """Features recur within a row, under different values."""
    rng = random.Random(classes)
    lines = []
    for _ in range(count):
        label = rng.randrange(classes) + 1
        names = (rng.randrange(words) + label for _ in range(rng.randrange(longest)))
        features = " ".join(f"w{name}:{rng.choice([1, 1, 0.25, -0.5, 2])}" for name in names)
        lines.append(f"{label} {rng.choice([1, 1, 0.5, 3])} |a {features}\n")
    return "".join(lines)


MANY = repetitive_rows(19)
LONG = repetitive_rows(9, count=12, longest=12_000, words=9_000)


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--loss_function hinge",
        "--loss_function logistic --l1 1e-5 --l2 1e-4",
        "--adaptive -l 0.1",
        "--normalized -l 0.1",
        "--sgd -l 0.01",
        "--power_t 0.3 --initial_t 2",
        "--initial_weight 0.01",
        "-b 8 --ngram 2",
    ],
)
def test_many_classes_match_vw(flags):
    assert_matches_vw(MANY, f"--oaa 19 {flags}")


@pytest.mark.parametrize("flags", ["--oaa 9", "-b 20", "--oaa 9 --sort_features"])
def test_long_examples_match_vw(flags):
    assert_matches_vw(LONG, f"{flags} -l 0.05")


@pytest.mark.parametrize("bits", [18, 26])
def test_models_of_many_classes_go_both_ways(bits, tmp_path):
    flags = f"--oaa 10 -b {bits} --per_model_save_load"
    assert_exchanges_models(TOPICS, flags, tmp_path)
    assert_resumes_exactly(TOPICS, flags, tmp_path)


@pytest.mark.parametrize("flags", ["--ngram 2 --l1 1e-5", "--ftrl", "--coin"])
def test_a_sparse_table_gives_vws_numbers_and_models(flags, tmp_path):
    assert_matches_vw(REVIEWS, f"-b 26 {flags}")
    assert_exchanges_models(REVIEWS, f"-b 26 {flags}", tmp_path, uses=("-t",))


@pytest.mark.xdist_group("checked")
@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (MANY, "--oaa 19"),
        (LONG, "--oaa 9 --sort_features"),
        (LONG, "-b 26"),
        (MANY, "--oaa 19 -b 5"),
    ],
    ids=["many", "long", "sparse", "one row"],
)
def test_learning_saving_and_scoring_stay_in_bounds(data, flags, tmp_path):
    checked = environment(PYVW_CHECKED=1, PYVW_CHUNK_BYTES=3000)
    for step in (f"{flags} -f {tmp_path}/model", f"-t -i {tmp_path}/model"):
        assert_close(run_pyvw(data, step, env=checked).raw, run_pyvw(data, step).raw, tolerance=0)


@pytest.mark.parametrize("flags", ["-b 3", "-b 3 --ftrl", "-b 6 --oaa 9"])
def test_colliding_features_of_a_namespace_that_recurs_take_vws_order(flags):
    rng = random.Random(0)

    def segment():
        features = (f"w{rng.randrange(20)}:{rng.uniform(-2, 2):.2f}" for _ in range(4))
        return f"|{rng.choice('abc')} {' '.join(features)}"

    rows = (f"{rng.randint(1, 9)} {' '.join(segment() for _ in range(4))}\n" for _ in range(100))
    assert_matches_vw("".join(rows), flags)
