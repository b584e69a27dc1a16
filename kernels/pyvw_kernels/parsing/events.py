"""Finds an event's lines in a batch."""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.records.batch import FOLLOWING, SHARED, Batch


@inline
def lines_of(batch: Batch, head: int) -> range:
    stop = head + 1
    while stop < batch.count and batch.examples[stop].role == FOLLOWING:
        stop += 1
    return range(head, stop)


@inline
def actions_of(batch: Batch, head: int) -> range:
    """All but a shared line."""
    return range(head + (batch.examples[head].kind == SHARED), lines_of(batch, head).stop)
