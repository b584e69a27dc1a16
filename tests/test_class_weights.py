"""--classweight."""

import re

import numpy as np
import pytest
from sklearn.utils.class_weight import compute_class_weight

from differential import assert_matches_vw, run_pyvw
from support import HOUSES, REVIEWS, TOPICS, pyvw, refusal


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (REVIEWS, "--loss_function logistic --classweight -1:0.2,1:3"),
        (REVIEWS, "--binary --classweight 1:3 --classweight=-1:0.5 -c --passes 3"),
        (HOUSES, "--classweight 0:2 1:0.1 2:0.5"),
        (TOPICS, "--oaa 10 --classweight 1:4,3:0.1,2:0"),
    ],
)
def test_weights_match_vw(data, flags):
    assert_matches_vw(data, flags)


def test_a_test_run_is_not_weighted(tmp_path):
    pyvw(REVIEWS, "-f", tmp_path / "model")
    assert_matches_vw(REVIEWS, f"-t -i {tmp_path / 'model'} --classweight 1:5")


def test_zero_is_the_negative_class():
    data, flags = re.sub("(?m)^-1", "0", REVIEWS.read_text()), "--loss_function hinge --classweight"
    assert_matches_vw(data, f"{flags} 0:0.1", vw_data=REVIEWS, vw_flags=f"{flags}=-1:0.1")


def test_names_are_weighted_as_their_rows_would_be():
    rows = "cat{} | a b\ndog | b c\n" * 20
    weighted = run_pyvw(rows.replace("{}", ""), "--oaa auto --classweight cat:3")
    assert weighted.raw == run_pyvw(rows.replace("{}", " 3"), "--oaa auto").raw


def test_shuffled_passes_weigh_once():
    log = pyvw("--shuffle", "--passes=3", "--holdout_off", "--classweight=1:2", stdin="1 | a\n")
    assert "weighted example sum = 6.0" in log.stderr


@pytest.mark.parametrize(
    "flags", ["1", "1:-2", "cat:2", "4:2 --oaa 3", "1:2 --csoaa 3", "bird:2 --oaa auto"]
)
def test_bad_weights_are_refused(flags):
    assert "--classweight" in refusal("--classweight", *flags.split(), stdin="1 | a\n", exit_code=2)


@pytest.mark.parametrize(
    ("data", "flags", "names"),
    [
        (REVIEWS, "--loss_function logistic", {"-1": "0", "1": "1"}),
        (TOPICS, "--oaa 10", {str(n): str(n) for n in range(1, 11)}),
        (TOPICS, "--oaa auto", {str(n): f"topic{n}" for n in range(1, 11)}),
    ],
)
def test_balanced_weights_are_scikit_learns(data, flags, names):
    rows = [line.split(" ", 1) for line in data.read_text().splitlines(keepends=True)]
    rows = [
        (names[label], rest) for at, (label, rest) in enumerate(rows) if label != "1" or at % 4 == 0
    ]
    labels, lines = [label for label, _ in rows], "".join(" ".join(row) for row in rows)
    weights = compute_class_weight("balanced", classes=np.unique(labels), y=labels)
    pairs = ",".join(
        f"{name}:{weight:.7g}" for name, weight in zip(np.unique(labels), weights, strict=True)
    )
    balanced, explicit, plain = (
        pyvw(*flags.split(), f"--classweight={own}", "-r", "-", stdin=lines).stdout
        for own in ("balanced", pairs, "1:1")
    )
    assert balanced == explicit != plain


def test_balanced_weights_need_classes():
    assert "needs two classes" in refusal(HOUSES, "--classweight", "balanced")
