"""The usual benchmark: one command line, run by pyvw and by each of its peers."""

import contextlib
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.benchmark import BenchmarkSettings
from benchmarks.inputs.dataset import Dataset, scratch
from benchmarks.programs import PYVW, VW_BUILDS, Program
from benchmarks.report import Row, megabytes, ratio, seconds
from benchmarks.timing.process import ProgramFailed, time_process
from benchmarks.timing.rounds import Timing, best


@dataclass(frozen=True)
class Workload:
    """Runs in an empty folder. The input follows as `-d FILE`, unless the flags name an input."""

    name: str
    data: Dataset  # `{data}` in the flags
    flags: str
    prepare: str = ""  # flags of an untimed run before it, such as one that saves a model
    companion: Dataset | None = None  # a second input, of a fixed size: `{companion}`
    share: float = 1  # of the run's size, for jobs that are slow for each byte
    compression: str = ""  # the input's suffix: .gz or .zst
    piped: bool = False
    peer: Program | None = None  # in place of vw's builds
    peer_flags: str = "{data}"  # that peer's
    tolerance: float = 1e-4  # between the two `average loss` lines, relative once over 1
    headline: bool = True  # counts in the group's geometric means

    def path(self, settings: BenchmarkSettings) -> Path:
        return self.data.path(settings.size * self.share, settings.seed, self.compression)

    def measure(self, settings: BenchmarkSettings) -> Iterator[Row]:
        ours, baseline = self._time_pyvw(settings)
        row: Row = {
            "Workload": self.name,
            "Flags": f"`{self.flags}`",
            "MB": megabytes(self.path(settings).stat().st_size),
            "pyvw, s": seconds(ours.seconds),
        }
        peers = {
            peer.name: time_in_turns([(self, peer)], settings, warms_up=False)[0]
            for peer in ([self.peer] if self.peer else VW_BUILDS)
            if peer.name in settings.peers
        }
        fastest = min(peers, key=lambda name: peers[name].seconds, default=None)
        peer = peers[fastest] if fastest else None
        if settings.peers:
            row["Peer, s"] = peer and seconds(peer.seconds)
            row["Ratio"] = peer and ratio(peer.seconds, ours.seconds, self.headline)
        row["pyvw, MB"] = megabytes(ours.peak_bytes)
        if settings.peers:
            row |= {"Peer, MB": peer and megabytes(peer.peak_bytes), "Peer": fastest}
        if settings.baseline:
            row["Baseline, s"] = baseline and seconds(baseline.seconds)
            row["Over baseline"] = baseline and ratio(baseline.seconds, ours.seconds, self.headline)
            row["Baseline, MB"] = baseline and megabytes(baseline.peak_bytes)
        yield row
        if reference := next(iter(peers.values()), baseline):
            self._check_loss(ours.loss(), reference.loss(), next(iter(peers), "the baseline"))

    def _time_pyvw(self, settings: BenchmarkSettings) -> tuple[Timing, Timing | None]:
        if settings.baseline:
            try:
                baseline, ours = time_in_turns([(self, settings.baseline), (self, PYVW)], settings)
                return ours, baseline
            except ProgramFailed as failure:
                if failure.program == PYVW:
                    raise
                print(f"{self.name}: {failure}", file=sys.stderr)  # it may predate the feature
        return time_in_turns([(self, PYVW)], settings)[0], None

    def _check_loss(self, ours: float | None, theirs: float | None, reference: str) -> None:
        if ours is None or theirs is None:
            agrees = bool(self.peer)  # only vw is bound to report a loss
        else:
            agrees = abs(ours - theirs) <= self.tolerance * max(1, abs(theirs))
        if not agrees:
            raise ProgramFailed(PYVW, f"its loss is {ours}, but {reference}'s is {theirs}")

    def job(
        self, program: Program, settings: BenchmarkSettings, folder: Path
    ) -> Callable[[], Timing]:
        """Sets the folder up, and returns the timed run."""
        data = self.path(settings)
        (folder / data.name).symlink_to(data)  # so that a cache lands in here
        names = {"data": data.name}
        if self.companion:
            names["companion"] = str(self.companion.path(0, settings.seed))
        if self.prepare:
            time_process(program, _words(self.prepare, names), folder)
        feeder = ["cat", str(data)] if self.piped else []
        if self.compression == ".zst" and program in VW_BUILDS:
            feeder = ["zstd", "-dc", str(data)]  # vw cannot read it
        if feeder:
            names["data"] = "/dev/stdin"
        flags = self.peer_flags if program == self.peer else self.flags
        return partial(time_process, program, _words(flags, names), folder, feeder)


def time_in_turns(
    runs: Sequence[tuple[Workload, Program]], settings: BenchmarkSettings, warms_up: bool = True
) -> list[Timing]:
    with contextlib.ExitStack() as stack:
        jobs = [
            work.job(program, settings, stack.enter_context(scratch())) for work, program in runs
        ]
        return best(jobs, settings.repeats, warms_up)


def _words(flags: str, names: dict[str, str]) -> list[str]:
    words = shlex.split(flags if "{" in flags else f"{flags} -d {{data}}")
    return [word.format_map(names) for word in words]
