"""--hogwild beside the ordered run: its speed, its loss, and how much of it is serial."""

import contextlib
import io
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any
from unittest import mock

from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.groups import main
from benchmarks.inputs.catalog import CLICKS, IMDB, NEWS
from benchmarks.inputs.dataset import scratch
from benchmarks.programs import PYVW
from benchmarks.report import Measurement, Row, ratio, score, seconds
from benchmarks.timing.call import recording
from benchmarks.timing.process import time_process
from benchmarks.workload import Workload, time_in_turns

_CACHED = f"{main.LOGISTIC} -q ua -c --passes 3"
WORKLOADS = [
    *(each for each in main.BENCHMARKS if each.headline and not each.prepare),
    Workload("cached-pairs", CLICKS, _CACHED, prepare=_CACHED),
]
_LOCKED_KERNELS = ("validate", "add_rows", "touch")  # and `evaluate`, where it prints rows


def _speed(workload: Workload, settings: BenchmarkSettings) -> Iterator[Row]:
    unordered = replace(workload, flags=f"{workload.flags} --hogwild")
    ordered, hogwild = time_in_turns([(workload, PYVW), (unordered, PYVW)], settings)
    yield {
        "Workload": workload.name,
        "Ordered, s": seconds(ordered.seconds),
        "`--hogwild`, s": seconds(hogwild.seconds),
        "Ratio": ratio(ordered.seconds, hogwild.seconds),
        "Serial share": Measurement(_serial_share(workload, settings), "{:.1%}"),
    }


def _serial_share(workload: Workload, settings: BenchmarkSettings) -> float:
    """On one thread with the chunks of 16, the share of the passes in Python or under a lock."""
    from pyvw_cli.commands import train
    from pyvw_cli.core.native.loader import Kernel
    from pyvw_cli.training.hogwild import HogwildTrainer

    free, whole = list[float](), list[float]()
    locked_call, free_call = Kernel.__call__, recording(Kernel.__call__, free)

    def call(kernel: Kernel, *arguments: Any) -> Any:
        is_locked = kernel.name in _LOCKED_KERNELS or (kernel.name == "evaluate" and arguments[-1])
        return (locked_call if is_locked else free_call)(kernel, *arguments)

    data = str(workload.path(settings))
    flags = workload.flags.replace("-f model", "").replace(" -c ", " --cache_file cache ")
    with (
        scratch() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stderr(io.StringIO()),
        mock.patch.dict(os.environ, PYVW_THREADS="1"),
        mock.patch("pyvw_cli.training.hogwild.learner_count", return_value=1),
        mock.patch("pyvw_cli.readers.sources.core_count", return_value=16),
        mock.patch.object(Kernel, "__call__", call),
        mock.patch("os.preadv", recording(os.preadv, free)),
        mock.patch("os.pwrite", recording(os.pwrite, free)),
        mock.patch.object(HogwildTrainer, "run_pass", recording(HogwildTrainer.run_pass, whole)),
    ):
        train.run([data, *flags.split(), "--hogwild"])
    return 1 - sum(free) / sum(whole)


def _loss(settings: BenchmarkSettings) -> Iterator[Row]:
    """The holdout loss on real text. Eight threads on fewer cores make updates land later."""
    for data, flags, loss_name in (
        (IMDB, "--ngram 2", "loss"),
        (NEWS, "--oaa 20 --probabilities", "multiclass log loss"),
    ):
        words = [data.path(), *f"{flags} {main.LOGISTIC} --passes 3".split()]
        with scratch() as folder:
            ordered = time_process(PYVW, words, folder).loss(loss_name)
            row: Row = {"Data": data.name, "Ordered loss": score(ordered)}
            for threads in ("2", "8"):
                pyvw = replace(PYVW, environment={"PYVW_THREADS": threads})
                run = partial(time_process, pyvw, [*words, "--hogwild"], folder)
                losses = (run().loss(loss_name) for _ in range(settings.repeats or 3))
                change = max((loss / ordered - 1 for loss in losses), key=abs)
                row[f"Largest change, {threads} threads"] = Measurement(change, "{:+.2%}")
        yield row


BENCHMARKS = [
    *(Experiment(f"hogwild-{each.name}", partial(_speed, each)) for each in WORKLOADS),
    Experiment("hogwild-loss", _loss),
]
