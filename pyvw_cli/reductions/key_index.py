"""Sizes and fills the hash map of a record that has an `index` and its `entries`."""

from typing import Any

from pyvw_cli.core.native.loader import Kernel
from pyvw_kernels.memory import I64, Span

_rebuild = Kernel("reductions.key_index.rebuild")


def reserve_entries(owner: Any, extra: int) -> None:
    """Make room for this many new keys."""
    index = owner.index
    index.bucket_count = index.bucket_count or 2
    if index.count + extra < len(index.keys):
        return
    size = 1 << (index.count + extra).bit_length()
    for record, name, length in (
        (owner, "entries", size),
        (index, "keys", size),
        (index, "buckets", 2 * size),
    ):
        old = getattr(record, name)
        used = old.first(index.bucket_count if name == "buckets" else index.count)
        new: Span[Any] = Span(old.element, length)
        new.bytes[: len(used)] = used
        setattr(record, name, new)


def load_entries(owner: Any, keys: list[int], entries: bytes) -> None:
    """Fill an empty map."""
    reserve_entries(owner, len(keys))
    index = owner.index
    index.count, index.bucket_count = len(keys), 2 << len(keys).bit_length()
    index.keys.first(len(keys))[:] = Span.of(I64, keys).bytes
    owner.entries.first(len(keys))[:] = entries
    _rebuild(index)


def numbered_keys(owner: Any) -> list[tuple[int, int]]:
    """Each key with its number, in the keys' order."""
    index = owner.index
    return sorted((index.keys[number], number) for number in range(index.count))
