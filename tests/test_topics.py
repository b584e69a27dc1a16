"""--lda beside vw, and on documents whose topics are known."""

import json
import random

import numpy as np
import pytest

from support import environment, pyvw, refusal, vw

EXACT = "--math-mode 1"
THEMES = [[f"{theme}{number}" for number in range(12)] for theme in ("cat", "sea", "law")]


def _documents(count):
    generator = random.Random(0)
    for number in range(count):
        words = generator.choices(THEMES[number % 3], k=generator.randint(5, 30))
        yield f"{f'd{number}' * (number % 7 == 0)}| {' '.join(words)} the:{number % 3 + 1}\n"


@pytest.fixture
def corpus(empty_folder):
    (empty_folder / "docs").write_text("".join(_documents(203)))
    return empty_folder


def _run(program, flags, **options):
    """Returns the progress table's numbers, and each document's topics."""
    log = program("-d", "docs", "-p", "p", *flags.split(), **options).stderr
    table = [line.split() for line in log.splitlines() if " none " in line]
    with open("p") as file:
        lines = [[float(word) for word in line.split() if word[0] != "d"] for line in file]
    return np.array([row[:4] + row[5:] for row in table], float), np.array(lines)


def _listed(path):
    return np.loadtxt(path.read_text().partition("Checksum")[2].splitlines()[1:])


@pytest.mark.parametrize(
    "flags",
    [
        "--lda 3 --minibatch 16 --lda_D 203",
        "--lda 11 --minibatch 8 --lda_alpha 0.5 --lda_rho 0.02 --lda_epsilon 1e-4 "
        "-l 0.9 --power_t 0.7 --initial_t 4",
    ],
)
def test_learns_as_vw_does(corpus, flags):
    (table, topics), (vw_table, vw_topics) = (
        _run(program, f"{flags} {EXACT} -b 8 --readable_model {program.__name__}")
        for program in (pyvw, vw)
    )
    assert len(topics) == 203 > len(vw_topics) > 190  # vw loses those of a last, short minibatch
    assert topics[: len(vw_topics)] == pytest.approx(vw_topics, rel=2e-3, abs=1e-3)
    assert table == pytest.approx(vw_table, abs=1e-3) and len(table) > 3
    assert _listed(corpus / "pyvw") == pytest.approx(_listed(corpus / "vw"), rel=2e-3)


@pytest.mark.parametrize("writer", [pyvw, vw])
def test_both_programs_score_and_resume_both_models_alike(corpus, writer):
    _run(writer, "--lda 4 --lda_alpha 0.3 --minibatch 10 -b 8 -f model")
    for use in ("-t -l 0", "--minibatch 7"):  # vw learns even under -t
        ours, theirs = (_run(program, f"-i model {use} {EXACT}") for program in (pyvw, vw))
        assert ours[1] == pytest.approx(theirs[1], rel=2e-3, abs=1e-3)
        assert ours[0] == pytest.approx(theirs[0], abs=1e-3)


def test_inspect_lists_the_themes_whatever_the_chunks(corpus):
    flags = "--lda 6 --minibatch 16 --lda_D 203 -b 10 --passes 5 -f"
    _run(pyvw, f"{flags} model")
    _run(pyvw, f"{flags} again", env=environment(PYVW_CHUNK_BYTES=500))
    assert (corpus / "model").read_bytes() == (corpus / "again").read_bytes()
    summary = json.loads(pyvw("inspect", "model", "-d", "docs", "--top", 13, "--json").stdout)
    found = [{word["name"] for word in top} for top in summary["strongest_features"].values()]
    assert all({*theme, "the"} in found for theme in THEMES)
    assert "topic 2" in pyvw("inspect", "model").stdout


def test_labels_are_passed_over():
    flags = ("--lda", 2, "-b", 4, "-p", "-")
    assert pyvw(*flags, stdin="sci.med | a b\n").stdout == pyvw(*flags, stdin="| a b\n").stdout


def test_refusals(corpus):
    assert ":2:1: a feature of this line is neg" in refusal("--lda", 2, stdin="| a\n| a b:-1\n")
    assert "no bar" in refusal("--lda", 2, stdin="17\n")
    assert "--lda and -q" in refusal("--lda", 2, "-q", "ab", exit_code=2)
    assert "--lda and --oaa" in refusal("--lda", 2, "--oaa", 2, exit_code=2)
    vw("-d", "docs", "--lda", 2, "-b", 4, "-f", "model")
    (corpus / "model").write_bytes((corpus / "model").read_bytes()[:-16])
    assert "cut short" in refusal("-t", "-i", "model", "docs")
