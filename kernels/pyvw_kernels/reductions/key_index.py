"""Finds a key's number, by open addressing."""

from pyvw_kernels.lang.core import export, inline, routine
from pyvw_kernels.lang.vectors import shift_down
from pyvw_kernels.records.keys import KeyIndex

_GOLDEN_RATIO = 0x9E3779B97F4A7C15 - (1 << 64)


@inline
def _bucket_of(index: KeyIndex, key: int) -> int:
    bucket = shift_down(key * _GOLDEN_RATIO, 32) & (index.bucket_count - 1)
    while index.buckets[bucket] and index.keys[index.buckets[bucket] - 1] != key:
        bucket = (bucket + 1) & (index.bucket_count - 1)
    return bucket


@inline
def find(index: KeyIndex, key: int) -> int:
    """-1 if it is not there."""
    return index.buckets[_bucket_of(index, key)] - 1


@routine
def add(index: KeyIndex, key: int) -> int:
    """For a key that is not there yet."""
    index.keys[index.count] = key
    index.count += 1
    index.buckets[_bucket_of(index, key)] = index.count
    if 2 * index.count > index.bucket_count:
        index.bucket_count *= 2
        rebuild(index)
    return index.count - 1


@export
def rebuild(index: KeyIndex) -> None:
    for bucket in range(index.bucket_count):
        index.buckets[bucket] = 0
    for number in range(index.count):
        index.buckets[_bucket_of(index, index.keys[number])] = number + 1
