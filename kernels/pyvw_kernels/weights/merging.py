"""Averages models slot by slot (Agarwal et al., 2014), as sorted lists of entries.

A learner's say in a slot is its summed squared gradients there. A weighted mean of weighted means
is the mean of all, so lists can be combined two at a time, as a tree.
"""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import (
    LANES,
    Places,
    Quads,
    floats,
    gather_quads,
    larger,
    scatter_quads,
)
from pyvw_kernels.lang.vectors import Vector, lane, lane_bits, select
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.merging import SlotEntry

# A slot that no learner has had a gradient for gets a plain mean, and no sum of shares overflows.
_MIN_SHARE, _MAX_SHARE = 1e-35, 1e33
_MAX_FLOAT, _END = 3.4e38, 1 << 32


@export
def list_changes(
    old: Span[SlotEntry], new: Span[SlotEntry], count: int, share: float, changes: Span[SlotEntry]
) -> int:
    """List the slots in which the first `count` of `new` differ from `old`. Returns their number.

    A slot missing from a list is zero. With a `share` of 0, each takes its gradients for one.
    """
    at_old = at_new = end = 0
    while at_old < len(old) or at_new < count:
        old_index, new_index = _index(old, at_old, len(old)), _index(new, at_new, count)
        change, is_changed = changes[end], True
        if old_index < new_index:
            change.index, change.weight, change.gradients, change.scale = old_index, 0, 0, 0
        else:
            changes[end] = new[at_new]
        if old_index <= new_index:
            is_changed = lane_bits(_differ(_in_all_lanes(old[at_old]), _in_all_lanes(change))) != 0
        change.share = lane(_share_of(_in_all_lanes(change), share), 0)
        at_old += old_index <= new_index
        at_new += new_index <= old_index
        end += is_changed
    return end


@export
def unite(
    left: Span[SlotEntry], right: Span[SlotEntry], averages: int, union: Span[SlotEntry]
) -> int:
    """List the slots of either. One in both is averaged, or `right` wins. Returns the number."""
    at_left = at_right = end = 0
    while at_left < len(left) or at_right < len(right):
        left_index = _index(left, at_left, len(left))
        right_index = _index(right, at_right, len(right))
        if averages and left_index == right_index:
            entry, mean = (
                union[end],
                _mean(_in_all_lanes(left[at_left]), _in_all_lanes(right[at_right])),
            )
            entry.index, entry.weight, entry.share = left_index, lane(mean[0], 0), lane(mean[3], 0)
            entry.gradients, entry.scale = lane(mean[1], 0), lane(mean[2], 0)
        else:
            union[end] = left[at_left] if left_index < right_index else right[at_right]
        at_left += left_index <= right_index
        at_right += right_index <= left_index
        end += 1
    return end


@export
def dilute(entries: Span[SlotEntry], total_share: float) -> None:
    """Average in a weight of zero for the models that lack a slot."""
    for at in range(len(entries)):
        entries[at].weight *= f32(entries[at].share / total_share)


@export
def mark_changes(old: Span[F32], new: Span[F32], first: int, stop: int, share: float) -> None:
    """As `list_changes`, in a table. A slot's last float takes its share: 0 if unchanged."""
    for at in range(first, stop, LANES):
        where = _places(at)
        slots = gather_quads(new, where)
        shares = select(_differ(gather_quads(old, where), slots), _share_of(slots, share), 0)
        scatter_quads(new, where, (slots[0], slots[1], slots[2], shares))


@export
def absorb(left: Span[F32], right: Span[F32], first: int, stop: int, is_last: int) -> None:
    """The last step leaves zeros in place of the shares, as the learner expects."""
    for at in range(first, stop, LANES):
        where = _places(at)
        weight, gradients, scale, shares = _mean(
            gather_quads(left, where), gather_quads(right, where)
        )
        scatter_quads(left, where, (weight, gradients, scale, floats(0) if is_last else shares))


@inline
def _places(slot: int) -> Places:
    at = 4 * slot
    return at, at + 4, at + 8, at + 12, at + 16, at + 20, at + 24, at + 28


@inline
def _in_all_lanes(entry: SlotEntry) -> Quads:
    return floats(entry.weight), floats(entry.gradients), floats(entry.scale), floats(entry.share)


@inline
def _index(entries: Span[SlotEntry], at: int, count: int) -> int:
    return entries[at].index if at < count else _END


@inline
def _differ(one: Quads, other: Quads) -> Vector:
    return (one[0] != other[0]) | (one[1] != other[1]) | (one[2] != other[2])


@inline
def _share_of(slots: Quads, share: float) -> Vector:
    return floats(share) if share else _at_most(larger(slots[1], floats(_MIN_SHARE)), _MAX_SHARE)


@inline
def _mean(own: Quads, other: Quads) -> Quads:
    """If one share is 0, this gives the other's values exactly. If both are, it keeps its own."""
    total = own[3] + other[3]
    of_own, of_other = select(total > 0, own[3] / total, 1), select(total > 0, other[3] / total, 0)
    return (
        own[0] * of_own + other[0] * of_other,
        _at_most(own[1], _MAX_FLOAT) * of_own + _at_most(other[1], _MAX_FLOAT) * of_other,
        own[2] * of_own + other[2] * of_other,
        total,
    )


@inline
def _at_most(values: Vector, limit: float) -> Vector:
    return select(values > limit, limit, values)
