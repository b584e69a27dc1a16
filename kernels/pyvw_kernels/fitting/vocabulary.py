"""From keys to numbered, weighed features."""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.vectors import prefetch
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.fitting import UNKNOWN, CsrRows, KeyTable

_AHEAD = 16


@inline
def _slot_of(slots: Span[U32], keys: Span[U32], at: int) -> int:
    """Where the key is, or would go."""
    mask, key = len(slots) - 2, keys[at]
    prefetch(slots, 2 * keys[min(at + _AHEAD, len(keys) - 1)] & mask)
    slot = 2 * key & mask
    while slots[slot] != key and slots[slot + 1]:
        slot = slot + 2 & mask
    return slot


@export
def count(table: KeyTable, keys: Span[U32]) -> None:
    """Count the keys. New ones are added while there is room."""
    slots = table.slots
    for at in range(len(keys)):
        slot = _slot_of(slots, keys, at)
        if not slots[slot + 1]:
            if table.count == len(table.keys):
                continue
            table.keys[table.count] = keys[at]
            table.count += 1
            slots[slot], slots[slot + 1] = keys[at], table.count
        table.counts[slots[slot + 1] - 1] += 1


@export
def look_up(table: KeyTable, keys: Span[U32], ids: Span[U32]) -> None:
    """The two spans may be one."""
    for at in range(len(keys)):
        ids[at] = table.slots[_slot_of(table.slots, keys, at) + 1] - 1


@export
def merge_repeats(rows: CsrRows, places: Span[U32]) -> None:
    """Leave each key once in its row, with its count as its value.

    `places` is zeroed scratch: a power of two, and at least twice as long as any row.
    """
    keys, size, start = rows.ids, 0, 0
    for row in range(len(rows.starts) - 1):
        end, first, mask = rows.starts[row + 1], size, 1023
        while mask < 4 * (end - start):
            mask = 2 * mask + 1
        mask &= len(places) - 1
        for at in range(start, end):
            key = keys[at]
            slot = key & mask
            while places[slot] > first and keys[places[slot] - 1] != key:
                slot = slot + 1 & mask
            if places[slot] > first:
                rows.values[places[slot] - 1] += 1
            else:
                keys[size], rows.values[size], places[slot] = key, 1, size + 1
                size += 1
        rows.starts[row + 1], start = size, end


@export
def weigh(rows: CsrRows, idf: Span[F32], rarest: float) -> None:
    """Turn counts into sublinear TF-IDF, or with no `idf` into presence, at unit length.

    Unknown features count toward the length, so a vocabulary may grow or shrink and leave the
    others' values as they were.
    """
    for row in range(len(rows.starts) - 1):
        start, end, squares = rows.starts[row], rows.starts[row + 1], f32(0)
        for at in range(start, end):
            value = f32(1)
            if len(idf):
                value = idf[rows.ids[at]] if rows.ids[at] < len(idf) else f32(rarest)
                if rows.values[at] > 1:
                    value *= f32(1 + math.log(rows.values[at]))
            rows.values[at] = value
            squares += value * value
        scale = f32(1) / math.sqrt(squares)
        for at in range(start, end):
            rows.values[at] *= scale


@export
def drop_unknown(rows: CsrRows) -> None:
    size, start = 0, 0
    for row in range(len(rows.starts) - 1):
        end = rows.starts[row + 1]
        for at in range(start, end):
            known = rows.ids[at]
            rows.ids[size], rows.values[size] = known, rows.values[at]
            size += known != UNKNOWN
        rows.starts[row + 1], start = size, end
