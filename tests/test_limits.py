"""Past a limit a run is refused, and below it memory stays bounded."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from differential import assert_matches_vw, summary_of
from support import PYVW, REVIEWS, environment, pyvw, refusal, run

needs_ulimit = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")


def in_shell(script, *arguments, **options):
    """`"$@"` in the script is pyvw with the arguments."""
    return run(["sh", "-c", script, "sh", *PYVW], arguments, **options)


def words(count):
    return " ".join(f"w{number}" for number in range(count))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-b 62", "-b"),
        ("--oaa 4000000000", "--oaa"),
        ("--ngram 1000000", "--ngram"),
        ("--ngram 2 --skips 1000000", "--skips"),
    ],
)
def test_an_option_past_its_limit_is_refused(flags, cause):
    assert cause in refusal(REVIEWS, *flags.split(), exit_code=2)


@pytest.mark.parametrize("flags", ["-q aa", "--cubic aaa", "--cubic :::"])
def test_an_example_with_too_many_interactions_is_refused(flags):
    message = refusal(*flags.split(), stdin=f"1 |a x\n1 |a {words(300_000)}\n")
    assert re.search(r":2\b.*features", message)


def test_a_very_long_line_is_learned():
    assert_matches_vw(f"1 |a x w7\n-1 |a {words(300_000)}\n1 |a w7 w8\n", "--sgd -l 1e-6 -b 20")


def test_an_example_with_a_million_interactions_is_learned():
    assert_matches_vw(f"1 |a {words(1500)}\n1 |a w7 w8\n", "--sgd -l 1e-7 -b 22 -q aa")


@needs_ulimit
def test_a_line_without_end_is_refused():
    pyvw(REVIEWS)
    script = "ulimit -v 4000000; (printf '1 |'; yes ' a' | tr -d '\\n') | \"$@\""
    assert re.search(r":1\b.*(long|limit)", in_shell(script, "--quiet", exit_code=1).stderr)


@needs_ulimit
def test_a_table_larger_than_memory_is_refused():
    pyvw(REVIEWS)
    process = in_shell('ulimit -v 1000000; "$@"', REVIEWS, "--quiet", "-b", 30, exit_code=None)
    assert process.returncode in (1, 2)
    assert re.search("-b.*memory|memory.*-b", process.stderr, re.DOTALL)


@needs_ulimit
def test_short_of_memory_a_run_is_right_or_says_so():
    job = [REVIEWS, "--quiet", "--ngram", 2, "--passes", 2, "-p", "-"]
    expected, codes = pyvw(*job).stdout, set()
    for megabytes in (40, 50, 60, 80, 100, 140, 200, 300, 500, 1000):
        process = in_shell(f'ulimit -v {megabytes * 1000}; "$@"', *job, exit_code=None)
        codes.add(process.returncode)
        if process.returncode == 0:
            assert process.stdout == expected
        else:
            assert process.returncode in (1, 2), process.stderr
            assert "memory" in process.stderr and process.stderr.count("\n") <= 2
    assert 0 in codes


@needs_ulimit
@pytest.mark.parametrize(("threads", "flags"), [(2, ""), (2, "--workers 2"), (1, "--cache_file c")])
def test_a_thread_that_cannot_start_is_reported(threads, flags, empty_folder):
    job = [REVIEWS, "--quiet", "-f", "model", *flags.split()]
    pyvw(*job)
    for path in empty_folder.iterdir():
        path.unlink()
    script = 'ulimit -s 2000000 || exit 9; ulimit -v 1000000; "$@"'  # no thread's stack fits
    process = in_shell(script, *job, env=environment(PYVW_THREADS=threads), exit_code=None)
    if process.returncode == 9:
        pytest.skip("the stack limit cannot be raised")
    assert (process.returncode, process.stderr.count("\n")) == (1, 1)
    assert "cannot start a thread" in process.stderr
    assert list(empty_folder.iterdir()) == []


@needs_ulimit
def test_input_larger_than_memory_streams_through():
    pyvw(REVIEWS)
    row, count = shlex.quote(f"1 | {' '.join(['a_rather_long_name_' * 5] * 10)}"), 1_300_000
    two_threads = environment(PYVW_THREADS=2)  # each thread reserves address space
    log = in_shell(f'ulimit -v 1100000; yes {row} | head -n {count} | "$@"', env=two_threads).stderr
    assert summary_of(log)["number of examples"] == str(count)


@pytest.mark.parametrize("flags", ["", "-c"])
def test_a_failed_write_keeps_the_old_model(flags, empty_folder):
    Path("rows.vw").write_text(f"1 | {words(20_000)}\n")
    pyvw(REVIEWS, "--passes", 2, "-f", "model")
    before = Path("model").read_bytes()
    job = ["rows.vw", "--quiet", "-f", "model", *flags.split()]
    assert "cannot write" in in_shell('ulimit -f 16; "$@"', *job, exit_code=1).stderr
    assert Path("model").read_bytes() == before
    assert sorted(path.name for path in empty_folder.iterdir()) == ["model", "rows.vw"]
