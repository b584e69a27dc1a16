"""Installs the last commit from its git URL, and times what a new user runs first."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from unittest import mock

from benchmarks import inputs
from benchmarks.groups.main import WORKLOADS
from benchmarks.timing import run_once, time_program

ROOT = Path(__file__).resolve().parents[1]
TRAIN = f"{ROOT}/data/reviews.train.vw -f model"
FIRST_JOBS = {
    "Train": TRAIN,
    "Predict": f"{ROOT}/data/reviews.test.vw -t -i model -p predictions",
    "`eval`": f"eval {ROOT}/data/reviews.test.vw predictions",
    "`text`": f"text {ROOT}/data/reviews.jsonl --positive pos",
    "`table`": f"table {ROOT}/data/customers.train.csv --label left --positive yes",
}


def report(what: str, command: list[str], folder: str) -> None:
    timing = run_once(what, command, folder, None)
    print(f"| {what} | {timing.seconds:.2f} | {timing.peak_bytes / 1e6:.0f} |", flush=True)


def installed(folder: str, script: str) -> list[str]:
    """Isolated, since a timed run has the checkout on its PYTHONPATH."""
    return [f"{folder}/environment/bin/python", "-I", f"{folder}/environment/bin/{script}"]


def install(folder: str) -> None:
    venv.create(f"{folder}/environment", with_pip=True)
    pip = [*installed(folder, "pip"), "install", "--quiet", "--no-cache-dir"]
    report("`pip install`", [*pip, f"git+{ROOT.as_uri()}"], folder)
    subprocess.run([*pip, "pyvw-cli[text,table]"], check=True, stdout=sys.stderr)


def first_jobs(folder: str) -> None:
    pyvw = installed(folder, "pyvw")
    with mock.patch.dict(os.environ, HOME="/dev/null", PATH="/dev/null"):
        for what, arguments in FIRST_JOBS.items():
            report(what, [*pyvw, *arguments.split()], folder)
    with mock.patch.dict(os.environ, PYVW_CPU="native", PYVW_CACHE_DIR=f"{folder}/kernels"):
        report("Train, compiling its kernels", [*pyvw, *TRAIN.split()], folder)
        report("The same, warm", [*pyvw, *TRAIN.split()], folder)
        for library in Path(folder, "kernels").glob("*.so"):
            library.unlink()
        report("The same, warm, with no linker", [*pyvw, *TRAIN.split()], folder)


def levels(folder: str, megabytes: int = 500) -> None:
    """Seconds with the best shipped level, with AVX2's, and with code compiled for this CPU."""
    print("\n| Workload | Shipped | `x86-64-v3` | `native` |\n|---|---|---|---|")
    inputs.FOLDER.mkdir(parents=True, exist_ok=True)
    pyvw = installed(folder, "pyvw")
    for workload in (workload for workload in WORKLOADS if workload.headline):
        data = workload.data.path(megabytes)
        best = dict.fromkeys(["", "x86-64-v3", "native"], float("inf"))
        for cpu in [*best] * 3:  # in turns, since a workload's first runs are slower
            with mock.patch.dict(os.environ, PYVW_CPU=cpu):
                best[cpu] = min(best[cpu], time_program("pyvw", pyvw, workload, data, 1).seconds)
        cells = " | ".join(f"{seconds:.2f}" for seconds in best.values())
        print(f"| {workload.name} | {cells} |", flush=True)


if __name__ == "__main__":
    print("| Run | Seconds | Peak, MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        install(scratch)
        first_jobs(scratch)
        levels(scratch)
