"""Either program scores and resumes the other's models."""

import pytest

from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from support import HOUSES, REVIEWS, TOPICS

# The data, the flags that vw keeps in a model, and those that it must be told again.
CASES = [
    (REVIEWS, "", ""),
    (REVIEWS, "--ngram 2 --skips 1 -b 22", "--loss_function hinge"),
    (REVIEWS, "--link logistic", "--loss_function logistic"),
    (REVIEWS, "", "--loss_function logistic --binary"),
    (REVIEWS, "", "--loss_function logistic --l1 1e-4 --l2 1e-4"),
    (REVIEWS, "", "--sgd -l 0.05"),
    (REVIEWS, "", "--adaptive -l 0.1"),
    (REVIEWS, "", "--normalized --invariant --power_t 0.3"),
    (HOUSES, "-q sp --cubic spe --hash all --noconstant", ""),
    (HOUSES, "-q :: --ngram e2", "--loss_function quantile --quantile_tau 0.8"),
    (HOUSES, "", "--min_prediction 1 --max_prediction 4"),
    (TOPICS, "--oaa 4", ""),
    (TOPICS, "--oaa 11 -q tt -b 20", "--loss_function hinge"),
    (TOPICS, "--oaa 4", "--loss_function logistic --probabilities"),
    (TOPICS, "--oaa 4", "--sgd -l 0.1 --l2 1e-4"),
]
every_case = pytest.mark.parametrize(
    ("data", "kept", "repeated"), CASES, ids=[f"{a.stem} {b} {c}" for a, b, c in CASES]
)
either_author = pytest.mark.parametrize("author", [run_pyvw, run_vw], ids=["pyvw", "vw"])


def halves(data):
    lines = data.read_text().splitlines(keepends=True)
    return "".join(lines[:250]), "".join(lines[250:])


@every_case
@either_author
def test_both_score_and_resume_a_model_alike(data, kept, repeated, author, tmp_path):
    first, second = halves(data)
    author(first, f"{kept} {repeated} -f {tmp_path}/model")
    assert_matches_vw(second, f"-i {tmp_path}/model -t {repeated}")
    assert_matches_vw(second, f"-i {tmp_path}/model {repeated}")


@every_case
def test_resuming_equals_one_run(data, kept, repeated, tmp_path):
    first, second = halves(data)
    whole = run_pyvw(data, f"{kept} {repeated} -f {tmp_path}/whole")
    start = run_pyvw(first, f"{kept} {repeated} -f {tmp_path}/parts")
    end = run_pyvw(second, f"{repeated} -i {tmp_path}/parts -f {tmp_path}/parts")
    assert start.raw + end.raw == whole.raw
    scores = [run_pyvw(first, f"-t -i {tmp_path}/{name}").raw for name in ("parts", "whole")]
    assert scores[0] == scores[1]


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (REVIEWS, "--ngram 3 -c --passes 30"),
        (REVIEWS, "-c --passes 3 --holdout_off --l1 1e-4"),
        (TOPICS, "--oaa 4 -c --passes 30 --early_terminate 2"),
    ],
)
def test_passes_save_the_model_that_vw_saves(data, flags, tmp_path):
    scores = []
    for author in (run_pyvw, run_vw):
        author(data, f"{flags} -f {tmp_path}/model")
        scores.append(run_vw(data, f"-t -i {tmp_path}/model").raw)
    assert_close(*scores)


@pytest.mark.parametrize(("data", "flags"), [(HOUSES, "-q sp"), (TOPICS, "--oaa 4")])
def test_scores_vws_model_that_holds_only_weights(data, flags, tmp_path):
    run_vw(data, f"{flags} --predict_only_model -f {tmp_path}/model")
    assert_matches_vw(data, f"-t -i {tmp_path}/model")
