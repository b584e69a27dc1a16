"""Merges tables where they lie, when they are in one process and mostly in use.

The result is that of `sparse`, bit for bit, with no list to make, hold or load.
"""

import ctypes
from concurrent.futures import ThreadPoolExecutor

from pyvw_cli.core import messages
from pyvw_cli.core.machine import memory_size
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_kernels.records.batch import LANES

_mark_changes, _absorb = Kernel("weights.merging.mark_changes"), Kernel("weights.merging.absorb")

_SLOT_BYTES = 16
_STRETCH_SLOTS = 1 << 14  # so that every step after the first finds them in the cache
_SMALL_TABLE_SLOTS = 1 << 20


def suits(model: Model, shard_sizes: list[int]) -> bool:
    table = model.table
    slots = table.row_count * table.width
    # NBSVM keeps a count in the last float, and a directory orders each table's rows differently.
    has_layout = not slots % LANES and not (model.optimizer.counts_first or table.directory)
    is_full = slots <= max(_SMALL_TABLE_SLOTS, min(shard_sizes))
    fits = (len(shard_sizes) + 1) * slots * _SLOT_BYTES < memory_size() // 2
    return model.is_training and has_layout and is_full and fits and len(shard_sizes) > 1


def merge(start: Model, learners: list[Model], shares: list[float]) -> None:
    """Put in every table the mean of the learners' changes to `start`."""
    count = start.table.row_count * start.table.width
    for model in (start, *learners):
        model.weights.expect_rows(start.table.row_count)
    old, *new = (model.table.weights for model in (start, *learners))

    def merge_stretch(first: int) -> None:
        stop = min(first + _STRETCH_SLOTS, count)
        for slots, share in zip(new, shares, strict=True):
            _mark_changes(old, slots, first, stop, float(share))
        distance = 1
        while distance < len(new):  # the same tree as `pool.Tree` builds
            for left in range(0, len(new) - distance, 2 * distance):
                _absorb(new[left], new[left + distance], first, stop, 2 * distance >= len(new))
            distance *= 2
        offset, size = first * _SLOT_BYTES, (stop - first) * _SLOT_BYTES
        for slots in (old, *new[1:]):
            ctypes.memmove(slots.address + offset, new[0].address + offset, size)

    with ThreadPoolExecutor(len(learners), initializer=messages.inheritor()) as threads:
        list(threads.map(merge_stretch, range(0, count, _STRETCH_SLOTS)))
