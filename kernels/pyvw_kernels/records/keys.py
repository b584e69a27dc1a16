"""A hash map, for the layers whose state grows with the data."""

from pyvw_kernels.memory import I64, U32, Record, Span


class KeyIndex(Record):
    """Numbers keys in the order that they come. Its owner keeps an entry for each number."""

    count: I64
    keys: Span[I64]
    bucket_count: I64  # in use: a power of two, and at least twice `count`
    buckets: Span[U32]  # each a number plus 1, or 0
