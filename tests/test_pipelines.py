"""pyvw among other processes: pipes, signals, kills and shared files."""

import contextlib
import os
import pty
import select
import shutil
import signal
import subprocess
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks.inputs.catalog import TEXT
from support import PYVW, REVIEWS, environment, heed_interrupts, pyvw, refusal

pytestmark = pytest.mark.usefixtures("empty_folder")

PATIENCE = 20  # seconds after which a process counts as hung
ENDLESS = [REVIEWS, "--passes", 10**8, "--holdout_off"]


@contextlib.contextmanager
def started(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*PYVW, *map(str, arguments)],
        bufsize=0,
        preexec_fn=heed_interrupts,
        **pipes | options,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def next_line(stream):
    assert select.select([stream], [], [], PATIENCE)[0], "no answer"
    return stream.readline().decode()


@pytest.fixture
def large():
    path = Path("large.vw")
    path.write_bytes(next(iter(TEXT.blocks(0))))
    return path


@pytest.mark.parametrize("flags", ["", "-t -i model"])
def test_each_line_on_a_pipe_is_answered_at_once(flags):
    pyvw(REVIEWS, "-f", "model")
    lines, arguments = ["|\n", "1 | a\n", "-1 'tag| b\r\n", "| a\n"], [*flags.split(), "-p", "-"]
    expected = pyvw(*arguments, stdin="".join(lines)).stdout.splitlines(keepends=True)
    with started(*arguments) as process:
        for line, answer in zip(lines, expected, strict=True):
            process.stdin.write(line.encode())
            assert next_line(process.stdout) == answer
        process.stdin.close()
        assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("flags", "text", "code"), [("--examples 1", "1 | a", 0), ("", "NA | a", 1)]
)
def test_a_finished_run_does_not_wait_for_an_open_pipe(flags, text, code):
    pyvw(REVIEWS)
    with started(*flags.split()) as process:
        process.stdin.write(f"{text}\n".encode())
        assert process.wait(PATIENCE) == code


def test_a_closed_output_ends_the_run_quietly():
    pyvw(REVIEWS, "--passes", 2, "-p", "-")
    with started(*ENDLESS, "--quiet", "-p", "-") as process:
        assert next_line(process.stdout) == "0\n"
        process.stdout.close()
        assert process.wait(PATIENCE) in (0, -signal.SIGPIPE)
        assert process.stderr.read() == b""


def test_fifos_are_read_and_written_in_place():
    expected = pyvw(REVIEWS, "-p", "-", "-f", "expected").stdout
    rows, predictions, model = fifos = [Path(name) for name in ("rows", "predictions", "model")]
    for fifo in fifos:
        os.mkfifo(fifo)
    with ThreadPoolExecutor(3) as threads:
        threads.submit(rows.write_bytes, REVIEWS.read_bytes())
        outputs = [threads.submit(fifo.read_bytes) for fifo in (predictions, model)]
        try:
            pyvw(rows, "-p", predictions, "-f", model)
        finally:
            for fifo in fifos:  # release any thread that pyvw left waiting
                os.close(os.open(fifo, os.O_RDWR))
    assert [output.result() for output in outputs] == [
        expected.encode(),
        Path("expected").read_bytes(),
    ]
    assert all(fifo.is_fifo() for fifo in fifos)


def test_standard_output_can_be_appended_to_a_file():
    expected = pyvw(REVIEWS, "-p", "-").stdout
    Path("log").write_text("earlier\n")
    with open("log", "a") as log, started(REVIEWS, "-p", "/dev/stdout", stdout=log) as process:
        assert process.wait(PATIENCE) == 0
    assert Path("log").read_text() == f"earlier\n{expected}"


def test_a_long_run_on_a_terminal_shows_a_bar():
    pyvw(REVIEWS, "--passes", 2)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    with open(screen, "rb", 0) as shown, open(terminal), started(*ENDLESS, stderr=terminal):
        text, deadline = b"", time.monotonic() + PATIENCE
        while b"B/s" not in text:
            assert select.select([shown], [], [], max(0, deadline - time.monotonic()))[0], text
            text += shown.read(4096)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("job", [["--cache_file", "cache"], ENDLESS], ids=["waiting", "learning"])
def test_an_interrupt_stops_the_run_and_cleans_up(job, number, empty_folder):
    pyvw(REVIEWS, "--passes", 2, "-f", "model")
    before = Path("model").read_bytes()
    with started(*job, "-f", "model", env=environment(TMPDIR=empty_folder)) as process:
        process.stdin.write(b"1 | a\n")
        while not next_line(process.stderr).startswith("1.000000"):
            assert process.poll() is None
        process.send_signal(number)
        assert process.wait(PATIENCE) == -number
        assert b"Traceback" not in process.stderr.read()
    assert os.listdir() == ["model"]
    assert Path("model").read_bytes() == before


def test_a_kill_at_any_moment_leaves_the_old_files_or_the_new(large):
    job, model = [large, "--ngram", 2, "-b", 22, "-c", "--quiet", "-f"], Path("model")
    pyvw(REVIEWS, "-f", "old")
    pyvw(*job, "new")
    start = time.monotonic()
    pyvw(*job, "new", "-k")
    duration, old, new = (
        time.monotonic() - start,
        Path("old").read_bytes(),
        Path("new").read_bytes(),
    )
    for step in range(4, 21):
        shutil.copy("old", model)
        with started(*job, model, "-k"):
            time.sleep(duration * step / 20)
        assert model.read_bytes() in (old, new)
        if step % 4 == 0:
            pyvw(*job, model)
            assert model.read_bytes() == new


def test_runs_that_share_a_cache_are_all_right(large):
    def model_of(number, *flags):
        data = [large, REVIEWS][number % 2]
        pyvw(data, "--passes", 3, "-f", f"model{number}", *flags)
        return Path(f"model{number}").read_bytes()

    expected = [model_of(0), model_of(1)]
    with ThreadPoolExecutor(4) as threads:
        models = threads.map(lambda number: model_of(number, "--cache_file", "cache"), range(8))
        assert list(models) == expected * 4


def test_missing_output_folders_are_created():
    pyvw(REVIEWS, "-f", "a/b/model", "-p", "c/predictions", "--cache_file", "d/cache")
    assert all(map(os.path.getsize, ["a/b/model", "c/predictions", "d/cache"]))


@pytest.mark.parametrize("path", ["/dev/null/model", "."])
def test_output_paths_are_checked_before_training(path):
    assert path in refusal(*ENDLESS, "-f", path, exit_code=None)
