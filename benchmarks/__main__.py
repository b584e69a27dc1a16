"""Runs the chosen workloads, and prints a Markdown table for each group."""

import statistics
import subprocess
import sys

import click

from benchmarks import timing
from benchmarks.timing import PYVW, ProgramFailed, Timing
from benchmarks.workload import Workload, all_groups

COLUMNS = (
    "Workload", "Flags", "Input, MB", "Reading, s", "pyvw, s", "Peer, s", "Ratio",
    "pyvw, MB", "Peer, MB", "Fastest peer", "Loss",
)  # fmt: skip


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1)
@click.option("--size", default=500.0, help="Megabytes of each generated input.")
@click.option("--repeats", default=1, type=click.IntRange(1), help="Keep the best of so many runs.")
@click.option("--reuse-peers", is_flag=True, help="Take the peers' last times where there are any.")
@click.option("--generate", is_flag=True, help="Only generate the inputs, and print their paths.")
@click.option("--list", "listing", is_flag=True, help="Only list the groups and their workloads.")
def main(
    names: tuple[str, ...],
    size: float,
    repeats: int,
    reuse_peers: bool,
    generate: bool,
    listing: bool,
) -> None:
    """Time workloads or groups (NAMES; by default `main`; or `all`) beside the fastest peer.

    Inputs are kept in $PYVW_BENCH_DIR, by default pyvw-bench in the temporary folder.
    Fails if a program does, or if pyvw's loss is not vw's.
    """
    chosen = _choose(names or (("all",) if listing else ("main",)))
    if listing:
        for group, workloads in chosen.items():
            print(f"{group}: {' '.join(workload.name for workload in workloads)}")
    elif generate:
        for workloads in chosen.values():
            for workload in workloads:
                print(workload.data.path(size * workload.share, workload.compression))
    else:
        subprocess.run([*PYVW, "warmup"], check=True)
        passed = [_report(*group, size, repeats, reuse_peers) for group in chosen.items()]
        sys.exit(0 if all(passed) else 1)


def _choose(names: tuple[str, ...]) -> dict[str, list[Workload]]:
    chosen: dict[str, list[Workload]] = {}
    unknown = set(names)
    for group, workloads in all_groups().items():
        for workload in workloads:
            aliases = {"all", group, workload.name}
            unknown -= aliases
            if aliases.intersection(names) and workload.data.available:
                chosen.setdefault(group, []).append(workload)
    if unknown:
        raise click.UsageError(f"no workload or group is named {min(unknown)}; see --list")
    return chosen


def _report(group: str, workloads: list[Workload], size: float, repeats: int, reuse: bool) -> bool:
    print(f"\n## {group}\n")
    _print_row(*COLUMNS)
    _print_row(*["---"] * len(COLUMNS))
    ratios, passed = [], True
    for workload in workloads:
        data = workload.data.path(size * workload.share, workload.compression)
        reading = timing.time_reading(data)
        try:
            peers = timing.time_peers(workload, data, repeats, reuse)
            ours = timing.time_program("pyvw", PYVW, workload, data, repeats)
        except ProgramFailed as failure:
            print(f"{workload.name}: {failure}", file=sys.stderr)
            passed = False
            continue
        fastest = min(peers, key=lambda peer: peer.seconds)
        ratio = fastest.seconds / ours.seconds
        ratios += [ratio] * workload.headline
        agreed = _same_loss(workload, ours, peers[0])
        passed &= agreed
        _print_row(
            workload.name,
            f"`{workload.flags}`",
            f"{data.stat().st_size / 1e6:.1f}",
            *(f"{seconds:.3f}" for seconds in (reading, ours.seconds, fastest.seconds)),
            f"{ratio:.1f}x",
            *(f"{run.peak_bytes / 1e6:.0f}" for run in (ours, fastest)),
            fastest.program,
            f"{ours.loss or ''}"
            if agreed
            else f"**{ours.loss}, but the peer's is {peers[0].loss}**",
        )
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\nGeometric mean of {len(ratios)}: **{mean:.1f}x**; lowest: {min(ratios):.1f}x")
    return passed


def _same_loss(workload: Workload, ours: Timing, theirs: Timing) -> bool:
    if ours.loss is None or theirs.loss is None:
        return bool(workload.peer)  # only vw is bound to report a loss
    return abs(ours.loss - theirs.loss) <= workload.tolerance * max(1, abs(theirs.loss))


def _print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
