"""Turns a single line into an event, in which each action has weights of its own."""

import math

from pyvw_kernels.features.expansion import expand_examples
from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.lang.lanes import LANES, load_floats, load_integers
from pyvw_kernels.lang.vectors import lane_bits, select, store, trailing_zeros
from pyvw_kernels.records.actions import ActionLines
from pyvw_kernels.records.batch import ACTION, CONSTANT_NAMESPACE
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions.made import begin
from pyvw_kernels.weights.table import group, touch_cell


@routine
def make_event(copies: ActionLines, ec: Instance) -> None:
    """Fill `copies.event`, with no label, for the actions that are allowed."""
    event, count = copies.event, copies.allowed.count
    block = event.block
    begin(event, ec)
    if copies.expands:
        _expand_copies(copies, ec)
    else:
        _shift_copies(copies, ec)
    for at in range(block.starts[count] if copies.touches else 0):
        touch_cell(event.table, block.rows[at])
    block.first, block.count, event.line_count, event.count = ec.block.first, count, count, 0
    for at in range(count):
        line = event.lines[at]
        line.index, line.kind, line.weight, line.cost = at, ACTION, ec.weight, f32(math.nan)
        block.shared[2 * at] = block.shared[2 * at + 1] = block.starts[at + 1]


@inline
def uncount_interactions(copies: ActionLines, ec: Instance) -> None:
    """For a supervised example, vw counts only the features that it copied."""
    if copies.expands:
        end = copies.lines.segments[copies.lines.examples[1].first_segment]
        ec.block.outcomes[ec.line].feature_count = end.first_feature


@inline
def _shift_copies(copies: ActionLines, ec: Instance) -> None:
    """Without interactions the copies differ by a constant, so one grouping serves them all."""
    source, features, cells, end = ec.block, copies.features, copies.event.table, 0
    for at in range(source.starts[ec.line], source.starts[ec.line + 1], LANES):
        rows = load_integers(source.rows, at)
        own = (rows * (1 << copies.width_bits) & copies.kept) * copies.multiplier
        store(features.hashes, end, own)
        store(features.values, end, load_floats(source.values, at))
        end += trailing_zeros(lane_bits(rows == ec.table.row_count) | 1 << LANES)
    features.count, features.starts[1], block = 1, end, copies.event.block
    group(cells, features, block)
    size = block.starts[1]
    for line in range(copies.allowed.count - 1, -1, -1):
        shift, block.starts[line + 1] = (
            copies.allowed.actions[line] * copies.step,
            (line + 1) * size,
        )
        for at in range(0, size, LANES):
            rows = load_integers(block.rows, at)
            moved = (rows + shift) & (cells.row_count - 1)
            store(block.rows, line * size + at, select(rows == cells.row_count, rows, moved))
            store(block.values, line * size + at, load_floats(block.values, at))


@routine
def _expand_copies(copies: ActionLines, ec: Instance) -> None:
    """As in vw, interactions are hashed from each copy's own cells."""
    source, lines, count = ec.namespaces, copies.lines, copies.allowed.count
    first, stop = (
        source.examples[ec.source].first_segment,
        source.examples[ec.source + 1].first_segment,
    )
    segment = end = 0
    for line in range(count):
        shift = copies.allowed.actions[line] * copies.step
        for own in range(first, stop):
            for at in range(
                source.segments[own].first_feature, source.segments[own + 1].first_feature
            ):
                end = _put(copies, end, source.hashes[at], source.values[at], shift)
            segment = _close(copies, segment, source.segments[own].namespace, end)
        if copies.has_constant:
            end = _put(copies, end, CONSTANT_HASH, f32(1), shift)
            segment = _close(copies, segment, CONSTANT_NAMESPACE, end)
        lines.examples[line + 1].first_segment = segment
    expand_examples(copies.config, lines, 0, count, copies.features, None)
    group(copies.event.table, copies.features, copies.event.block)


@inline
def _put(copies: ActionLines, at: int, name: int, value: float, shift: int) -> int:
    cell = (name << copies.width_bits & copies.kept) * copies.multiplier + shift
    copies.lines.hashes[at] = copies.lines.indices[at] = cell & copies.event.table.row_count - 1
    copies.lines.values[at] = value
    return at + 1


@inline
def _close(copies: ActionLines, segment: int, namespace: int, end: int) -> int:
    following = copies.lines.segments[segment + 1]
    copies.lines.segments[segment].namespace = namespace
    following.first_feature = following.first_value = end
    return segment + 1
