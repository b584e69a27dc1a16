"""Looks a row up among the collected names."""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.vectors import count_ones
from pyvw_kernels.records.readable import Names


@inline
def is_named(names: Names, row: int) -> bool:
    return (names.is_named[row >> 6] >> (row & 63)) & 1 != 0


@inline
def rank(names: Names, row: int) -> int:
    earlier = names.is_named[row >> 6] & ~(-1 << (row & 63))
    return names.first_ranks[row >> 6] + count_ones(earlier)


@inline
def name_number(names: Names, row: int) -> int:
    """Which of the names is the row's, or -1."""
    if 0 <= row < names.row_count and is_named(names, row):
        return names.by_rank[rank(names, row)]
    return -1
