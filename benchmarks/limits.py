"""What no peer is needed for: growth with the input, and the machine's own limits."""

import mmap
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks import inputs
from benchmarks.timing import PYVW, run_once


def report(what: str, folder: str, *arguments: object) -> None:
    timing = run_once("pyvw", [*PYVW, *map(str, arguments)], folder, None)
    print(f"| {what} | {timing.seconds:.2f} | {timing.peak_bytes / 1e6:.0f} |", flush=True)


def growth(folder: str) -> None:
    for megabytes in (100, 1000):
        for _ in range(2):  # the first round fills the page cache
            report(f"Text, {megabytes} MB", folder, inputs.TEXT.path(megabytes))
    words = inputs.TEXT.path(100).read_bytes().replace(b"|text", b"").replace(b"\n", b" ")
    for line_bytes in (1_000, 10_000, 100_000, 1_000_000, 10_000_000):
        starts = range(0, len(words), line_bytes)
        lines = (b"%d | %b\n" % (n % 2, words[at : at + line_bytes]) for n, at in enumerate(starts))
        Path(folder, "lines.vw").write_bytes(b"".join(lines))
        report(f"100 MB in lines of {line_bytes:,} bytes", folder, "lines.vw")


def largest_job(folder: str) -> None:
    train, test = inputs.TOPICS.path(3300), inputs.TOPICS.path(1400)
    report("3.3 GB, `--oaa 10 -b 28 -f`", folder, train, "--oaa", 10, "-b", 28, "-f", "model")
    report("1.4 GB, `-t -i -p`", folder, test, "-t", "-i", "model", "-p", "predictions")


def interruption() -> None:
    flags = [str(inputs.CLICKS.path(100)), "--cubic", ":::", "-b", "24", "--quiet"]
    with subprocess.Popen([*PYVW, *flags]) as process:
        time.sleep(2)
        start = time.perf_counter()
        process.send_signal(signal.SIGINT)
    print(f"| From Ctrl-C to exit, under `--cubic :::` | {time.perf_counter() - start:.2f} | |")


def touching_weights() -> None:
    """The least that reading one weight at a random place costs one core."""
    for bits in (18, 24):
        memory = mmap.mmap(-1, 16 << bits, mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS)
        memory.madvise(getattr(mmap, "MADV_HUGEPAGE", mmap.MADV_NORMAL))
        table = np.frombuffer(memory, np.float32)
        table[:] = 1
        places = 4 * np.random.default_rng(0).integers(1 << bits, size=1 << 23)
        found, seconds = np.ones(len(places), np.float32), []
        for _ in range(3):
            start = time.perf_counter()
            table.take(places, out=found, mode="clip")
            seconds.append(time.perf_counter() - start)
        print(f"A random weight at -b {bits}: {min(seconds) / len(places) * 1e9:.1f} ns")


if __name__ == "__main__":
    print("| Run | Seconds | Peak, MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        growth(scratch)
        largest_job(scratch)
    interruption()
    touching_weights()
