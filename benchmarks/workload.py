"""What a benchmark is. Each module of `benchmarks.groups` lists some, as `WORKLOADS`."""

import importlib
import pkgutil
from dataclasses import dataclass

from benchmarks import groups
from benchmarks.inputs import Dataset


@dataclass(frozen=True)
class Workload:
    """One command line, run in an empty folder.

    The input follows the flags as `-d FILE`, unless they place it themselves as `{data}`.
    """

    name: str
    data: Dataset
    flags: str
    prepare: str = ""  # flags of an untimed run before it, such as one that saves a model
    companion: Dataset | None = None  # a second input, which the flags name as `companion`
    share: float = 1  # of the run's size, for jobs that are slow for each byte
    compression: str = ""  # the input's suffix: .gz or .zst
    piped: bool = False
    peer: str = ""  # Python's arguments for a peer other than vw: "-m benchmarks.x {data}"
    tolerance: float = 1e-4  # between the two `average loss` lines, relative once over 1
    headline: bool = True  # counts in the group's geometric mean


def all_groups() -> dict[str, list[Workload]]:
    return {
        module.name: importlib.import_module(f"{groups.__name__}.{module.name}").WORKLOADS
        for module in pkgutil.iter_modules(groups.__path__)
    }
