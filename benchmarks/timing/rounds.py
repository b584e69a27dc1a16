"""What a timing is, and how many runs it is the best of."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

MAX_ROUNDS = 10
_ENOUGH_SECONDS = 3


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int = 0  # of a process
    log: str = ""  # its standard error

    def loss(self, name: str = "loss") -> float | None:
        found = re.search(rf"^average {name} = (-?\d\S*)", self.log, re.MULTILINE)
        return float(found[1]) if found else None


def best(jobs: Sequence[Callable[[], Timing]], repeats: int | None, warms_up: bool) -> list[Timing]:
    """Each job's fastest run. They take turns, so that a slow spell of the machine hits them all.

    Without `repeats`, short jobs get more rounds, since their times are noisier. An uncounted
    round that warms up fills the page cache, and compiles any missing kernels.
    """
    if warms_up:
        best(jobs, 1, warms_up=False)
    rounds = []
    while len(rounds) < (repeats or MAX_ROUNDS):
        rounds.append([job() for job in jobs])
        shortest = min(run.seconds for run in rounds[-1])
        if not repeats and (len(rounds) + 1) * shortest > _ENOUGH_SECONDS:
            break
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]
