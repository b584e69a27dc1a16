"""Makes one slot's event: the slot's features and its index join the shared ones.

In `Instance.namespaces`, each namespace of a line ends with the shared line's features.
"""

import math

from pyvw_kernels.features.expansion import count_interactions, expand_examples
from pyvw_kernels.features.ranges import features_of, segments
from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.lang.lanes import LANES, load_floats, load_integers
from pyvw_kernels.lang.vectors import store
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.parsing.characters import SPACE
from pyvw_kernels.parsing.events import lines_of
from pyvw_kernels.records.batch import ACTION, FOLLOWING, LABELLED, SHARED, SLOT, Batch
from pyvw_kernels.records.slots import SLOT_INDEX_NAMESPACE, SLOT_NAMESPACE, SlotLines
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions.made import begin
from pyvw_kernels.weights.grouping import group_events
from pyvw_kernels.weights.table import touch


@inline
def _size_of(lines: Batch, segment: int) -> int:
    return len(features_of(lines, segment))


@inline
def _has_shared(ec: Instance) -> bool:
    return ec.batch.examples[ec.block.first + ec.head].kind == SHARED


@routine
def note_shared(maker: SlotLines, ec: Instance, is_entering: bool) -> int:
    """Set the sizes of the event's shared namespaces, or clear them. Returns their sum."""
    source, total = ec.namespaces, 0
    for segment in segments(source, ec.head) if _has_shared(ec) else range(0):
        size = _size_of(source, segment)
        maker.shared_sizes[source.segments[segment].namespace] = size * is_entering
        total += size
    return total


@routine
def own_size(maker: SlotLines, ec: Instance, line: int) -> int:
    """How many features an action's or a slot's line has, apart from the shared ones."""
    source, total = ec.namespaces, 0
    for segment in segments(source, line):
        total += _size_of(source, segment) - maker.shared_sizes[source.segments[segment].namespace]
    return total


@routine
def _copy_line(maker: SlotLines, ec: Instance, line: int, count: int) -> int:
    """Append a line's own features to the `count` segments so far. Returns their new number."""
    source, lines, kind = ec.namespaces, maker.lines, ec.batch.examples[ec.block.first + line].kind
    for segment in segments(source, line):
        letter, start = source.segments[segment].namespace, source.segments[segment].first_feature
        size = _size_of(source, segment) - maker.shared_sizes[letter] * (kind != SHARED)
        end = lines.segments[count].first_feature
        for at in range(0, size, LANES):
            store(lines.hashes, end + at, load_integers(source.hashes, start + at))
            store(lines.values, end + at, load_floats(source.values, start + at))
        is_unnamed = kind == SLOT and letter == SPACE
        count = _close(lines, count, SLOT_NAMESPACE if is_unnamed else letter, size)
    return count


@inline
def _close(lines: Batch, count: int, letter: int, size: int) -> int:
    segment, following = lines.segments[count], lines.segments[count + 1]
    segment.namespace = letter
    following.first_feature = following.first_value = segment.first_feature + size
    return count + (size > 0)


@routine
def make_event(
    maker: SlotLines, ec: Instance, slot: int, index: int, offered: Span[U32], count: int
) -> bool:
    """Fill `maker.event`, with no label. The slot has no index if that is negative.

    Returns False if a product of features is too large.
    """
    lines, event, features = maker.lines, maker.event, maker.features
    end = _copy_line(maker, ec, slot, _copy_line(maker, ec, ec.head, 0) if _has_shared(ec) else 0)
    if index >= 0:
        at = lines.segments[end].first_feature
        lines.hashes[at], lines.values[at] = maker.index_hashes[index], 1
        end = _close(lines, end, SLOT_INDEX_NAMESPACE, 1)
    lines.examples[0].role, lines.examples[0].kind = LABELLED, SHARED
    for at in range(count):
        lines.examples[at + 1].role, lines.examples[at + 1].first_segment = FOLLOWING, end
        end = _copy_line(maker, ec, ec.lines[offered[at]].index, end)
        line = event.lines[at]
        line.index, line.kind, line.weight, line.cost = at + 1, ACTION, ec.weight, f32(math.nan)
    lines.examples[count + 1].first_segment = end
    begin(event, ec)
    expand_examples(
        maker.indexed if index >= 0 else maker.plain, lines, 0, count + 1, features, None
    )
    if features.needed:
        return False
    group_events(event.table, lines, features, event.block)
    if not event.table.is_frozen and event.table.pages_touched < len(event.table.touched):
        touch(event.table, event.block)
    # So the slot's tag stands for the event's, and can seed the draw.
    event.block.first, event.line_count, event.count = ec.block.first + slot - ec.head, count, 0
    return True


@routine
def measure_block(maker: SlotLines, ec: Instance) -> int:
    """Returns a bound on the features of any event that the block will make."""
    source, block, groups, head = ec.namespaces, ec.block, maker.features.groups, 0
    largest = longest = 0.0
    while head < block.count:
        ec.head, stop = head, lines_of(ec.batch, block.first + head).stop - block.first
        note_shared(maker, ec, True)
        actions = 0
        for line in range(head, stop):
            is_slot = ec.batch.examples[block.first + line].kind == SLOT
            actions += not is_slot
            for segment in segments(source, line):
                letter, size = source.segments[segment].namespace, _size_of(source, segment)
                if is_slot:
                    size -= maker.shared_sizes[letter]
                    letter = SLOT_NAMESPACE if letter == SPACE else letter
                    maker.slot_sizes[letter] = max(maker.slot_sizes[letter], size)
                else:
                    groups[letter].size = max(groups[letter].size, size)
        note_shared(maker, ec, False)
        maker.slot_sizes[SLOT_INDEX_NAMESPACE] += 1
        linear = 1
        for letter in range(len(groups)):
            groups[letter].size += maker.slot_sizes[letter]
            linear += groups[letter].size
        bound = linear + count_interactions(maker.indexed, maker.features)
        for letter in range(len(groups)):
            groups[letter].size = maker.slot_sizes[letter] = 0
        largest, longest, head = max(largest, bound * (actions + 1)), max(longest, bound), stop
    maker.longest = int(min(longest, 1e18))
    return int(min(largest, 1e18))
