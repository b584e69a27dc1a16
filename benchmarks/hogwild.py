"""Measures --hogwild beside the ordered run: `python -m benchmarks.hogwild [PART]...`."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from unittest import mock

from benchmarks.groups import main
from benchmarks.inputs import CLICKS
from benchmarks.parallel import IMDB_TRAIN, NEWS
from benchmarks.timing import PYVW, time_program
from benchmarks.workload import Workload
from pyvw_cli.commands import train
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.training.hogwild import HogwildTrainer

MEGABYTES = 500
_CACHED = f"{main.LOGISTIC} -q ua -c --passes 3"
WORKLOADS = [
    *(each for each in main.WORKLOADS if each.headline and not each.prepare),
    Workload("cached-pairs", CLICKS, _CACHED, prepare=_CACHED),
]
_LOCKED_KERNELS = ("validate", "evaluate", "add_rows", "touch")


def speed() -> None:
    for workload in WORKLOADS:
        free, data = replace(workload, flags=f"{workload.flags} --hogwild"), _path(workload)
        one, other = (time_program("pyvw", PYVW, each, data, 3) for each in (workload, free))
        print(f"{workload.name}: {one.seconds / other.seconds:.2f}x; loss {one.loss}, {other.loss}")


def loss() -> None:
    """The holdout loss on real text. Eight threads on fewer cores make updates land later."""
    for data, flags in ((IMDB_TRAIN, "--ngram 2"), (NEWS, "--oaa 20 --probabilities")):
        words = f"{data.path(0)} {flags} --loss_function logistic -b 24 --passes 3".split()
        losses = [_holdout_loss(words, 2)]
        losses += [_holdout_loss([*words, "--hogwild"], count) for count in (2, 2, 2, 8, 8, 8)]
        print(data.name, *(f"{each / losses[0] - 1:+.2%}" for each in losses[1:]))


def _holdout_loss(words: list[str], threads: int) -> float:
    environment = os.environ | {"PYVW_THREADS": str(threads)}
    ran = subprocess.run([*PYVW, *words], capture_output=True, text=True, env=environment)
    return float(re.findall(r"loss = (\S+) h", ran.stderr)[-1])


def serial() -> None:
    """On one thread, the share of the passes that is spent in Python or under a lock."""
    os.environ["PYVW_THREADS"] = "1"
    for workload in WORKLOADS:
        free, whole = list[float](), list[float]()
        is_free = lambda kernel, *_: kernel.name not in _LOCKED_KERNELS  # noqa: E731
        with (
            tempfile.TemporaryDirectory() as folder,
            mock.patch.object(Kernel, "__call__", _timing(Kernel.__call__, free, is_free)),
            mock.patch("os.preadv", _timing(os.preadv, free)),
            mock.patch("os.pwrite", _timing(os.pwrite, free)),
            mock.patch.object(HogwildTrainer, "run_pass", _timing(HogwildTrainer.run_pass, whole)),
        ):
            flags = workload.flags.replace("-f model", "").replace("-c", f"--cache_file {folder}/c")
            train.run([str(_path(workload)), *flags.split(), "--hogwild", "--quiet"])
        print(f"{workload.name}: {1 - sum(free) / sum(whole):.1%}")


def _timing(work: Any, seconds: list[float], counts: Callable[..., bool] = lambda *_: True) -> Any:
    def timed(*arguments: Any) -> Any:
        start = time.perf_counter()
        result = work(*arguments)
        seconds.append((time.perf_counter() - start) * counts(*arguments))
        return result

    return timed


def _path(workload: Workload) -> Any:
    return workload.data.path(MEGABYTES)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, loss, serial)}
    for name in sys.argv[1:] or parts:
        parts[name]()
