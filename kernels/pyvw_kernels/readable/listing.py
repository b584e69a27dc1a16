"""Writes a model's records as the lines of --readable_model and --invert_hash."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import loader, prefetch
from pyvw_kernels.memory import F32, U32
from pyvw_kernels.parsing.characters import COLON, LF, SPACE
from pyvw_kernels.readable.finding import name_number
from pyvw_kernels.readable.text import add_byte, add_bytes, add_float, add_integer
from pyvw_kernels.records.readable import Listing, Names, Text

_OPEN, _CLOSE = b"[]"
_AHEAD = 8  # records between asking for a name's place, asking for the name, and using it
_load_index, _load_float = loader(U32, 1), loader(F32, 1)


@export
def write_lines(out: Text, listing: Listing, records: Text, names: Names, spelled: Text) -> None:
    """`[name[slot]:]index:weight[ state...]` for each record."""
    size, out.size = listing.index_size + 4 * listing.field_count, 0
    for start in range(0, records.size, size):
        index = _load_index(records.bytes, start)
        if names.count and start + 2 * _AHEAD * size < records.size:
            far = _number_at(listing, records, names, start + 2 * _AHEAD * size)
            near = _number_at(listing, records, names, start + _AHEAD * size)
            prefetch(names.starts, max(far, 0))
            prefetch(spelled.bytes, names.starts[max(near, 0)])
        number = _number_at(listing, records, names, start)
        if number >= 0:
            add_bytes(out, spelled.bytes, names.starts[number], names.starts[number + 1])
            slot = index & ((1 << listing.width_bits + listing.free_bits) - 1)
            if slot:
                add_byte(out, _OPEN)
                add_integer(out, slot)
                add_byte(out, _CLOSE)
        if number >= 0 or listing.marks_unnamed:
            add_byte(out, COLON)
        add_integer(out, index)
        for field in range(listing.field_count):
            add_byte(out, SPACE if field else COLON)
            add_float(out, _load_float(records.bytes, start + listing.index_size + 4 * field))
        add_byte(out, LF)


@export
def write_rows(out: Text, listing: Listing, records: Text, names: Names, spelled: Text) -> None:
    """`[name:]index number...` for each record."""
    size, out.size = listing.index_size + 4 * listing.field_count, 0
    for start in range(0, records.size, size):
        number = _number_at(listing, records, names, start)
        if number >= 0:
            add_bytes(out, spelled.bytes, names.starts[number], names.starts[number + 1])
            add_byte(out, COLON)
        add_integer(out, _load_index(records.bytes, start))
        for at in range(start + listing.index_size, start + size, 4):
            add_byte(out, SPACE)
            add_float(out, _load_float(records.bytes, at) + listing.offset)
        add_byte(out, SPACE)
        add_byte(out, LF)


@inline
def _number_at(listing: Listing, records: Text, names: Names, start: int) -> int:
    row = _load_index(records.bytes, start) >> listing.width_bits
    return name_number(names, row & -1 << listing.free_bits)
