"""Averages models slot by slot (Agarwal et al., 2014), as sorted lists of entries.

A learner's say in a slot is its summed squared gradients there. A weighted mean of weighted means
is the mean of all, so lists can be combined two at a time, as a tree.
"""

from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.memory import Span
from pyvw_kernels.records.merging import Slot, SlotEntry

# A slot that no learner has had a gradient for gets a plain mean, and no sum of shares overflows.
_MIN_SHARE, _MAX_SHARE = 1e-35, 1e33
_END = 1 << 32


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
            is_changed = _differ(old[at_old], change)
        change.share = _share_of(change, share)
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
            union[end] = left[at_left]
            _average(union[end], right[at_right])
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
def mark_changes(old: Span[Slot], new: Span[Slot], first: int, stop: int, share: float) -> None:
    """As `list_changes`, in place: a slot that has not changed gets a share of 0."""
    for at in range(first, stop):
        new[at].share = _share_of(new[at], share) * _differ(old[at], new[at])


@export
def absorb(left: Span[Slot], right: Span[Slot], first: int, stop: int) -> None:
    for at in range(first, stop):
        _average(left[at], right[at])


@export
def clear_shares(slots: Span[Slot], first: int, stop: int) -> None:
    """The learner expects zeros there."""
    for at in range(first, stop):
        slots[at].share = 0


@inline
def _index(entries: Span[SlotEntry], at: int, count: int) -> int:
    return entries[at].index if at < count else _END


@inline
def _differ(one: SlotEntry | Slot, other: SlotEntry | Slot) -> bool:
    is_moved = one.weight != other.weight
    return is_moved | (one.gradients != other.gradients) | (one.scale != other.scale)


@inline
def _share_of(slot: SlotEntry | Slot, share: float) -> float:
    return share if share else min(max(slot.gradients, _MIN_SHARE), _MAX_SHARE)


@inline
def _average(mean: SlotEntry | Slot, other: SlotEntry | Slot) -> None:
    """If one share is 0, this gives the other's values exactly. If both are, it keeps its own."""
    total = f64(mean.share) + other.share
    of_other = other.share / max(total, 1e-300)
    of_own = 1 - of_other
    mean.weight = mean.weight * of_own + other.weight * of_other
    mean.gradients = _finite(mean.gradients) * of_own + _finite(other.gradients) * of_other
    mean.scale = mean.scale * of_own + other.scale * of_other
    mean.share = total


@inline
def _finite(gradients: float) -> float:
    return min(gradients, f32(3.4e38))
