"""Takes features out of an example: --sort_features, --feature_limit and --ignore_linear."""

from pyvw_kernels.features.sorting import sort
from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.lang.vectors import loader, splatter, store
from pyvw_kernels.memory import I32
from pyvw_kernels.records.batch import AFFIX_NAMESPACE, SPELLING_NAMESPACE
from pyvw_kernels.records.detail import Detail
from pyvw_kernels.records.features import Features

_load_bits, _as_bits = loader(I32, 1), splatter(I32, 1)


@inline
def mask_words(detail: Detail, features: Features, group_count: int) -> None:
    """To vw, words that share a weight are one word. Affixes and spellings keep all their bits."""
    for order in range(group_count):
        namespace = features.group_order[order]
        group = features.groups[namespace]
        if namespace != AFFIX_NAMESPACE and namespace != SPELLING_NAMESPACE:
            for at in range(group.start, group.start + group.words):
                features.hashes[at] &= detail.hash_mask


@inline
def trim(detail: Detail, features: Features, group_count: int, start: int, end: int) -> int:
    """Sort and cut the namespaces that are to be, and close the gaps. Returns the new end."""
    detail.origin_count += (end - start) * detail.is_traced
    for order in range(group_count):
        namespace = features.group_order[order]
        group, limit = features.groups[namespace], detail.limits[namespace]
        if detail.sorts or group.size > limit:
            group.size = _keep_lowest(detail, features, group.start, group.size, start, limit)
        else:
            _move(detail, features, group.start, group.size, start)
        group.start = start
        start += group.size
    return start


@inline
def drop_linear(detail: Detail, features: Features, group_count: int, start: int, end: int) -> int:
    """Drop the namespaces that were only there to be multiplied. Returns the new end."""
    rest = start
    for order in range(group_count):
        namespace = features.group_order[order]
        group = features.groups[namespace]
        if group.size and not detail.is_linear[namespace]:
            _move(detail, features, rest, group.start - rest, start)
            start, rest = start + group.start - rest, group.start + group.size
    _move(detail, features, rest, end - rest, start)
    return start + end - rest


@routine
def _move(detail: Detail, features: Features, source: int, count: int, target: int) -> None:
    for at in range(count if target != source else 0):
        features.hashes[target + at] = features.hashes[source + at]
        features.values[target + at] = features.values[source + at]
        detail.origin_of[target + at] = detail.origin_of[source + at]


@routine
def _keep_lowest(
    detail: Detail, features: Features, source: int, count: int, target: int, limit: int
) -> int:
    """Keep the lowest hashes, each once and with its lowest value. Returns how many."""
    entries, hashes = detail.entries, features.hashes
    for at in range(source, source + count):
        entry, value = entries[at - source], _in_order(_load_bits(features.values, at))
        entry.key = ((hashes[at] & detail.hash_mask) << 32) + value
        entry.hash, entry.origin = hashes[at], detail.origin_of[at]
    first, end = sort(entries, count, detail.keys), target
    for at in range(first, first + count):
        entry = entries[at]
        if end - target < limit and (end == target or hashes[end - 1] != entry.hash):
            value = entry.key - ((entry.hash & detail.hash_mask) << 32)
            hashes[end], detail.origin_of[end] = entry.hash, entry.origin
            store(features.values, end, _as_bits(_in_order(value)))
            end += 1
    return end - target


@inline
def _in_order(bits: int) -> int:
    """Turns a float's bits into an integer that sorts as the float does, and back."""
    return bits ^ 0x7FFFFFFF if bits < 0 else bits
