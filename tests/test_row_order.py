"""PassConfig of rows that defeat learning, and labels that first show late."""

import gzip
import random
from pathlib import Path

import pytest

from differential import assert_matches_vw
from support import environment, pyvw, refusal

pytestmark = pytest.mark.usefixtures("empty_folder")
SMALL_CHUNKS = environment(PYVW_CHUNK_BYTES=200)
SORTED = [-1] * 600 + [1] * 600
_random = random.Random(1)


def rows(labels):
    return "".join(f"{label} | w{label} n{row % 7}\n" for row, label in enumerate(labels))


def model(*flags, **options):
    log = pyvw(*flags, "-f", "model", **options).stderr
    return Path("model").read_bytes(), log


@pytest.mark.parametrize(
    ("labels", "flags"),
    [
        (SORTED, "--loss_function logistic"),
        (SORTED, "--workers 2"),
        (SORTED * 3, "-kc --passes 2"),
        ([-label if row % 97 == 0 else label for row, label in enumerate(SORTED)], "--binary"),
        ([1] * 600 + [2] * 600 + [1] * 600, ""),
        ([3] * 400 + [1] * 400 + [2] * 400, "--oaa auto"),
        (range(1200), ""),
    ],
)
def test_a_sorted_file_is_shuffled(labels, flags):
    Path("rows").write_text(rows(labels))
    saved, log = model("rows", *flags.split())
    assert "starting again with --shuffle" in log
    assert saved == model("rows", "--shuffle", *flags.split())[0]


def test_sorted_rows_in_compressed_files_and_in_a_cache():
    for name, labels in (("a.gz", SORTED[:600]), ("b.gz", SORTED[600:])):
        Path(name).write_bytes(gzip.compress(rows(labels).encode()))
    shuffled = model("a.gz", "b.gz", "--shuffle")[0]
    assert model("a.gz", "b.gz", "--cache_file", "cache")[0] == shuffled
    assert model("--cache_file", "cache")[0] == shuffled


@pytest.mark.parametrize(
    ("labels", "flags"),
    [
        (SORTED, "--no_shuffle"),
        ([1 if _random.random() < 0.01 else -1 for _ in range(2000)], ""),
        ([row // 100 + _random.randrange(9) for row in range(2000)], ""),
    ],
)
def test_other_orders_keep_the_numbers_of_vw(labels, flags):
    assert_matches_vw(rows(labels), flags, vw_flags="")


@pytest.mark.parametrize("flags", ["", "--workers 2", "--cache_file cache --passes 2", "rows -p p"])
def test_where_sorted_rows_cannot_be_shuffled_the_old_model_stays(flags):
    Path("model").write_text("old")
    Path("rows").write_text(rows(SORTED))
    assert "--shuffle" in refusal(*flags.split(), "-f", "model", stdin=rows(SORTED))
    assert Path("model").read_text() == "old"


def test_the_holdout_leaves_every_class_to_learn():
    Path("rows").write_text(text := rows(list(range(1, 11)) * 30))
    flags = "--oaa", 10, "--passes", 3
    model("rows", *flags)
    assert pyvw("-ti", "model", "-p-", stdin="| w10\n").stdout == "10\n"
    assert "--holdout_period" in refusal(*flags, stdin=text)


def test_a_zero_far_into_a_file_counts_from_the_first_row():
    Path("rows").write_text(f"1 | {'a' * 100_000}\n" * 200 + "0 | b\n")
    assert pyvw("rows", "--binary", "-p-").stdout.startswith("0\n")


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        ("--oaa 3 -p p", "--indexing 0"),
        ("--oaa 3 --nn 2", "--indexing 0"),
        ("--csoaa 3 -p p", "--indexing 0"),
        ("--binary -p p", "as a file"),
    ],
)
def test_a_late_zero_stops_a_pipe_at_its_line(flags, cure):
    text = "1 | a\n" * 100 + "0 | b\n1 | a\n"
    message = refusal(*flags.split(), stdin=text, env=SMALL_CHUNKS)
    assert "<stdin>:101:" in message and cure in message
