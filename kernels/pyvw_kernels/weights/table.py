"""Finds features' rows in the weight table, and moves weights in and out of it."""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import LANES, gather_integers, load_integers, places
from pyvw_kernels.lang.vectors import (
    lane_bits,
    loader,
    prefetch,
    select,
    splatter,
    store,
    trailing_zeros,
)
from pyvw_kernels.memory import F32, I64, U32
from pyvw_kernels.records.table import Block, Table, Transfer, WeightStatistics
from pyvw_kernels.weights.repeats import find_lasts

_load_float, _load_bits, _load_long = loader(F32, 1), loader(U32, 1), loader(I64, 1)
_as_word = splatter(U32, 1)
_LANES_AHEAD, _ROWS_AHEAD = 192, 512
_NOT_FINITE = 0x7F800000


@export
def touch(table: Table, block: Block) -> None:
    """Note the pages that the block is about to use."""
    for at in range(block.starts[block.count]):
        _touch(table, block.rows[at])


@inline
def _touch(table: Table, row: int) -> None:
    if not table.touched[row >> table.page_bits]:
        table.touched[row >> table.page_bits] = 1
        table.pages_touched += 1


@inline
def touch_cell(cells: Table, cell: int) -> None:
    """Note a page that a made-up feature uses, and the next: a layer below may step on to it."""
    page = cell >> cells.page_bits
    cells.touched[page] = cells.touched[min(page + 1, len(cells.touched) - 1)] = 1


@export
def look_up(table: Table, block: Block) -> int:
    """Replace the block's rows by their places. Returns how many lanes are left for `add_rows`.

    `block.lasts` takes that count, and then those lanes.
    """
    rows, directory, missing = block.rows, table.directory, 0
    for at in range(0, block.starts[block.count], LANES):
        for upcoming in places(rows, at + _LANES_AHEAD, 1, 0):
            prefetch(directory, upcoming)
        own, found = load_integers(rows, at), gather_integers(directory, places(rows, at, 1, 0))
        unknown = 0 if table.is_frozen else lane_bits(found == 0)
        store(rows, at, select(found == 0, own, found) if unknown else found)
        while unknown:
            missing += 1
            block.lasts[missing] = at + trailing_zeros(unknown)
            unknown &= unknown - 1
    block.lasts[0] = missing
    return missing


@export
def add_rows(table: Table, block: Block) -> None:
    """One thread at a time may call this, while others look rows up."""
    for at in range(1, block.lasts[0] + 1):
        block.rows[block.lasts[at]] = place_of(table, block.rows[block.lasts[at]])


@export
def find_repeats(block: Block) -> None:
    for index in range(block.count):
        find_lasts(block, block.starts[index], block.starts[index + 1])


@inline
def _add_row(table: Table, row: int) -> int:
    table.rows_used += 1  # place 0 stays empty, for the rows that have none
    table.directory[row] = table.rows_used
    return table.rows_used


@export
def write_records(table: Table, first_row: int, stop_row: int, transfer: Transfer) -> int:
    """List the slots of these rows that hold anything, in vw's order. Returns the bytes written."""
    directory, end, first = table.directory, 0, first_row
    while first < stop_row:
        if not table.touched[first >> table.page_bits]:
            first = ((first >> table.page_bits) + 1) << table.page_bits
            continue
        used = (1 << min(stop_row - first, LANES)) - 1
        if len(directory):
            used &= _used_rows(table, first)
            _prefetch_used_rows(table, min(first + _ROWS_AHEAD, table.row_count))
        while used:
            end = _write_row(table, first + trailing_zeros(used), transfer, end)
            used &= used - 1
        first += LANES
    return end


@export
def count_impossible(transfer: Transfer, size: int) -> int:
    """Counts the weights that are not finite, in this many bytes of records."""
    count = 0
    for at in range(transfer.index_size, size, transfer.index_size + 4 * len(transfer.fields)):
        count += _load_bits(transfer.records, at) & _NOT_FINITE == _NOT_FINITE
    return count


@inline
def _used_rows(table: Table, first: int) -> int:
    """A bit for each of eight rows."""
    return lane_bits(load_integers(table.directory, first) != 0)


@inline
def _prefetch_used_rows(table: Table, first: int) -> None:
    used = _used_rows(table, first)
    while used:
        start = table.directory[first + trailing_zeros(used)] * table.row_size
        for line in range(0, min(table.row_size, 64), 16):
            prefetch(table.weights, start + line)
        used &= used - 1


@inline
def _write_row(table: Table, row: int, transfer: Transfer, end: int) -> int:
    fields, records, start = transfer.fields, transfer.records, start_of(table, row)
    for slot in range(table.width):
        store(records, end, row << table.width_bits | slot)
        any_bits = 0
        for field in range(len(fields)):
            source = start + slot * table.slot_step + fields[field] * table.field_step
            bits = _load_bits(table.weights, source)
            store(records, end + transfer.index_size + 4 * field, _as_word(bits))
            any_bits |= bits
        end += (transfer.index_size + 4 * len(fields)) * (any_bits & 0x7FFFFFFF != 0)
    return end


@export
def read_records(table: Table, transfer: Transfer, count: int) -> int:
    """Put records in the table. Returns the number read, which is short if one is impossible."""
    weights, fields, records = table.weights, transfer.fields, transfer.records
    record_size = transfer.index_size + 4 * len(fields)
    for record in range(count):
        start = record * record_size
        index = (
            _load_bits(records, start) if transfer.index_size == 4 else _load_long(records, start)
        )
        row, slot = index >> table.width_bits, index & ((1 << table.width_bits) - 1)
        start += transfer.index_size
        if (
            not 0 <= row < table.row_count
            or _load_bits(records, start) & _NOT_FINITE == _NOT_FINITE
        ):
            return record
        if slot < table.width:
            target = place_of(table, row) * table.row_size + slot * table.slot_step
            for field in range(len(fields)):
                if fields[field] < table.slot_size:
                    value = _load_float(records, start + 4 * field)
                    weights[target + fields[field] * table.field_step] = value
    return count


@inline
def start_of(table: Table, row: int) -> int:
    """Where to read the row's floats. One that was never used is all zeros."""
    return (table.directory[row] if len(table.directory) else row) * table.row_size


@inline
def place_of(table: Table, row: int) -> int:
    """Where to write the row, counted in rows."""
    _touch(table, row)
    if len(table.directory):
        return table.directory[row] or _add_row(table, row)
    return row


@export
def fill(table: Table, field: int, value: float) -> None:
    """Set one float of every slot."""
    for row in range(table.row_count):
        start = place_of(table, row) * table.row_size + field * table.field_step
        for slot in range(table.width):
            table.weights[start + slot * table.slot_step] = value


@export
def shrink(table: Table, gravity: float, contraction: float) -> None:
    """Apply the penalties that the learner has been putting off."""
    weights, amount, scale = table.weights, f32(gravity), f32(contraction)
    is_packed = len(table.directory) > 0
    row_count = table.rows_used + 1 if is_packed else table.row_count
    for first in range(0, row_count, 1 << table.page_bits):
        if is_packed or table.touched[first >> table.page_bits]:
            for place in range(first, min(first + (1 << table.page_bits), row_count)):
                for at in _weights_from(table, place * table.row_size):
                    if weights[at] != 0:
                        rest = max(abs(weights[at]) - amount, f32(0))
                        weights[at] = (rest if weights[at] > 0 else -rest) * scale


@inline
def _weights_from(table: Table, start: int) -> range:
    return range(start, start + table.width * table.slot_step, table.slot_step)


@export
def count_weights(
    table: Table, sample_size: int, gravity: float, counted: WeightStatistics
) -> None:
    """Count over this many rows, spread across the table."""
    counted.used_rows = counted.live_weights = 0
    stride = (table.row_count // sample_size) | 1
    for count in range(sample_size):
        row = (count * stride) & (table.row_count - 1)
        if table.touched[row >> table.page_bits]:
            is_used = False
            for at in _weights_from(table, start_of(table, row)):
                is_used |= table.weights[at] != 0
                counted.live_weights += abs(table.weights[at]) > gravity
            counted.used_rows += is_used
