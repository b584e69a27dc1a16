"""Finds the features of an example that share a row."""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.vectors import leading_zeros
from pyvw_kernels.records.table import MIN_BUCKETS, Block

_GOLDEN = 0x9E3779B1


@inline
def find_lasts(block: Block, start: int, stop: int) -> None:
    """Set `block.lasts` for these lanes.

    Lanes that share a bucket are chained, latest first. A chain always reaches the lane's own row
    before it reaches what an earlier example left, so buckets need no clearing.
    """
    rows, buckets, lasts = block.rows, block.buckets, block.lasts
    shift = leading_zeros(max(2 * (stop - start), MIN_BUCKETS - 1)) - 32
    for at in range(start, stop):
        bucket = (rows[at] * _GOLDEN & 0xFFFFFFFF) >> shift
        lasts[at], buckets[bucket] = buckets[bucket], at
    for at in range(start, stop):
        last = buckets[(rows[at] * _GOLDEN & 0xFFFFFFFF) >> shift]
        while rows[last] != rows[at]:
            last = lasts[last]
        lasts[at] = last - start
