"""Arranges features in groups of eight different rows, keeping their order."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.lanes import LANES, lane_numbers, load_floats, load_integers
from pyvw_kernels.lang.vectors import (
    Vector,
    lane_bits,
    prefetch_to_write,
    select,
    shuffler,
    store,
    trailing_zeros,
)
from pyvw_kernels.records.batch import FOLLOWING, SHARED, Batch
from pyvw_kernels.records.features import Features
from pyvw_kernels.records.table import Block, Table

_back_1, _back_2, _back_3, _back_4 = (
    shuffler([(lane - distance) % LANES for lane in range(LANES)]) for distance in (1, 2, 3, 4)
)
_AHEAD = 512  # lanes; the block was last in another core's cache


@export
def group(table: Table, features: Features, block: Block) -> None:
    clear(block, features.first)
    append(table, features, block)


@inline
def clear(block: Block, first: int) -> None:
    block.first = first
    block.count = block.longest = block.fetched = block.fetch_limit = block.max_lines = 0


@inline
def append(table: Table, features: Features, block: Block) -> None:
    end = block.starts[block.count]
    for index in range(features.count):
        start, stop, line = features.starts[index], features.starts[index + 1], block.count + index
        block.outcomes[line].feature_count, first = stop - start, end
        block.starts[line + 1] = end = _group_range(table, features, start, stop, block, end)
        block.longest = max(block.longest, end - first)
    block.count += features.count


@export
def group_events(table: Table, batch: Batch, features: Features, block: Block) -> None:
    """As `group`. What lines share gets groups of its own, and the shared line itself none."""
    clear(block, features.first)
    block.count, head, end = features.count, 0, 0
    for index in range(features.count):
        example = batch.examples[features.first + index]
        if example.role != FOLLOWING:
            head, block.outcomes[index].feature_count = index, 0
        start, stop = features.starts[index], features.starts[index + 1]
        if example.kind != SHARED:
            block.outcomes[head].feature_count += stop - start
            for part in range(3):
                split = features.shared[2 * index + part] if part < 2 else stop
                end, start = _group_range(table, features, start, split, block, end), split
                if part < 2:
                    block.shared[2 * index + part] = end
        block.starts[index + 1] = end
        block.longest = max(block.longest, end - block.starts[index])
        block.max_lines = max(block.max_lines, index + 1 - head)


@inline
def _group_range(
    table: Table, features: Features, at: int, stop: int, block: Block, end: int
) -> int:
    while at < stop:
        rows = load_integers(features.hashes, at) & (table.row_count - 1)
        count = min(stop - at, LANES if table.is_frozen else _count_distinct_at_start(rows))
        is_real = lane_numbers() < count
        prefetch_to_write(block.rows, end + _AHEAD)
        prefetch_to_write(block.values, end + _AHEAD)
        store(block.rows, end, select(is_real, rows, table.row_count))
        store(block.values, end, select(is_real, load_floats(features.values, at), 0))
        at += count
        end += LANES
    return end


@inline
def _count_distinct_at_start(rows: Vector) -> int:
    one, two = rows == _back_1(rows, rows), rows == _back_2(rows, rows)
    three, four = rows == _back_3(rows, rows), rows == _back_4(rows, rows)
    if lane_bits(one | two | three | four) == 0:
        return LANES
    # A match that wrapped around the vector marks the earlier of its two lanes.
    later = 1 << LANES | lane_bits(four) & 0xF0
    later |= lane_bits(one) & 0xFE | lane_bits(one) << 7
    later |= lane_bits(two) & 0xFC | lane_bits(two) << 6
    later |= lane_bits(three) & 0xF8 | lane_bits(three) << 5
    return trailing_zeros(later)
