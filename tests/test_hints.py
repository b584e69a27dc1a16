"""A doubtful run gives vw's numbers, and ends with one line that names the cure."""

import re
import statistics

import pytest

from differential import assert_matches_vw, run_vw
from support import HOUSES, REVIEWS, TOPICS, pyvw


def sorted_by_label(data):
    return "".join(sorted(data.read_text().splitlines(keepends=True)[:999]))


def many_words(labels):
    """3,000 different words."""
    return "".join(
        f"{labels[row % len(labels)]} | {' '.join(f'w{row}_{word}' for word in range(10))}\n"
        for row in range(300)
    )


def hints(log):
    return log.partition("total feature number")[2].splitlines()[1:]


@pytest.mark.parametrize(
    ("data", "flags", "cure"),
    [
        pytest.param(
            sorted_by_label(REVIEWS), "--loss_function logistic", "--shuffle", id="sorted"
        ),
        pytest.param(sorted_by_label(TOPICS), "--oaa 4", "--shuffle", id="sorted classes"),
        pytest.param(many_words([1, -1]), "-b 10 --loss_function logistic", "-b", id="full table"),
        pytest.param(
            many_words(range(1, 17)), "-b 14 --oaa 16", "-b.*class|class.*-b", id="shared"
        ),
        pytest.param(REVIEWS, "--l1 1", "--l1", id="no weight left"),
        pytest.param(HOUSES, "-q sz", r"\bz\b", id="-q matched nothing"),
        pytest.param(HOUSES, "--ngram z2", r"\bz\b", id="--ngram matched nothing"),
        pytest.param(
            HOUSES.read_text().replace("|extras", "|perks"),
            "-q sp",
            "first letter .p.",
            id="one letter for two namespaces",
        ),
    ],
)
def test_the_run_ends_with_its_cure(data, flags, cure):
    (hint,) = hints(assert_matches_vw(data, flags).log)
    assert re.search(cure, hint)


def test_predictions_clipped_to_the_training_labels(tmp_path):
    run_vw("".join(f"{x % 10} | x:{x % 10}\n" for x in range(500)), f"-f {tmp_path}/model")
    larger = "".join(f"| x:{x}\n" for x in range(20, 220))
    (hint,) = hints(assert_matches_vw(larger, f"-t -i {tmp_path}/model").log)
    assert "--max_prediction" in hint


def test_a_holdout_that_took_a_whole_class():
    rows = "".join(f"{row % 10 + 1} | word{row % 10}\n" for row in range(300))
    (hint,) = hints(pyvw("--oaa", 10, "--passes", 3, "--holdout_period", 10, stdin=rows).stderr)
    assert "--holdout" in hint or "--shuffle" in hint


def test_predictions_with_passes():
    (hint,) = hints(assert_matches_vw(HOUSES, "-c --passes 2").log)
    assert re.search("-p .*pass", hint)


def test_learning_from_the_test_data(tmp_path):
    run_vw(HOUSES, f"-f {tmp_path}/model")
    (hint,) = hints(assert_matches_vw(HOUSES, f"-i {tmp_path}/model").log)
    assert "-t" in hint


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (REVIEWS, ""),
        (REVIEWS, "--loss_function hinge --ngram 2"),
        (REVIEWS, "--loss_function logistic --l1 1e-6 --passes 3"),
        (TOPICS, "--oaa 4 --passes 3"),
        (HOUSES, "-q sp"),
    ],
)
def test_a_sound_run_gets_no_hint(data, flags, tmp_path):
    model = tmp_path / "model"
    for arguments in ([*flags.split(), "-f", model], ["-t", "-i", model]):
        log = pyvw(data, *arguments).stderr
        assert "total feature number" in log
        assert hints(log) == []


def test_large_labels_end_with_a_warning_whose_cure_works(tmp_path):
    pairs = [(x % 17, 4000 + 200 * (x % 17) + x % 7 * 50) for x in range(500)]
    rows, model = "".join(f"{y} | x:{x}\n" for x, y in pairs), tmp_path / "model"
    report, variance = assert_matches_vw(rows), statistics.pvariance(y for _, y in pairs)
    ratio, cure = re.search(r"loss is (\S+) times .*; try (.*), or pyvw fit", report.log).groups()
    assert float(ratio) == pytest.approx(float(report.summary["average loss"]) / variance, abs=0.05)

    assert "warning" not in pyvw(*cure.split(), "-f", model, stdin=rows).stderr
    assert float(run_vw(rows, f"-t -i {model}").summary["average loss"]) < variance / 10
