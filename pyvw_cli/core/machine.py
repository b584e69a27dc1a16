"""What this machine offers a run."""

import contextlib
import os

from pyvw_cli.core.errors import UsageError


def setting(name: str, default: int) -> int:
    """A positive whole number from the environment."""
    text = os.environ.get(name)
    if text and not (text.isdecimal() and int(text) > 0):
        raise UsageError(f"{name} must be a positive whole number, not '{text}'")
    return int(text) if text else default


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return setting("PYVW_THREADS", usable or 1)


def memory_size() -> int:
    """Bytes of physical memory, or the container's limit where that is lower."""
    size = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    with contextlib.suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max", "rb") as limit:
        size = min(size, int(limit.read()))
    return size
