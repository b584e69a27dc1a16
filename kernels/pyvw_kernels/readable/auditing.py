"""Writes the lines of --audit."""

from pyvw_kernels.features.sorting import sort
from pyvw_kernels.labels.evaluation import clipped_score
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.lanes import as_integers, floats, soft_threshold
from pyvw_kernels.lang.vectors import lane
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, LF, TAB
from pyvw_kernels.readable.digits import put_fixed
from pyvw_kernels.readable.naming import add_name
from pyvw_kernels.readable.text import add_byte, add_float, add_integer
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.detail import Detail
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.readable import Audit, Text
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.weights.table import start_of

_AT = ord("@")


@export
def write_features(
    out: Text,
    audit: Audit,
    table: Table,
    slot: int,
    config: FeatureConfig,
    batch: Batch,
    features: Features,
    detail: Detail,
) -> None:
    """One example's `name:index:value:weight[@gradients]`, the largest share of its score first."""
    count, entries, out.size = features.starts[1], audit.entries, 0
    for feature in range(count):
        row = features.hashes[feature] & (table.row_count - 1)
        share = abs(table.weights[_start_of(table, row, slot)] * features.values[feature])
        entry = entries[feature]
        entry.key, entry.hash, entry.origin = -lane(as_integers(floats(share)), 0), row, feature
    first = sort(entries, count, audit.keys)
    for at in range(first, first + count):
        row, feature = entries[at].hash, entries[at].origin
        start = _start_of(table, row, slot)
        weight = (
            lane(soft_threshold(floats(table.weights[start]), audit.gravity), 0) * audit.contraction
        )
        add_byte(out, TAB)
        add_name(out, config, batch, detail, feature)
        add_byte(out, COLON)
        add_integer(out, row << table.width_bits | slot)
        for number in (features.values[feature], weight):
            add_byte(out, COLON)
            add_float(out, number)
        if audit.gradients_field:
            add_byte(out, _AT)
            add_float(out, table.weights[start + audit.gradients_field * table.field_step])
    add_byte(out, LF)


@export
def write_score(text: Span[U8], block: Block, index: int, slot: int) -> int:
    return put_fixed(text, 0, clipped_score(block, index, slot))


@inline
def _start_of(table: Table, row: int, slot: int) -> int:
    return start_of(table, row) + slot * table.slot_step
