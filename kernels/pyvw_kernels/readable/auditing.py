"""Writes the lines of --audit."""

from pyvw_kernels.features.sorting import sort
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import as_integers, floats, soft_threshold
from pyvw_kernels.lang.vectors import lane
from pyvw_kernels.parsing.characters import COLON, LF, TAB
from pyvw_kernels.readable.naming import add_name
from pyvw_kernels.readable.text import add_byte, add_bytes, add_float, add_integer
from pyvw_kernels.records.audit import Audit
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.detail import Detail
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.readable import Text
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.table import Table
from pyvw_kernels.weights.table import start_of

_AT = ord("@")


@export
def spell_all(
    out: Text, audit: Audit, config: FeatureConfig, batch: Batch, features: Features, detail: Detail
) -> None:
    """Make the traced features the audit's terms, with their names in `out`."""
    out.size = 0
    for feature in range(features.starts[features.count]):
        term = audit.terms[feature]
        term.index = features.hashes[feature] << audit.table.width_bits
        term.value, term.name_start = features.values[feature], out.size
        add_name(out, config, batch, detail, feature)
        term.name_end = out.size


@export
def count_lanes(ec: Instance) -> int:
    return ec.block.starts[ec.line + 1] - ec.block.starts[ec.line]


@export
def list_cells(audit: Audit, ec: Instance) -> int:
    """Make a made-up example's features the terms, without names. Returns their number."""
    table, count = audit.table, 0
    for at in range(ec.block.starts[ec.line], ec.block.starts[ec.line + 1]):
        if ec.block.rows[at] < ec.table.row_count:  # the rest is padding
            row, slot = divmod(ec.block.rows[at] * ec.table.width, table.width)
            term, count = audit.terms[count], count + 1
            term.index = ((row << table.width_bits | slot) - ec.origin) & _index_mask(table)
            term.value = ec.block.values[at]
    return count


@export
def write_terms(out: Text, audit: Audit, names: Text, start: int, stop: int, offset: int) -> None:
    """Each as `name:index:value:weight[@gradients]`, the largest share of the score first."""
    table, count, entries, out.size = audit.table, stop - start, audit.entries, 0
    for at in range(count):
        term, entry = audit.terms[start + at], entries[at]
        entry.hash, entry.origin = (term.index + offset) & _index_mask(table), start + at
        share = abs(table.weights[_start_of(table, entry.hash)] * term.value)
        entry.key = -lane(as_integers(floats(share)), 0)
    first = sort(entries, count, audit.keys)
    for at in range(first, first + count):
        index, term = entries[at].hash, audit.terms[entries[at].origin]
        place = _start_of(table, index)
        weight = lane(soft_threshold(floats(table.weights[place]), f32(audit.shared.gravity)), 0)
        add_byte(out, TAB)
        add_bytes(out, names.bytes, term.name_start, term.name_end)
        add_byte(out, COLON)
        add_integer(out, index)
        for number in (term.value, weight * f32(audit.shared.contraction)):
            add_byte(out, COLON)
            add_float(out, number)
        if audit.gradients_field:
            add_byte(out, _AT)
            add_float(out, table.weights[place + audit.gradients_field * table.field_step])
    add_byte(out, LF)


@inline
def _index_mask(table: Table) -> int:
    return (table.row_count << table.width_bits) - 1


@inline
def _start_of(table: Table, index: int) -> int:
    slot = index & ((1 << table.width_bits) - 1)
    return start_of(table, index >> table.width_bits) + slot * table.slot_step
