"""Statistics in the model: saved, resumed, added, and refused where they cannot serve."""

import subprocess
from pathlib import Path

import numpy as np
import pytest

from corpus import corpus, raw_scores, write_rows
from pyvw_cli.model import file as model_files
from pyvw_cli.options.declared import Options
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.parallel import counts
from support import REVIEWS, ROOT, VW, environment, pyvw, refusal

pytestmark = pytest.mark.usefixtures("empty_folder")
ROWS = "1 | a a b\n-1 | b c\n1 | a d\n"


def body(path):
    """What follows a model's header, whose options may come in any order."""
    content = Path(path).read_bytes()
    return content[-int.from_bytes(content.split(b"\0pyvw")[1][4:12], "little") :]


def shards():
    words, labels = corpus(90, 3)
    parts = {"all": slice(None), "first": slice(40), "second": slice(40, None)}
    for name, rows in parts.items():
        write_rows(f"{name}.vw", words[rows], labels[rows] + 1)


@pytest.mark.parametrize("flags", [[], ["--presence", "--min_df", 4]])
def test_naive_bayes_resumes_and_adds_exactly(flags):
    shards()
    for name in ("all", "first", "second"):
        pyvw(f"{name}.vw", "--oaa", 3, "--naive_bayes", *flags, "-f", name)
    pyvw("second.vw", "-i", "first", "-f", "resumed")
    assert body("resumed") == body("all")

    (model, stats), (other, _) = (
        open_model(Options({"initial_regressor": name})) for name in ("first", "second")
    )
    counts.follow(model, counts.pack(counts.of(other)))
    model_files.save(model, stats or model_files.LossStatistics(), "added")
    assert body("added") == body("all")


def test_tfidf_resumes_with_the_new_words():
    pyvw("--tfidf", "--noconstant", "-f", "old", stdin=ROWS)
    pyvw("-i", "old", "-f", "model", stdin="-1 | new\n")
    Path("test.vw").write_text("| a\n| new\n| never\n")
    assert np.sign(raw_scores("test.vw")[:, 0]).tolist() == [1, -1, 0]


def test_a_score_does_not_depend_on_the_other_test_rows():
    pyvw(REVIEWS, "--tfidf", "--max_df", 0.5, "-f", "model")
    Path("last.vw").write_text(REVIEWS.read_text().splitlines()[-1])
    assert raw_scores("last.vw")[0] == raw_scores(REVIEWS)[-1]


def test_held_out_rows_stay_out_of_the_counts():
    Path("rows.vw").write_text("".join(f"{row % 2} | row{row}\n" for row in range(1, 41)))
    pyvw("rows.vw", "--nbsvm", "--noconstant", "--passes", 9, "--early_terminate", 2, "-f", "model")
    assert (np.flatnonzero(raw_scores("rows.vw") == 0) + 1).tolist() == [10, 20, 30, 40]


@pytest.mark.parametrize(
    "flags", ["--presence", "--tfidf", "--min_df 2", "--max_df 2", "--naive_bayes", "--nbsvm"]
)
def test_vw_refuses_the_model(flags):
    pyvw(*flags.split(), "--predict_only_model", "-f", "model", stdin=ROWS)
    process = subprocess.run([*VW, "-d", REVIEWS, "-t", "-i", "model"], capture_output=True)
    assert process.returncode and b"average loss" not in process.stdout + process.stderr


def test_damage_to_the_counts_is_noticed():
    pyvw("--naive_bayes", "--min_df", 1, "-f", "model", stdin=ROWS)
    content = Path("model").read_bytes()
    start = content.index(np.array([1, 2, 3], "<u4").tobytes())
    for at in range(start, start + 56, 5):
        Path("bad").write_bytes(content[:at] + bytes([content[at] ^ 0x40]) + content[at + 1 :])
        assert "cannot load the model bad" in refusal("-t", "-i", "bad", stdin=ROWS)
    Path("bad").write_bytes(content[: start + 50])
    assert "cut short" in refusal("-t", "-i", "bad", stdin=ROWS)


def test_the_first_version_of_the_counts_still_loads():
    """The fixture is `--naive_bayes --min_df 2` on ROWS, which keeps a and b."""
    model = ROOT / "tests" / "fixtures" / "counts-v1.model"
    Path("test.vw").write_text("| a c\n")
    odds = 2 * (4 / 6) / (1 / 3)
    assert raw_scores("test.vw", model)[0, 0] == pytest.approx(np.log(odds), abs=1e-5)


@pytest.mark.parametrize(
    ("flags", "exit_code", "message"),
    [
        ("--min_df 1.5", 2, "a count such as 5, or a fraction"),
        ("--min_df 3", 1, "leave no feature"),
        ("--multinomial", 2, "needs --oaa"),
        ("--nbsvm --tfidf", 2, "cannot be used together"),
        ("--nbsvm --l2 0.1", 2, "cannot be used together"),
        ("--naive_bayes --loss_function hinge", 2, "needs --loss_function logistic"),
        ("--naive_bayes --passes 2", 2, "nothing to learn"),
        ("--naive_bayes --report", 2, "--holdout_after"),
        ("--nbsvm --csoaa 3", 2, "alone or under --oaa"),
        ("--tfidf --daemon --foreground --port 0", 2, "can only predict"),
        ("--tfidf -p -", 2, "--no_shuffle"),
    ],
)
def test_options_that_cannot_work(flags, exit_code, message):
    assert message in refusal(*flags.split(), stdin=ROWS, exit_code=exit_code)


def test_inputs_and_models_that_cannot_work():
    assert "<stdin>:4:" in refusal("--naive_bayes", stdin=ROWS + "1 | a:-2\n")
    assert "<stdin>:4:" in refusal("--nbsvm", stdin=ROWS + "3 | a\n")
    pyvw("--nbsvm", "-f", "model", stdin=ROWS)
    assert "--nbsvm cannot learn more" in refusal("-i", "model", stdin=ROWS, exit_code=2)
    assert "cannot change" in refusal("-t", "-i", "model", "--tfidf", stdin=ROWS, exit_code=2)


def test_no_shuffle_predicts_each_row_once_and_counts_skipped_lines_once():
    flags = ["--tfidf", "--no_shuffle", "--skip_bad_lines", "-p", "-"]
    process = pyvw(*flags, stdin="oops | a\n" + ROWS)
    assert len(process.stdout.split()) == 4 and "skipped: 1; one was <stdin>:1" in process.stderr


@pytest.mark.parametrize("flag", ["--naive_bayes", "--tfidf"])
def test_names_and_audits_follow_the_weighed_features(flag):
    pyvw(flag, "--invert_hash", "names", "-f", "model", stdin=ROWS)
    assert all(f"\n{word}:" in Path("names").read_text() for word in "abcd")
    score, listed = pyvw("-t", "-i", "model", "--audit", stdin="| a c a x d\n").stdout.splitlines()
    terms = {name: rest for name, *rest in (term.split(":") for term in listed.split())}
    assert float(terms["a"][1]) > float(terms["c"][1]) > 0
    total = sum(float(value) * float(weight) for _, value, weight in terms.values())
    assert total == pytest.approx(float(score), abs=1e-4)
    assert pyvw(flag, "--no_shuffle", "--audit", stdin=ROWS).stdout.count("Constant") == 3


def test_kernels_stay_in_bounds_on_tiny_tables_and_long_rows():
    long_row = "1 | " + " ".join(f"w{word}" for word in range(200_000)) + "\n"
    checked = environment(PYVW_CHECKED=1, PYVW_SHUFFLE_BYTES=2000)
    for bits in (1, 20):
        flags = ["--nbsvm", "--max_df", 9, "--ngram", 3, "-b", bits, "-f", "model"]
        pyvw(*flags, stdin="-1 |\n" + long_row + ROWS, env=checked)
        assert pyvw("-t", "-i", "model", "-p", "-", stdin=ROWS, env=checked).stdout.count("\n") == 3
