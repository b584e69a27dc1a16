"""What a benchmark is: a name, and a way from the run's settings to rows of a table."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from benchmarks.programs import Program
from benchmarks.report import Row


@dataclass(frozen=True)
class BenchmarkSettings:
    size: float  # megabytes of a generated input
    seed: int = 0
    repeats: int | None = None
    peers: tuple[str, ...] = ()
    baseline: Program | None = None


class Benchmark(Protocol):
    @property
    def name(self) -> str: ...

    def measure(self, settings: BenchmarkSettings) -> Iterable[Row]: ...


@dataclass(frozen=True)
class Experiment:
    """A benchmark that is more than a `Workload`'s one command line."""

    name: str
    measure: Callable[[BenchmarkSettings], Iterable[Row]]
