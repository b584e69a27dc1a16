"""Classes with names: --named_labels and --oaa auto."""

import gzip
import os
import re
import threading

import pytest

from differential import assert_close, assert_matches_vw, run_pyvw, run_vw, summary_of
from support import TOPICS, environment, pyvw, refusal, vw

CLASSES = len({line.split()[0] for line in TOPICS.read_text().splitlines()})
NAMES = ["art", "arts", "bank", "café", "sport", "tv:news", "zoo"][:CLASSES]
NAMED = f"--oaa {CLASSES} --named_labels {','.join(NAMES)}"
DATA = re.sub(r"(?m)^\d+", lambda label: NAMES[int(label[0]) - 1], TOPICS.read_text())


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data.vw").write_text(DATA)
    return tmp_path / "data.vw"


def predictions(*arguments, **options):
    return pyvw(*arguments, "-p", "-", "--quiet", **options).stdout.splitlines()


@pytest.mark.parametrize("flags", ["", "--loss_function hinge -c --passes 3"])
def test_named_labels_match_vw(flags):
    extras = f"{NAMES[1]} 2.5 'tag| goal\n'alone| goal\nkey\t{NAMES[0]} | goal\n"
    assert_matches_vw(DATA + extras, f"{NAMED} {flags}")


@pytest.mark.parametrize("flags", ["--scores", "--probabilities --loss_function logistic"])
def test_scores_are_written_by_name(flags):
    ours, theirs = (run(DATA, f"{NAMED} {flags}") for run in (run_pyvw, run_vw))
    assert_close(ours.predictions, theirs.predictions)


@pytest.mark.parametrize(
    ("writer", "flags"), [(pyvw, NAMED), (pyvw, "--oaa auto"), (vw, NAMED)], ids=range(3)
)
def test_models_are_exchanged(writer, flags, data, tmp_path):
    writer("-d", data, *flags.split(), "-f", tmp_path / "model")
    report = assert_matches_vw(DATA, f"-t -i {tmp_path / 'model'}")
    assert {line.split()[0] for line in report.predictions} == set(NAMES)


def test_an_unknown_name_is_an_error_that_names_it():
    lines = "cat | a\ndog | b\n  Cat | c\ndog | x:1,5\n"
    message = refusal("--oaa", 2, "--named_labels", "cat,dog", stdin=lines)
    assert "<stdin>:3:3: the label 'Cat' is none" in message


def test_bad_lines_are_skipped_in_place():
    lines = "cat | a\nbird | b\ndog -1 | b\ndog 1 1 | b\nA title \ncat | a\n"
    flags = "--oaa", 2, "--named_labels", "cat,dog", "--skip_bad_lines"
    assert predictions(*flags, stdin=lines) == ["cat", *["nan"] * 4, "cat"]


@pytest.mark.parametrize(
    "flags",
    [
        "--named_labels a,b",
        "--oaa 3 --named_labels a,b",
        "--oaa 2 --named_labels a,a",
        "--oaa auto --indexing 0",
    ],
)
def test_unfit_options_are_refused(flags):
    refusal(*flags.split(), stdin="a | x\n", exit_code=2)


def test_the_cache_follows_the_names(data):
    reverse = "--oaa", CLASSES, "--named_labels", ",".join(NAMES[::-1])
    pyvw(data, "-c", *NAMED.split())
    assert predictions(data, "-c", *reverse) == predictions(data, *reverse)


def test_auto_equals_the_sorted_names_from_any_input(data, tmp_path):
    expected, auto = predictions(data, *NAMED.split()), ("--oaa", "auto")
    cache = "--cache_file", tmp_path / "c.cache"
    assert predictions(data, *auto, *cache, env=environment(PYVW_CHUNK_BYTES=300)) == expected
    assert predictions(*auto, *cache) == expected
    assert predictions(*auto, stdin=gzip.compress(DATA.encode())) == expected
    os.mkfifo(fifo := tmp_path / "fifo")
    threading.Thread(target=fifo.write_text, args=(DATA,), daemon=True).start()
    assert predictions(fifo, *auto) == expected


def test_auto_sorts_numbers_by_value():
    first = predictions("--oaa", "auto", "--scores", stdin="10 | a\n-1 | b\n9 | c\n")[0]
    assert first == "-1:0 9:0 10:0"


def test_auto_reads_no_further_than_examples():
    lines = "b | x\na | x\nc | x\nno bar here\n"
    assert predictions("--oaa", "auto", "--scores", "--examples", 2, stdin=lines)[0] == "a:0 b:0"


def test_auto_keeps_any_bytes_in_the_model(tmp_path):
    names = [b"a,b", b"--x", b"50%2c", b"\xff\xfe", b"back\\slash", b'"q"', b"n" * 5000]
    lines = b"".join(b"%s | f%d\n" % (name, n) for n, name in enumerate(names)) * 5
    model = tmp_path / "model"
    pyvw("--oaa", "auto", "-f", model, stdin=lines)
    pyvw("--oaa", "auto", "-i", model, "-f", model, stdin=lines)
    assert list(map(os.fsencode, predictions("-t", "-i", model, stdin=lines))) == names * 5
    with pytest.raises(AssertionError, match="unrecognised option '--escaped_labels'"):
        vw("-d", os.devnull, "-i", model)


def test_an_unseen_name_is_scored_and_counted(tmp_path):
    model = tmp_path / "model"
    pyvw("--oaa", "auto", "-f", model, stdin="cat | a\ndog | b\n" * 5)
    run = pyvw("-t", "-i", model, "-p", "-", stdin="bird | b\ncat | a\n")
    assert run.stdout == "dog\ncat\n"
    assert summary_of(run.stderr)["average loss"] == "0.500000"
    assert "no class of the model, counted wrong: 1" in run.stderr
    assert "'bird'" in refusal("-i", model, stdin="bird | b\n")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("", "no labelled example"),
        ("cat| a\n", "space before the bar"),
        ("caf\u00e9 | a\ncafe\u0301 | b\n", "two Unicode forms"),
        ("label,text\ncat,a\n", "CSV"),
        ("cat | a\ndog | b:1,5\n", "<stdin>:2:"),
        ("cat | a\nbig dog | b\n", "<stdin>:2:5"),
    ],
)
def test_auto_explains_bad_input(lines, cause):
    assert cause in refusal("--oaa", "auto", stdin=lines)
