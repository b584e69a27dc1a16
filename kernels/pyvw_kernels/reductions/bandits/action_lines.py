"""Turns a single line into an event, in which each action has weights of its own.

Unless it expands a copy of the features for each action, `action_weights.py` finds those weights.
"""

import math

from pyvw_kernels.features.expansion import expand_examples
from pyvw_kernels.features.ranges import features_of, line_features, segments
from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.records.actions import ActionLines
from pyvw_kernels.records.batch import ACTION, CONSTANT_NAMESPACE
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.weights.grouping import group
from pyvw_kernels.weights.table import touch_cell


@routine
def make_event(copies: ActionLines, ec: Instance) -> None:
    """Fill `copies.event`, with no label, for the actions that are allowed."""
    event, allowed = copies.event, copies.allowed
    if copies.expands:
        _expand_copies(copies, ec)
    elif copies.touches:
        _touch_neighbours(copies, ec)
    event.head, event.line_count, event.count = ec.head, allowed.count, 0
    event.loss, event.lowest, event.highest = ec.loss, ec.lowest, ec.highest
    for at in range(allowed.count):
        line = event.lines[at]
        line.index = at if copies.expands else allowed.actions[at]
        line.kind, line.weight, line.cost = ACTION, ec.weight, f32(math.nan)


@inline
def uncount_interactions(copies: ActionLines, ec: Instance) -> None:
    """For a supervised example, vw counts only the features that it copied."""
    if copies.expands:
        ec.block.outcomes[ec.line].feature_count = len(line_features(copies.lines, 0))


@inline
def _touch_neighbours(copies: ActionLines, ec: Instance) -> None:
    """A feature's weights may reach past the page of its row."""
    table, starts = ec.table, ec.block.starts
    for at in range(starts[ec.line], starts[ec.line + 1]):
        for row in range(0, -copies.kept >> copies.width_bits, 1 << table.page_bits):
            table.touched[min(ec.block.rows[at] + row, table.row_count) >> table.page_bits] = 1


@routine
def _expand_copies(copies: ActionLines, ec: Instance) -> None:
    """As in vw, interactions are hashed from each copy's own cells."""
    source, lines, count = ec.namespaces, copies.lines, copies.allowed.count
    segment = end = 0
    for line in range(count):
        shift = copies.allowed.actions[line] * copies.step
        for own in segments(source, ec.source):
            for at in features_of(source, own):
                end = _put(copies, end, source.hashes[at], source.values[at], shift)
            segment = _close(copies, segment, source.segments[own].namespace, end)
        if copies.has_constant:
            end = _put(copies, end, CONSTANT_HASH, f32(1), shift)
            segment = _close(copies, segment, CONSTANT_NAMESPACE, end)
        lines.examples[line + 1].first_segment = segment
    expand_examples(copies.config, lines, 0, count, copies.features, None)
    block = copies.event.block
    group(copies.event.table, copies.features, block)
    block.first = ec.block.first
    for line in range(count):
        block.shared[2 * line] = block.shared[2 * line + 1] = block.starts[line + 1]
    for at in range(block.starts[count] if copies.touches else 0):
        touch_cell(copies.event.table, block.rows[at])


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
