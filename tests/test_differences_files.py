"""Caches are never stale, and no run destroys a file."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from differential import assert_close, run_vw, summary_of
from support import HOUSES, REVIEWS, TOPICS, environment, pyvw, refusal


@pytest.fixture(autouse=True)
def rows(empty_folder):
    return Path(shutil.copy(REVIEWS, "rows.vw"))


@pytest.fixture
def model(rows):
    pyvw(rows, "-f", "model")
    return Path("model")


def predictions(*arguments, **options):
    return pyvw(*arguments, "-p", "-", **options).stdout.splitlines()


def test_a_fresh_cache_is_reused(rows):
    expected, cache = predictions(rows, "-c"), Path("rows.vw.pyvw.cache")
    first = cache.stat()
    assert predictions(rows, "-c") == expected
    assert cache.stat().st_mtime_ns == first.st_mtime_ns
    assert predictions(rows, "-c", "-k") == expected
    assert cache.stat().st_mtime_ns != first.st_mtime_ns


def test_the_cache_follows_an_edit_that_keeps_size_and_date(rows):
    before, status = predictions(rows, "-c"), rows.stat()
    rows.write_text(rows.read_text().replace("great", "awful"))
    os.utime(rows, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert predictions(rows, "-c") == predictions(rows) != before


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("--examples 2", ""),
        ("-b 4", "-b 20"),
        ("", "--hash all -b 5"),
        ("", "--oaa 4"),
        ("--oaa 4", ""),
        ("--ngram 2", ""),
    ],
)
def test_the_cache_follows_the_options(earlier, later, rows):
    rows.write_text(TOPICS.read_text().replace("\n", " 17 4\n"))
    pyvw(rows, "-c", *earlier.split())
    assert predictions(rows, "-c", *later.split()) == predictions(rows, *later.split())


def test_a_cache_does_not_hide_bad_rows(rows):
    rows.write_text("1 | a\n5 | b\nNA | c\n")
    pyvw(rows, "-c", "--skip_bad_lines")
    assert "NA" in refusal(rows, "-c")
    rows.write_text("1 | a\n5 | b\n")
    pyvw(rows, "-c")
    assert ":2" in refusal(rows, "-c", "--loss_function", "logistic")


def test_one_cache_file_for_two_inputs(rows):
    pyvw(rows, "--cache_file", "cache")
    assert predictions(HOUSES, "--cache_file", "cache") == predictions(HOUSES)
    assert predictions("--cache_file", "cache", stdin=TOPICS.read_text()) == predictions(TOPICS)
    assert predictions("--cache_file", "cache", stdin=rows.read_text()) == predictions(rows)


@pytest.mark.parametrize("place", [0, 0.01, 0.5, 0.999])
def test_a_damaged_cache_is_never_trained_on(place, rows):
    expected, cache = predictions(rows, "-c"), Path("rows.vw.pyvw.cache")
    whole = cache.read_bytes()
    for damaged in damaged_copies(whole, int(place * len(whole))):
        cache.write_bytes(damaged)
        process = pyvw(rows, "-c", "-p", "-", exit_code=None)
        if process.returncode == 0:
            assert process.stdout.splitlines() == expected
        else:
            assert process.returncode == 1 and cache.name in process.stderr


def damaged_copies(content, at):
    return content[:at], content[:at] + bytes([content[at] ^ 0x10]) + content[at + 1 :]


@pytest.mark.parametrize("source", ["rows.vw", "-"])
def test_passes_need_no_cache_and_leave_none(source, rows, empty_folder):
    ours = predictions(
        "-d", source, "--passes", 3, stdin=rows.read_text(), env=environment(TMPDIR=empty_folder)
    )
    assert_close(ours, run_vw(REVIEWS, "-c --passes 3").predictions)
    assert os.listdir() == ["rows.vw"]


def test_a_cut_or_altered_model_is_an_error(model, rows):
    whole = model.read_bytes()
    # Sixteen neighbours, so that one cut falls between two records.
    for at in [*range(0, 320, 13), *range(len(whole) - 16, len(whole))]:
        for damaged in damaged_copies(whole, at):
            model.write_bytes(damaged)
            assert "model" in refusal(rows, "-t", "-i", model), at


@pytest.mark.parametrize("flag", ["-f", "-p", "-r", "--cache_file"])
@pytest.mark.parametrize("name", ["rows.vw", "./link"])
def test_an_output_may_not_name_an_input(flag, name, rows):
    os.symlink(rows, "link")
    assert f"{name} would overwrite" in refusal(rows, flag, name, exit_code=2)
    assert rows.read_bytes() == REVIEWS.read_bytes()


@pytest.mark.parametrize("flags", ["-i model -t -p model", "-f model -p model"])
def test_predictions_may_not_overwrite_a_model(flags, model, rows):
    before = model.read_bytes()
    refusal(rows, *flags.split(), exit_code=2)
    assert model.read_bytes() == before


@pytest.mark.parametrize("text", ["", "\n# nothing\n", "1 | a\nNA | b\n", "| unlabelled\n"])
def test_a_failed_run_keeps_the_old_model(text, model):
    before = model.read_bytes()
    refusal("-f", model, stdin=text)
    assert model.read_bytes() == before
    assert sorted(os.listdir()) == ["model", "rows.vw"]


def test_a_failed_run_keeps_the_old_predictions(rows):
    rows.write_text(rows.read_text() + "NA | a\n")
    Path("predictions").write_text("old")
    refusal(rows, "-p", "predictions")
    assert Path("predictions").read_text() == "old"


def test_a_save_line_may_not_replace_a_file_that_is_no_model(rows):
    assert "overwrite" in refusal(stdin=f"1 | a\nsave_{rows}|\n")
    assert rows.read_bytes() == REVIEWS.read_bytes()


def test_scores_that_overflow_are_an_error():
    rows = "1 | a:1e18\n-1 | b:1e18\n1 | a:1e18 b:1e18\n"
    assert "overflow" in refusal("--sgd", "-l", 1e10, "-f", "model", stdin=rows)
    assert not os.path.exists("model")


def test_empty_input_converts_a_model(model, rows):
    pyvw("-i", model, "-d", "/dev/null", "-f", "copy")
    assert predictions(rows, "-i", "copy") == predictions(rows, "-i", model)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("flag", ["-p", "-r", "-f"])
def test_a_full_disk_is_an_error(flag, rows):
    assert "No space left" in refusal(rows, flag, "/dev/full")


def test_a_model_read_from_a_pipe_is_whole(model, rows):
    piped = pyvw(rows, "-t", "-i", "/dev/stdin", stdin=model.read_bytes())
    assert summary_of(piped.stderr) == summary_of(pyvw(rows, "-t", "-i", model).stderr) != {}


@pytest.mark.parametrize("name", [".cache/other.vw", "my.cache.vw"])
def test_a_cache_never_replaces_data_whose_path_mentions_caches(rows, name):
    Path(".cache").mkdir()
    other = Path(shutil.copy(rows, name))
    assert "not a cache" in refusal(rows, "--cache_file", other, exit_code=2)
    assert other.read_bytes() == rows.read_bytes()


def test_the_model_of_a_pass_never_replaces_an_input(rows):
    part = Path(shutil.copy(rows, "news.1"))
    assert "overwrite an input" in refusal(part, "-f", "news", "--save_per_pass", exit_code=2)
    assert part.read_bytes() == rows.read_bytes()
    pyvw(part, "-f", "model", "--save_per_pass")
    assert Path("model.1").exists()


def test_the_models_of_passes_need_a_file_name(rows):
    assert "stream" in refusal(rows, "-f", "-", "--save_per_pass", exit_code=2)


@pytest.mark.skipif(not os.access("/dev/shm", os.W_OK), reason="there is no /dev/shm")
def test_a_file_in_shared_memory_is_cached_like_any_other(rows):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        data = shutil.copy(rows, folder)
        pyvw(data, "-c")
        assert f"using cache_file = {data}.pyvw.cache" in pyvw(data, "-c").stderr


def test_a_save_line_before_any_example_keeps_the_old_model(model):
    before = model.read_bytes()
    assert "empty" in refusal("-f", model, stdin="save\n")
    assert model.read_bytes() == before
