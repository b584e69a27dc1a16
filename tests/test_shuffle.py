"""--shuffle: a fair new order for each pass, that depends on the seed alone."""

import re
from contextlib import closing

import numpy as np
import pytest

from pyvw_cli.options.declared import Options
from pyvw_cli.readers.shuffling import Shuffler
from pyvw_cli.readers.sources import Job, TextSource
from pyvw_cli.training.trainer import tag_of
from support import REVIEWS, environment, pyvw, refusal

pytestmark = pytest.mark.usefixtures("empty_folder")
WINDOWS = pytest.mark.parametrize("window_bytes", [1 << 27, 30_000], ids=["memory", "disk"])


def write(name, lines):
    with open(name, "w") as file:
        file.writelines(lines)
    return name


def mixed_lines(count):
    """Sorted by label, with tags, weights, values and namespaces that come and go."""
    return [
        f"{1 if row < count // 2 else -1} {1 + row % 3} '{row}"
        + f" |a w{row % 7} w{row % 11}" * (row % 5 > 0)
        + f" |b x:{row % 13 / 4} y" * (row % 3 > 0)
        + " |c z\n"
        for row in range(count)
    ]


def orders(path, seed, passes):
    """For each pass, the rows' numbers, which are their tags."""
    job, source, found = Job(), TextSource([path], Options()), []
    with closing(Shuffler(seed)) as shuffler:
        while source.fetch(job):
            source.load(job)
            source.finish(job)
            shuffler.add(job, job.batch.count)
        for _ in range(passes):
            dealer = shuffler.next_source()
            found.append([])
            while dealer.fetch(job):
                found[-1] += (int(tag_of(job.batch, index)) for index in range(job.batch.count))
    return found


def model_of(*arguments, stdin=b"", **settings):
    pyvw(
        *arguments, "-f", "model", "--predict_only_model", stdin=stdin, env=environment(**settings)
    )
    with open("model", "rb") as file:
        return file.read()


@WINDOWS
def test_each_pass_is_a_new_and_well_mixed_permutation(window_bytes, monkeypatch):
    monkeypatch.setenv("PYVW_SHUFFLE_BYTES", str(window_bytes))
    path = write("sorted.vw", mixed_lines(4000))
    first, second = orders(path, seed=0, passes=2)
    assert sorted(first) == sorted(second) == list(range(4000))
    for order in (first, second):
        positive_shares = (np.reshape(order, (20, 200)) < 2000).mean(axis=1)
        assert np.abs(positive_shares - 0.5).max() < 0.15
    assert abs(np.corrcoef(np.argsort(first), np.argsort(second))[0, 1]) < 0.06
    assert orders(path, seed=1, passes=1) != [first]


@WINDOWS
def test_it_learns_what_a_file_in_that_order_teaches(window_bytes, monkeypatch):
    monkeypatch.setenv("PYVW_SHUFFLE_BYTES", str(window_bytes))
    lines = mixed_lines(2000)
    write("sorted.vw", lines)
    write("mixed.vw", [lines[row] for order in orders("sorted.vw", 5, 2) for row in order])
    shuffled = ["--shuffle", "--random_seed", 5, "--passes", 2, "--holdout_off"]
    assert model_of("sorted.vw", "-q", "::", *shuffled) == model_of("mixed.vw", "-q", "::")


@WINDOWS
def test_chunks_threads_pipes_and_caches_change_nothing(window_bytes, monkeypatch):
    monkeypatch.setenv("PYVW_SHUFFLE_BYTES", str(window_bytes))
    lines, flags = mixed_lines(2000), ["--shuffle", "--passes", 3]
    expected = model_of(write("all.vw", lines), *flags)
    assert model_of("all.vw", *flags, PYVW_CHUNK_BYTES=300, PYVW_THREADS=4) == expected
    assert model_of(*flags, stdin="".join(lines), PYVW_THREADS=1) == expected
    assert model_of(write("a.vw", lines[:70]), write("b.vw", lines[70:]), *flags) == expected
    assert model_of("all.vw", "-c", *flags) == model_of("all.vw", "-c", *flags) == expected


@WINDOWS
def test_held_out_rows_are_fixed_by_position_and_never_learned(window_bytes, monkeypatch):
    monkeypatch.setenv("PYVW_SHUFFLE_BYTES", str(window_bytes))
    write("rows.vw", [f"1 | row{row}\n" for row in range(1, 1001)])
    pyvw("rows.vw", "--shuffle", "--passes", 4, "--noconstant", "-b", 24, "-f", "model")
    scores = pyvw("rows.vw", "-t", "-i", "model", "-r", "-").stdout.split()
    assert [row for row, s in enumerate(scores, 1) if float(s) == 0] == list(range(10, 1001, 10))


def test_errors_name_the_file_and_line():
    good = write("good.vw", mixed_lines(50))
    write("label.vw", ["1 | a\n", "\n", "5 | a\n"])
    assert "label.vw:3:" in refusal(good, "label.vw", "--shuffle", "--loss_function", "hinge")
    write("product.vw", ["1 | a\n", "\n", "1 |a x:1e15 |b y:1e15\n"])
    assert "product.vw:3:" in refusal(good, "product.vw", good, "--shuffle", "-q", "ab")
    assert "<stdin>:2:" in refusal("--shuffle", stdin="1 | a\nyes | a\n")
    assert "save command" in refusal("--shuffle", stdin="1 | a\nsave\n")


def test_limits_skipped_lines_and_hints_count_once():
    write("rows.vw", ["oops | a\n", *mixed_lines(100)])
    flags = ["--skip_bad_lines", "--examples", 80, "--passes", 2, "--holdout_off"]
    report = pyvw("rows.vw", "--shuffle", *flags).stderr
    assert re.search(r"examples per pass = 80\n", report) and "skipped: 1;" in report
    assert "sorted" not in report


def test_predictions_stay_in_input_order_or_are_refused():
    assert "-t -i" in refusal(REVIEWS, "--shuffle", "-p", "-", exit_code=2)
    pyvw(REVIEWS, "-f", "model")
    testing = [REVIEWS, "-t", "-i", "model", "-p", "-"]
    assert pyvw(*testing, "--shuffle").stdout == pyvw(*testing).stdout
