"""A model of each format version keeps opening, whole."""

import pytest

from differential import assert_close, run_pyvw, run_vw
from support import ROOT, pyvw

FIXTURES = ROOT / "tests" / "fixtures"
TRAINED_WITH = {
    "binary": "-b 10 --loss_function logistic --ngram t2 -q tu --l2 1e-4",
    "classes": "-b 10 --oaa 3",
}


def scores(*arguments):
    text = pyvw(*arguments, "--quiet", "-r", "-").stdout
    return [float(word.rpartition(":")[2]) for word in text.split()]


@pytest.mark.parametrize("name", TRAINED_WITH)
def test_version_1_resumes_where_its_training_stopped(name):
    data = FIXTURES / f"{name}.vw"
    resumed = scores(data, "-i", FIXTURES / f"{name}-v1.model")
    uninterrupted = scores(data, data, *TRAINED_WITH[name].split())
    assert resumed == pytest.approx(uninterrupted[len(uninterrupted) // 2 :], abs=1e-5)


@pytest.mark.parametrize(("name", "flags"), [("binary", ["--binary"]), ("classes", [])])
def test_version_1_predicts_in_the_labels_it_was_given(name, flags):
    labels, features = zip(
        *(line.split(" ", 1) for line in (FIXTURES / f"{name}.vw").read_text().splitlines()),
        strict=True,
    )
    model = FIXTURES / f"{name}-v1.model"
    predicted = pyvw("-t", "-i", model, "-p", "-", *flags, stdin="\n".join(features)).stdout
    assert tuple(predicted.split()) == labels


@pytest.mark.parametrize("name", ["8.8.1", "8.9.0", "8.10.2"])
def test_a_model_of_vw_8_predicts_what_that_version_did(name):
    data, model = FIXTURES / "binary.vw", FIXTURES / "vw8" / f"{name}.model"
    expected = (FIXTURES / "vw8" / f"{name}.txt").read_text().splitlines()
    assert_close(pyvw(data, "-t", "-i", model, "-p", "-").stdout.splitlines(), expected, 2e-6)


@pytest.mark.parametrize("name", ["ftrl", "coin", "nn"])
def test_a_model_of_vw_8_resumes_as_that_version_did(name, tmp_path):
    """The text has the scores of vw 8.10.2 once it had resumed. The network has no normaliser."""
    data, stem = FIXTURES / "binary.vw", FIXTURES / "vw8" / f"resumed-{name}"
    rule = "--adaptive --invariant" * (name == "nn")
    run_pyvw(data, f"-i {stem}.model {rule} -f {tmp_path}/model")
    scored = run_pyvw(data, f"-t -i {tmp_path}/model")
    assert_close(scored.predictions, stem.with_suffix(".txt").read_text().splitlines())


def test_the_command_line_goes_over_the_old_defaults_of_ftrl():
    flags = f"-i {FIXTURES}/vw8/resumed-ftrl.model --ftrl_alpha 0.02 --ftrl_beta 1"
    ours, theirs = (run(FIXTURES / "binary.vw", flags) for run in (run_pyvw, run_vw))
    assert_close(ours.predictions, theirs.predictions)
