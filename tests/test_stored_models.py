"""A model of each format version keeps opening, whole."""

import pytest

from differential import assert_close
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
