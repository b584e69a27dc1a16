"""`pyvw merge`."""

import numpy as np
import pytest
import vowpalwabbit

from sharding import cut, scores, trained
from support import HOUSES, REVIEWS, TOPICS, pyvw, vw

pytestmark = pytest.mark.usefixtures("empty_folder")


def train_parts(program, data, folder, *flags):
    models = []
    for part in cut(data, folder, 60, 260):
        models.append(f"{part}.model")
        program("-d", part, *flags, "-f", models[-1], "--quiet")
    return models


@pytest.mark.parametrize(
    ("program", "data", "flags"),
    [
        (pyvw, REVIEWS, ["--loss_function", "logistic"]),
        (pyvw, REVIEWS, ["--sgd", "-l", 0.05]),
        (pyvw, HOUSES, ["--adaptive"]),
        (vw, TOPICS, ["--oaa", 10]),
        (vw, HOUSES, []),
    ],
)
def test_it_gives_what_vw_gives(program, data, flags, empty_folder):
    models = train_parts(program, data, empty_folder, *flags)
    pyvw("merge", *models, "-f", "ours")
    loaded = [
        vowpalwabbit.Workspace(arg_list=["-i", m, "--quiet", "--preserve_performance_counters"])
        for m in models
    ]
    vowpalwabbit.merge_models(None, loaded).save("theirs")
    np.testing.assert_allclose(scores("ours", data), scores("theirs", data), rtol=1e-5, atol=1e-4)


def test_vw_resumes_from_the_result_with_all_examples_counted(empty_folder):
    pyvw("merge", *train_parts(pyvw, REVIEWS, empty_folder), "-f", "merged")
    resumed = vw("-d", REVIEWS, "-i", "merged", "--preserve_performance_counters")
    assert "number of examples = 2000" in resumed.stdout + resumed.stderr


@pytest.mark.parametrize(
    "flags", [["--predict_only_model"], ["--l1", 1e-4, "--l2", 1e-3, "--ngram", 2]]
)
def test_copies_of_a_model_merge_into_that_model(flags):
    pyvw(REVIEWS, *flags, "-f", "one")
    pyvw("merge", "one", "one", "one", "-f", "merged")
    assert np.abs(scores("one", REVIEWS)).max() > 0.5
    np.testing.assert_allclose(scores("merged", REVIEWS), scores("one", REVIEWS), atol=1e-5)


def test_models_that_only_predict_count_alike(empty_folder):
    models = train_parts(pyvw, REVIEWS, empty_folder, "--predict_only_model")
    pyvw("merge", *models, "-f", "merged")
    mean = np.mean([scores(model, REVIEWS) for model in models], axis=0)
    np.testing.assert_allclose(scores("merged", REVIEWS), mean, atol=1e-5)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-b", 20], "disagree on -b: plain has 18, and other has 20"),
        (["--ngram", 2], "disagree on --ngram: plain has it off, and other has 2"),
        (["--loss_function", "hinge"], "disagree on --loss_function"),
        (["--sgd"], "disagree on --adaptive"),
        (["--predict_only_model"], "disagree on --predict_only_model"),
        (["--nbsvm"], "--nbsvm cannot be merged"),
        (["--ftrl"], "--ftrl cannot be merged"),
    ],
)
def test_a_disagreement_is_named_and_nothing_is_lost(flags, message, empty_folder):
    pyvw(REVIEWS, "-f", "plain")
    pyvw(REVIEWS, *flags, "-f", "other")
    before = (empty_folder / "plain").read_bytes()
    process = pyvw("merge", "plain", "other", "-f", "plain", exit_code=None)
    assert process.returncode and message in process.stderr
    assert (empty_folder / "plain").read_bytes() == before


@pytest.mark.parametrize(("data", "flags"), [(REVIEWS, ["--min_df", 3]), (TOPICS, ["--oaa", 10])])
def test_naive_bayes_of_the_parts_is_that_of_the_whole(data, flags, empty_folder):
    pyvw("merge", *train_parts(pyvw, data, empty_folder, "--naive_bayes", *flags), "-f", "merged")
    assert (empty_folder / "merged").read_bytes() == trained(
        empty_folder, data, "--naive_bayes", *flags
    )


def test_classes_counted_from_zero_and_from_one_are_not_mixed():
    pyvw("--oaa", 2, "-f", "zero", stdin="0 | a\n1 | b\n")
    pyvw("--oaa", 2, "-f", "one", stdin="1 | a\n2 | b\n")
    assert "--indexing" in pyvw("merge", "zero", "one", "-f", "both", exit_code=1).stderr
