"""The one entry point: chooses benchmarks, runs them, and hands their rows to the report."""

import os
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import click

from benchmarks import chart
from benchmarks.benchmark import Benchmark, BenchmarkSettings
from benchmarks.groups import all_groups
from benchmarks.inputs.tutorial import MissingData
from benchmarks.programs import PEER_NAMES, PYVW, Program, peer_version, version
from benchmarks.report import BenchmarkReport, machine
from benchmarks.timing.process import ProgramFailed


def _find_peers(_context: object, _option: object, text: str | None) -> dict[str, str]:
    """Returns each one's version."""
    if text is None:
        return {name: found for name in PEER_NAMES if (found := peer_version(name))}
    versions = {}
    for name in [] if text == "none" else text.split(","):
        if name not in PEER_NAMES:
            raise click.BadParameter(f"'{name}' is not one of {', '.join(PEER_NAMES)}")
        if not (found := peer_version(name)):
            raise click.BadParameter(f"{name} is not installed, or not on PATH")
        versions[name] = found
    return versions


def _find_baseline(_context: object, _option: object, path: str | None) -> Program | None:
    return Program("baseline", (os.path.abspath(path),)) if path else None


_SIZE, _COUNT = click.FloatRange(0, min_open=True), click.IntRange(1)
_EXECUTABLE = click.Path(exists=True, dir_okay=False, executable=True)
_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)
_PEERS = f"`none`, or with commas, some of: {', '.join(PEER_NAMES)}. By default, all installed."


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1)
@click.option("--size", default=500.0, type=_SIZE, help="MB of input; slow jobs take a share.")
@click.option("--seed", default=0, type=click.IntRange(0), help="Another gives new inputs.")
@click.option("--repeats", type=_COUNT, help="Runs of each; by default 1 to 10, to fill 3 s.")
@click.option("--peers", callback=_find_peers, help=_PEERS)
@click.option("--baseline", type=_EXECUTABLE, callback=_find_baseline, help="Time this pyvw too.")
@click.option("--json", "json_path", type=_OUTPUT, help="Also save the figures here.")
@click.option("--list", "lists", is_flag=True, help="Only list the groups and their workloads.")
@click.option("--chart", "draws", is_flag=True, help="Only redraw docs/performance.svg.")
def main(
    names: tuple[str, ...],
    size: float,
    seed: int,
    repeats: int | None,
    peers: dict[str, str],
    baseline: Program | None,
    json_path: Path | None,
    lists: bool,
    draws: bool,
) -> None:
    """Time NAMES: groups, workloads, patterns such as 'lrq*', or `all`. The default is `main`.

    Generated inputs are kept in $PYVW_BENCH_DIR, by default pyvw-bench in the temporary folder.
    Public data sets are read from $PYVW_BENCH_DATASETS, by default ../shared/datasets.
    Fails if a program does, or if pyvw's loss is not vw's.
    """
    if draws:
        return chart.draw_chart()
    chosen = _choose(names or ("all" if lists else "main",))
    if lists:
        for group, benchmarks in chosen.items():
            print(f"{group}: {' '.join(benchmark.name for benchmark in benchmarks)}")
        return
    conditions = {
        "CPU": machine(),
        "pyvw": version(*PYVW.command),
        **({"Baseline": version(*baseline.command)} if baseline else {}),
        "Peers": ", ".join(f"{name} {found}" for name, found in peers.items()) or "none",
        "Inputs": f"{size:g} MB, seed {seed}",
    }
    settings = BenchmarkSettings(size, seed, repeats, tuple(peers), baseline)
    if failed := _run(chosen, settings, BenchmarkReport(conditions, json_path)):
        raise click.ClickException(f"these failed: {' '.join(failed)}")


def _choose(names: tuple[str, ...]) -> dict[str, list[Benchmark]]:
    """In the order of the names, except that a group's rows stay together."""
    known = [(group, each) for group, benchmarks in all_groups().items() for each in benchmarks]
    chosen: dict[str, list[Benchmark]] = {}
    for name in names:
        found = [
            (g, each) for g, each in known if name in ("all", g) or fnmatchcase(each.name, name)
        ]
        if not found:
            raise click.UsageError(f"no workload or group is named {name}; see --list")
        for group, each in found:
            if each not in chosen.setdefault(group, []):
                chosen[group].append(each)
    return chosen


def _run(
    chosen: dict[str, list[Benchmark]], settings: BenchmarkSettings, report: BenchmarkReport
) -> list[str]:
    """Returns the names of those that failed."""
    failed = []
    for group, benchmarks in chosen.items():
        for benchmark in benchmarks:
            try:
                for row in benchmark.measure(settings):
                    report.add(group, row)
            except MissingData as missing:
                print(f"{benchmark.name} is skipped: {missing}", file=sys.stderr)
            except ProgramFailed as failure:
                print(f"{benchmark.name}: {failure}", file=sys.stderr)
                failed.append(benchmark.name)
        report.end_table()
    return failed


if __name__ == "__main__":
    main()
