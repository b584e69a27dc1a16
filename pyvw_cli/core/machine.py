"""What this machine offers a run."""

import functools
import os
import re

from pyvw_cli.core.errors import UsageError

_PROCESS = "/proc/self"


def setting(name: str, default: int) -> int:
    """A positive whole number from the environment."""
    text = os.environ.get(name)
    if text and not (text.isdecimal() and int(text) > 0):
        raise UsageError(f"{name} must be a positive whole number, not '{text}'")
    return int(text) if text else default


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return setting("PYVW_THREADS", min([usable or 1, *_cpu_limits()]))


def memory_size() -> int:
    """Bytes of physical memory, or the container's limit where that is lower."""
    return min([os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"), *_memory_limits()])


@functools.cache
def _cpu_limits() -> list[int]:
    limits = []
    for folder, is_v2 in _cgroups("cpu"):
        words = _read(f"{folder}/cpu.max" if is_v2 else f"{folder}/cpu.cfs_quota_us").split()
        if words and words[0].isdecimal():  # no limit is `max` or -1
            period = words[1] if is_v2 else _read(f"{folder}/cpu.cfs_period_us")
            limits.append(-(-int(words[0]) // int(period)))
    return limits


@functools.cache
def _memory_limits() -> list[int]:
    limits = (
        _read(f"{folder}/memory.max" if is_v2 else f"{folder}/memory.limit_in_bytes").strip()
        for folder, is_v2 in _cgroups("memory")
    )
    return [int(limit) for limit in limits if limit.isdecimal()]


def _cgroups(controller: str) -> list[tuple[str, bool]]:
    """The folders of this process's cgroup and of those above it, and whether each is of v2."""
    rows = (line.split(":", 2) for line in _read(f"{_PROCESS}/cgroup").splitlines())
    paths = {name: row[2] for row in rows if len(row) == 3 for name in row[1].split(",")}
    is_v2 = controller not in paths  # whose line names no controller
    path, folders = paths.get("" if is_v2 else controller, ""), []
    for line in _mounts():
        fields = line.split(" ")
        kind, options = fields[-3], fields[-1].split(",")
        if kind == "cgroup2" if is_v2 else kind == "cgroup" and controller in options:
            root, folder = (_unescaped(field).rstrip("/") for field in fields[3:5])
            folders.append(folder)
            # A container may see only its own part of the tree.
            if path.startswith(f"{root}/") and "/.." not in path:
                for name in filter(None, path[len(root) :].split("/")):
                    folders.append(f"{folders[-1]}/{name}")
    return [(folder, is_v2) for folder in folders]


@functools.cache
def _mounts() -> list[str]:
    return [line for line in _read(f"{_PROCESS}/mountinfo").split("\n") if " - cgroup" in line]


def _unescaped(field: str) -> str:
    if "\\" not in field:  # compiling a pattern would take longer than all the rest
        return field
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), field)


def _read(path: str) -> str:
    """Empty where the system has no such file."""
    try:
        with open(path, "rb", buffering=0) as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
