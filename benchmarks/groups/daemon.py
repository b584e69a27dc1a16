"""The daemon's round trips on the loopback interface, scoring rows of a click log."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.groups.main import LOGISTIC
from benchmarks.inputs.catalog import CLICKS
from benchmarks.inputs.dataset import scratch
from benchmarks.programs import PYVW, VW_BUILDS, Program
from benchmarks.report import Measurement, Row, microseconds, ratio
from benchmarks.timing import round_trips
from benchmarks.timing.process import OUTPUT, time_process

_UNSHARE = ("unshare", "--net", "--map-root-user")


def _serve(program: Program, data: Path, lines: int, is_isolated: bool) -> list[list[float]]:
    """For each pattern: the median round trip, the 99th percentile, and lines a second."""
    command = [*program.command, "-t", "-i", "model"]
    if program != PYVW:
        command += "-d", os.devnull  # the PyPI build reads nothing without it
    load = Program(
        program.name, (*_UNSHARE * is_isolated, sys.executable, "-I", round_trips.__file__)
    )
    with scratch() as folder:
        time_process(program, ["-d", data, *LOGISTIC.split(), "-f", "model"], folder)
        time_process(load, [data, lines, *["--isolated"] * is_isolated, *command], folder)
        return json.loads((folder / OUTPUT).read_text())


def _round_trips(settings: BenchmarkSettings) -> Iterator[Row]:
    """vw listens on every interface, so a run with it gets a network namespace (Linux)."""
    builds = [build for build in VW_BUILDS if build.name in set(settings.peers) - {"vw-next"}]
    data, lines = CLICKS.path(settings.size / 100, settings.seed), int(40 * settings.size)
    results = [_serve(program, data, lines, bool(builds)) for program in (PYVW, *builds)]
    for (clients, burst), ours, *theirs in zip(round_trips.PATTERNS, *results, strict=True):
        row: Row = {"Clients": clients, "Lines sent at once": burst}
        row |= _cells("pyvw", *ours)
        if theirs:
            medians, tails, rates = zip(*theirs, strict=True)
            row |= _cells("vw", min(medians), min(tails), max(rates))
            row["Ratio"] = ratio(ours[2], max(rates))
        yield row


def _cells(name: str, median: float, tail: float, rate: float) -> Row:
    return {
        f"{name}'s median, µs": microseconds(median),
        f"{name}'s 99th percentile, µs": microseconds(tail),
        f"{name}'s lines a second": Measurement(rate, "{:,.0f}"),
    }


BENCHMARKS = [Experiment("round-trips", _round_trips)]
