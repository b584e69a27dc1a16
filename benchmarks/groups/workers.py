"""--workers beside one learner: its speed and its accuracy."""

from collections.abc import Iterator
from functools import partial

from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.inputs.catalog import CLICKS, IMDB, IMDB_TEST, NEWS, NEWS_TEST
from benchmarks.inputs.dataset import scratch
from benchmarks.programs import PYVW
from benchmarks.report import Measurement, Row, ratio, seconds
from benchmarks.timing.process import time_process
from benchmarks.workload import Workload, time_in_turns


def _speed(bits: int, settings: BenchmarkSettings) -> Iterator[Row]:
    flags = f"-q ua -b {bits} --loss_function logistic --passes 5 --early_terminate 5 -f model"
    runs = [(Workload("workers", CLICKS, f"{flags} --workers {count}"), PYVW) for count in (1, 2)]
    one, two = time_in_turns(runs, settings)
    yield {
        "Flags": f"`{flags}`",
        "One learner, s": seconds(one.seconds),
        "`--workers 2`, s": seconds(two.seconds),
        "Ratio": ratio(one.seconds, two.seconds),
    }


def _accuracy(_settings: BenchmarkSettings) -> Iterator[Row]:
    for train, test, flags in (
        (IMDB, IMDB_TEST, "--binary --loss_function logistic"),
        (IMDB, IMDB_TEST, "--binary --loss_function hinge"),
        (NEWS, NEWS_TEST, "--oaa 20"),
        (NEWS, NEWS_TEST, "--oaa 20 -b 24 --loss_function hinge"),
    ):
        row: Row = {"Data and flags": f"{train.name}, `{flags}`"}
        words = [train.path(), *flags.split(), "--passes", 5, "-f", "model", "--workers"]
        for count in (1, 2, 4, 8):
            with scratch() as folder:
                time_process(PYVW, [*words, count], folder)
                error = time_process(PYVW, [test.path(), "-t", "-i", "model"], folder).loss()
            row[f"{count} shards" if count > 1 else "One learner"] = Measurement(
                1 - error, "{:.2%}"
            )
        yield row


BENCHMARKS = [
    *(Experiment(f"workers-b{bits}", partial(_speed, bits)) for bits in (18, 24)),
    Experiment("workers-accuracy", _accuracy),
]
