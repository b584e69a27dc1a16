"""The compiled kernels inside an installed wheel: `LEVEL/UNIT.so` or `.o`.

They came with the sources and need nothing of Numba, so they have no key and no checksum.
"""

import functools
import os

import pyvw_kernels
from pyvw_cli.core.native import levels
from pyvw_cli.core.native.opening import open_file
from pyvw_kernels.memory import CHECKED

FOLDER = os.path.join(os.path.dirname(pyvw_kernels.__file__), "compiled")
PROBE = "probe"


def find(unit: str) -> list[str]:
    """The unit's files that this CPU can run, the fastest first."""
    return [path for level in _levels() for path in _files(level, unit)]


@functools.cache
def _levels() -> list[str]:
    if CHECKED or not os.path.isdir(FOLDER):
        return []
    machine = os.uname().machine
    usable = levels.LEVELS.get(machine, [])
    if machine == "x86_64":
        try:
            usable = levels.x86_levels(open_file(_files(PROBE)[0]))
        except (OSError, IndexError):
            return []
    if chosen := os.environ.get("PYVW_CPU"):
        usable = usable[: usable.index(chosen) + 1] if chosen in usable else []
    return usable[::-1]


def _files(*names: str) -> list[str]:
    paths = (os.path.join(FOLDER, *names) + suffix for suffix in (".so", ".o"))
    return list(filter(os.path.isfile, paths))
