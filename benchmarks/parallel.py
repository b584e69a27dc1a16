"""Measures --workers and `pyvw tune`: `python -m benchmarks.parallel [PART]...`."""

import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import tutorial
from benchmarks.inputs import CLICKS, TOPICS, Dataset
from benchmarks.timing import PYVW, peers, time_program
from benchmarks.workload import Workload
from pyvw_cli.core import pipeline
from pyvw_cli.core.messages import configure
from pyvw_cli.model.model import Model
from pyvw_cli.options import arguments
from pyvw_cli.readers.sources import TextSource
from pyvw_cli.training.parallel import shards, sparse
from pyvw_cli.training.trainer import Trainer

MEGABYTES = 500
NEWS = Dataset("news", lambda: map(str.encode, tutorial.news(True)[0]), endless=False)
NEWS_TEST = Dataset("news-test", lambda: map(str.encode, tutorial.news(True)[1]), endless=False)
IMDB_TRAIN = Dataset("imdb", lambda: map(str.encode, tutorial.imdb("train")), endless=False)
IMDB_TEST = Dataset("imdb-test", lambda: map(str.encode, tutorial.imdb("test")), endless=False)

_CLICK_FLAGS = "--loss_function logistic --passes 5 --early_terminate 5 -f model"
SPEED = [
    Workload("pairs-b18", CLICKS, f"-q ua -b 18 {_CLICK_FLAGS}"),
    Workload("pairs-b24", CLICKS, f"-q ua -b 24 {_CLICK_FLAGS}"),
    Workload(
        "classes", TOPICS, "-q :: --oaa 10 --passes 5 --early_terminate 5 -f model", share=0.004
    ),
]


def speed() -> None:
    for workload in SPEED:
        data, seconds = workload.data.path(MEGABYTES * workload.share), []
        for count in (1, 2):
            sharded = Workload(workload.name, workload.data, f"{workload.flags} --workers {count}")
            seconds.append(time_program("pyvw", PYVW, sharded, data, 2).seconds)
        one, two = seconds
        print(f"{workload.flags}: {one:.2f} s alone, {two:.2f} s as two, {one / two:.2f}x")


def merging() -> None:
    """Two passes over two shards, with every step on one core, as on a Dask worker."""
    configure(report=False, level="off")
    pipeline.share_cores(1 << 20)
    halves = shards.split([(str(CLICKS.path(MEGABYTES)), "")], 2, is_striped=False)
    for bits in (18, 24, 28):
        options = arguments.parse(f"-q ua --loss_function logistic -b {bits}".split())
        weights: sparse.Sparse = {}
        trainers = [Trainer(Model(options)) for _ in halves]
        for number in (1, 2):
            seconds, changes = dict[str, float](), []
            for half, trainer in zip(halves, trainers, strict=True):
                trainer.model.weights.expect_input(half[0].stop - half[0].start)
                _timed(seconds, "load", sparse.put, weights, trainer.model)
                _timed(seconds, "learn", trainer.run_pass, TextSource(list(half), options))
                changes.append(_timed(seconds, "list", sparse.take, trainer.model, weights))
            merged = _timed(seconds, "average", sparse.average, *changes)
            weights = _timed(seconds, "overlay", sparse.overlay, weights, merged)
            steps = ", ".join(f"{step} {1000 * taken:.0f} ms" for step, taken in seconds.items())
            sent, received = sparse.size(changes[-1]) / 1e6, sparse.size(weights) / 1e6
            print(f"-b {bits} pass {number}: sends {sent:.1f} MB, gets {received:.1f} MB; {steps}")


def _timed(seconds: dict[str, float], step: str, work: Callable[..., Any], *given: Any) -> Any:
    """In processor time, of this process and its children, which other load barely changes."""
    start = _processor_seconds()
    result = work(*given)
    seconds[step] = _processor_seconds() - start
    return result


def _processor_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def accuracy() -> None:
    for train, test, flags in (
        (IMDB_TRAIN, IMDB_TEST, "--binary --loss_function logistic"),
        (IMDB_TRAIN, IMDB_TEST, "--binary --loss_function hinge"),
        (NEWS, NEWS_TEST, "--oaa 20"),
        (NEWS, NEWS_TEST, "--oaa 20 -b 24 --loss_function hinge"),
    ):
        command = [train.path(0), *flags.split(), "--passes", 5, "--workers"]
        results = {count: _test([*command, count], test)[0] for count in (1, 2, 4, 8)}
        print(train.name, flags, *(f"{count}: {share:.2%}" for count, share in results.items()))


def tune() -> None:
    data = NEWS.path(0)
    _test([data, "--oaa", 20, "--shuffle"], NEWS_TEST)  # compiles the kernels
    share, seconds, winner = _test(["tune", data, "--oaa", 20], NEWS_TEST)
    print(f"{share:.2%} after {seconds:.1f} s of processor time: {winner}", end="")
    # Trials that differ only in an unused seed, beside a fresh run of vw with the same flags.
    fixed = "--oaa 20 -b 22 -l 0.5 --power_t 0.5 --l1 0 --l2 0 --loss_function squared"
    for passes in (1, 5):
        flags = f"{fixed} --passes {passes} --holdout_off".split()
        search = ["tune", data, *flags, "--no_shuffle", "--try", "random_seed=1..999"]
        few, many = (_test([*search, "--trials", count], NEWS_TEST)[1] for count in (2, 22))
        vw = dict[str, float]()
        with tempfile.TemporaryDirectory() as folder:
            cache = ["--cache_file", f"{folder}/cache"] * (passes > 1)
            for name, program in peers(SPEED[0]).items():
                _timed(vw, name, _run, *program, "-d", data, *flags, *cache, "-k")
        print(
            f"{passes} passes: a trial takes {(many - few) / 20:.3f} s, vw {min(vw.values()):.3f} s"
        )


def _test(words: list[Any], test: Dataset) -> tuple[float, float, str]:
    """Train with these words. Returns the test accuracy, and the training's seconds and output."""
    with tempfile.TemporaryDirectory() as folder:
        model, seconds = Path(folder, "model"), dict[str, float]()
        output = _timed(seconds, "training", _pyvw, *words, "-f", model).stdout
        loss = re.search(r"average loss = (\S+)", _pyvw(test.path(0), "-t", "-i", model).stderr)
    assert loss
    return 1 - float(loss[1]), seconds["training"], output


def _pyvw(*words: Any) -> subprocess.CompletedProcess[str]:
    return _run(*PYVW, *words)


def _run(*words: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, merging, accuracy, tune)}
    for name in sys.argv[1:] or parts:
        parts[name]()
