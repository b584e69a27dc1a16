"""Text that kernels write, in a buffer that grows until it fits."""

from typing import Any

from pyvw_cli.core.native.loader import Kernel
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.readable import Text


def written(write: Kernel, out: Text, *arguments: Any) -> memoryview:
    """All that the kernel writes to `out`, which it takes first. It lasts until the next call."""
    while True:
        write(out, *arguments)
        if out.size + SLACK <= len(out.bytes):
            return out.bytes.first(out.size)
        out.reserve(bytes=2 * out.size + SLACK)


def grow(record: Any, name: str, length: int, used: int) -> None:
    """Make a record's span at least this long, keeping its first `used` elements."""
    old = getattr(record, name)
    if len(old) < length:
        record.reserve(**{name: 2 * length})
        content = old.first(used)
        getattr(record, name).bytes[: len(content)] = content
