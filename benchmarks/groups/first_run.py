"""Installs the last commit from its git URL, and times what a new user runs first."""

import shlex
import venv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.groups import main
from benchmarks.inputs.dataset import scratch
from benchmarks.programs import Program
from benchmarks.report import Row, megabytes, ratio, seconds
from benchmarks.timing.process import time_process
from benchmarks.timing.rounds import Timing
from benchmarks.workload import time_in_turns

ROOT = Path(__file__).resolve().parents[2]
TRAIN = "data/reviews.train.vw -f model"
FIRST_JOBS = {
    "training": TRAIN,
    "prediction": "data/reviews.test.vw -t -i model -p predictions",
    "`eval`": "eval data/reviews.test.vw predictions",
    "`text`": "text data/reviews.jsonl --positive pos",
    "`table`": "table data/customers.train.csv --label left --positive yes",
}


def _install(folder: Path) -> tuple[Program, Timing]:
    venv.create(folder / "environment", with_pip=True)
    scripts = folder / "environment" / "bin"
    pip = Program("pip", (str(scripts / "pip"), "install", "--quiet", "--no-cache-dir"))
    timing = time_process(pip, [f"git+{ROOT.as_uri()}"], folder)
    time_process(pip, ["pyvw-cli[text,table]"], folder)
    return Program("pyvw", (str(scripts / "pyvw"),)), timing


def _first_jobs(pyvw: Program, folder: Path) -> Iterator[tuple[str, Timing]]:
    def run(flags: str, **environment: str) -> Timing:
        return time_process(replace(pyvw, environment=environment), shlex.split(flags), folder)

    (folder / "data").symlink_to(ROOT / "data")
    nowhere = ROOT / "README.md"  # a file, in which nothing can be found or made
    for what, flags in FIRST_JOBS.items():
        yield f"The first {what}", run(flags, HOME=str(nowhere), PATH=str(nowhere))
    native = {"PYVW_CPU": "native", "PYVW_CACHE_DIR": str(folder / "kernels")}
    yield "Training where no shipped kernel fits, which compiles", run(TRAIN, **native)
    yield "The same, warm", run(TRAIN, **native)
    for library in (folder / "kernels").glob("*.so"):
        library.unlink()
    yield "The same, warm, on a machine with no linker", run(TRAIN, **native)


def _levels(pyvw: Program, settings: BenchmarkSettings) -> Iterator[Row]:
    """The best shipped level of the kernels, and AVX2's, beside code compiled for this CPU."""
    builds = [replace(pyvw, environment={"PYVW_CPU": cpu}) for cpu in ("native", "", "x86-64-v3")]
    for workload in (each for each in main.BENCHMARKS if each.headline):
        native, shipped, avx2 = time_in_turns([(workload, build) for build in builds], settings)
        yield {
            "Workload": workload.name,
            "Compiled for this CPU, s": seconds(native.seconds),
            "Shipped, times as long": ratio(shipped.seconds, native.seconds),
            "`x86-64-v3`, times as long": ratio(avx2.seconds, native.seconds),
        }


def _first_run(settings: BenchmarkSettings) -> Iterator[Row]:
    with scratch() as folder:
        pyvw, install = _install(folder)
        for what, run in [("`pip install` from a git URL", install), *_first_jobs(pyvw, folder)]:
            yield {
                "Run": what,
                "Seconds": seconds(run.seconds),
                "Peak, MB": megabytes(run.peak_bytes),
            }
        yield from _levels(pyvw, settings)


BENCHMARKS = [Experiment("install", _first_run)]
