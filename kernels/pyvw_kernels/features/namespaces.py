"""What the expander does with whole namespaces: shares them in an event, and keeps a copy."""

from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.lang.lanes import LANES, load_floats, load_integers
from pyvw_kernels.lang.vectors import store
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.detail import Detail
from pyvw_kernels.records.features import NGRAM_MULTIPLIER, FeatureConfig, Features, Group


@inline
def share(
    features: Features, is_shared: bool, group_count: int, end: int, detail: Detail | None
) -> tuple[int, int]:
    """Note a shared line's namespaces, or add them to another line's, as vw does.

    Returns the line's new number of namespaces, and its new end.
    """
    if is_shared:
        for order in range(group_count):
            features.shared_order[order] = features.group_order[order]
            features.shared_groups[order] = features.groups[features.group_order[order]]
            features.shared_size += features.shared_groups[order].size
        features.shared_count = group_count
        return group_count, end
    start, is_apart = end, True
    for order in range(features.shared_count):
        namespace, given = features.shared_order[order], features.shared_groups[order]
        group = features.groups[namespace]
        if group.words:
            is_apart = False
            _open_gap(features, group_count, group.start + group.size, end, given.size, detail)
            for at in range(given.size):
                _copy(features, given.start + at, group.start + group.size + at, detail)
        else:
            features.group_order[group_count], group_count = namespace, group_count + 1
            group.start, group.words = end, 1
            for at in range(0, given.size, LANES):
                store(features.hashes, end + at, load_integers(features.hashes, given.start + at))
                store(features.values, end + at, load_floats(features.values, given.start + at))
            if detail is not None:
                for at in range(given.size):
                    detail.origin_of[end + at] = detail.origin_of[given.start + at]
        group.size += given.size
        end += given.size
    line = 2 * features.count
    features.shared[line], features.shared[line + 1] = start if is_apart else end, end
    return group_count, end


@inline
def _open_gap(
    features: Features, group_count: int, start: int, end: int, size: int, detail: Detail | None
) -> None:
    for at in range(end - 1, start - 1, -1):
        _copy(features, at, at + size, detail)
    for order in range(group_count):
        group = features.groups[features.group_order[order]]
        group.start += size * (group.start >= start and group.size > 0)


@inline
def _copy(features: Features, source: int, target: int, detail: Detail | None) -> None:
    features.hashes[target] = features.hashes[source]
    features.values[target] = features.values[source]
    if detail is not None:
        detail.origin_of[target] = detail.origin_of[source]


@inline
def kept_size(features: Features) -> int:
    if not features.keeps_namespaces:
        return 0
    lines = features.namespaces
    return lines.segments[lines.examples[features.count].first_segment].first_feature


@routine
def keep_namespaces(config: FeatureConfig, features: Features, group_count: int) -> None:
    """Add the line at hand to `features.namespaces`, with one segment for each namespace."""
    lines, end = features.namespaces, kept_size(features)
    count = lines.examples[features.count].first_segment
    for order in range(group_count):
        namespace = features.group_order[order]
        group = features.groups[namespace]
        for at in range(0, group.size, LANES):
            store(lines.hashes, end + at, load_integers(features.hashes, group.start + at))
            store(lines.values, end + at, load_floats(features.values, group.start + at))
        _widen_hashes(config, lines, namespace, end, group)
        lines.segments[count].namespace = namespace
        count, end = count + (group.size > 0), end + group.size
        lines.segments[count].first_feature = lines.segments[count].first_value = end
    lines.examples[features.count + 1].first_segment = count


@inline
def _widen_hashes(
    config: FeatureConfig, lines: Batch, namespace: int, start: int, group: Group
) -> None:
    """vw cuts a word's hash to the table's bits, and leaves an n-gram's 64 bits wide."""
    indices, patterns, stop = lines.indices, config.patterns, start + group.size
    for at in range(start, stop):
        indices[at] = lines.hashes[at] & config.hash_mask
    pattern, gram = config.first_pattern[namespace], start + group.words
    while pattern < config.first_pattern[namespace + 1]:
        following = pattern + patterns[pattern] + 1
        for word in range(start, start + group.words - patterns[following - 1]):
            if gram < stop:
                index = indices[word]
                for other in range(pattern + 1, following):
                    index = index * NGRAM_MULTIPLIER + indices[word + patterns[other]]
                is_in_place = index & config.hash_mask == indices[gram]  # unless it was sorted
                indices[gram], gram = index if is_in_place else indices[gram], gram + 1
        pattern = following
