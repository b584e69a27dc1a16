"""Lists each example's features: its own, their n-grams, the constant, and interactions.

`detail` is None in the usual run, and the compiler then leaves out all that depends on it.
"""

from pyvw_kernels.features.namespaces import keep_namespaces, kept_size, share
from pyvw_kernels.features.tracing import trace_constant, trace_grams, trace_products, trace_words
from pyvw_kernels.features.trimming import drop_linear, mask_words, trim
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import LANES, floats, larger, load_floats, load_integers
from pyvw_kernels.lang.vectors import lane_bits, magnitude, store
from pyvw_kernels.records.batch import FOLLOWING, LARGEST_VALUE, SHARED, Batch
from pyvw_kernels.records.detail import Detail
from pyvw_kernels.records.features import CONSTANT_HASH, NGRAM_MULTIPLIER, FeatureConfig, Features

FNV_PRIME = 16777619


@export
def expand(config: FeatureConfig, batch: Batch, first: int, stop: int, features: Features) -> None:
    """Expand examples from `first` on, as many of those before `stop` as there is room for."""
    derives = len(config.patterns) > 0 or len(config.interactions) > 0
    derives |= config.is_multiline != 0 or features.keeps_namespaces != 0
    if derives or not _copy_examples(config, batch, first, stop, features):
        expand_examples(config, batch, first, stop, features, None)


@inline
def _copy_examples(
    config: FeatureConfig, batch: Batch, first: int, stop: int, features: Features
) -> bool:
    """Take the features as they stand. Returns False if a namespace may recur in an example.

    vw would gather that one's features, and their order matters to any that share a row.
    """
    features.first, features.count, features.needed = first, 0, 0
    end = 0
    for index in range(first, stop):
        own = batch.examples[index].first_segment
        following = batch.examples[index + 1].first_segment
        size = batch.segments[following].first_feature - batch.segments[own].first_feature
        if end + size + config.has_constant > features.room:
            features.needed = size + config.has_constant
            break
        seen = 0
        for segment in range(own, following):
            letter = 1 << (batch.segments[segment].namespace & 63)
            if seen & letter:
                return False
            seen |= letter
            _copy_segment(batch, segment, features, end)
            end += _size_of(batch, segment)
        features.hashes[end], features.values[end] = CONSTANT_HASH, 1
        end += config.has_constant
        features.count += 1
        features.starts[features.count] = end
    return True


@inline
def _size_of(batch: Batch, index: int) -> int:
    return batch.segments[index + 1].first_feature - batch.segments[index].first_feature


@inline
def _copy_segment(batch: Batch, index: int, features: Features, target: int) -> None:
    """In whole vectors, so it overshoots."""
    segment = batch.segments[index]
    has_values = batch.segments[index + 1].first_value > segment.first_value
    for at in range(0, _size_of(batch, index), LANES):
        store(features.hashes, target + at, load_integers(batch.hashes, segment.first_feature + at))
        own = load_floats(batch.values, segment.first_value + at) if has_values else floats(1)
        store(features.values, target + at, own)


@inline
def expand_examples(
    config: FeatureConfig,
    batch: Batch,
    first: int,
    stop: int,
    features: Features,
    detail: Detail | None,
) -> None:
    features.first, features.count, features.needed = first, 0, 0
    start = head = 0
    for index in range(first, stop):
        is_shared = False
        if config.is_multiline:
            is_shared = batch.examples[index].kind == SHARED
            if batch.examples[index].role != FOLLOWING:
                features.shared_count = features.shared_size = 0
        if not config.is_multiline or batch.examples[index].role != FOLLOWING:
            head = features.count
        first_segment = batch.examples[index].first_segment
        last_segment = batch.examples[index + 1].first_segment
        group_count = _measure_groups(batch, first_segment, last_segment, features)
        end = _place_groups(config, group_count, start, features)
        room = features.room - max(start, kept_size(features))
        if detail is not None:
            room = min(room, features.room - detail.origin_count)
        if end - start <= room:
            _copy_segments(batch, first_segment, last_segment, features, detail)
            if detail is not None:
                mask_words(detail, features, group_count)
            for order in range(group_count if len(config.patterns) else 0):
                _add_ngrams(config, features.group_order[order], features, detail)
            if detail is not None:
                end = trim(detail, features, group_count, start, end)
        size = float(end - start + config.has_constant + features.shared_size)
        if size <= room:
            features.hashes[end], features.values[end] = CONSTANT_HASH, 1
            if detail is not None:
                trace_constant(detail, end)
            end += config.has_constant
            if config.is_multiline:
                group_count, end = share(features, is_shared, group_count, end, detail)
            if features.keeps_namespaces:
                keep_namespaces(config, features, group_count)
            size += 0 if is_shared else count_interactions(config, features)
        if size > room:
            features.needed = int(min(size + start - features.starts[head], 1e18))
        elif not is_shared:
            if len(config.interactions):
                end = _add_interactions(config, end, features, detail)
            if detail is not None:
                full, end = end, drop_linear(detail, features, group_count, start, end)
                if config.is_multiline and end < full:  # so the shared features have moved
                    line = 2 * features.count
                    features.shared[line] = features.shared[line + 1] = start
        for order in range(group_count):
            group = features.groups[features.group_order[order]]
            group.words = group.size = 0
        if features.needed:
            features.count = head
            break
        features.count += 1
        features.starts[features.count] = start = end
    if features.keeps_namespaces:
        features.namespaces.count = features.count


@inline
def _measure_groups(batch: Batch, first: int, last: int, features: Features) -> int:
    """Segments whose names share a first byte form one namespace."""
    group_count = 0
    for index in range(first, last):
        segment = batch.segments[index]
        group = features.groups[segment.namespace]
        features.group_order[group_count] = segment.namespace
        group_count += group.words == 0
        group.words += _size_of(batch, index)
    return group_count


@inline
def _place_groups(config: FeatureConfig, group_count: int, start: int, features: Features) -> int:
    for order in range(group_count):
        namespace = features.group_order[order]
        group = features.groups[namespace]
        group.start, group.filled, group.size = start, start, group.words
        at = config.first_pattern[namespace]
        while at < config.first_pattern[namespace + 1]:
            at += config.patterns[at] + 1
            group.size += max(group.words - config.patterns[at - 1], 0)
        start += group.size
    return start


@inline
def count_interactions(config: FeatureConfig, features: Features) -> float:
    """A namespace that meets itself gives each combination once, in whatever order."""
    terms, at, total = config.interactions, 0, 0.0
    while at < len(terms):
        count, repeats = 1.0, 0
        for term in range(at + 1, at + 1 + terms[at]):
            size = features.groups[terms[term]].size
            repeats = repeats + 1 if term > at + 1 and _repeats(config, term) else 0
            count = count * (size + repeats) / (repeats + 1) if repeats else count * size
        total += count
        at += terms[at] + 1
    return total


@inline
def _repeats(config: FeatureConfig, term: int) -> bool:
    return config.interactions[term] == config.interactions[term - 1] and not config.permutes


@inline
def _copy_segments(
    batch: Batch, first: int, last: int, features: Features, detail: Detail | None
) -> None:
    hashes, values = features.hashes, features.values
    for index in range(first, last):
        segment = batch.segments[index]
        group = features.groups[segment.namespace]
        target, count = group.filled, _size_of(batch, index)
        # Another namespace may stand already where the copy overshoots.
        after = load_integers(hashes, target + count), load_floats(values, target + count)
        _copy_segment(batch, index, features, target)
        store(hashes, target + count, after[0])
        store(values, target + count, after[1])
        if detail is not None:
            trace_words(detail, features, target, count, segment.first_feature)
        group.filled += count


@inline
def _add_ngrams(
    config: FeatureConfig, namespace: int, features: Features, detail: Detail | None
) -> None:
    hashes, values, patterns = features.hashes, features.values, config.patterns
    group = features.groups[namespace]
    source, target, end = group.start, group.filled, group.start + group.size
    after = load_integers(hashes, end), load_floats(values, end)
    pattern = config.first_pattern[namespace]
    while pattern < config.first_pattern[namespace + 1]:
        following = pattern + patterns[pattern] + 1
        count = max(group.words - patterns[following - 1], 0)
        for at in range(0, count, LANES):
            gram = load_integers(hashes, source + at)
            for word in range(pattern + 1, following):
                gram = gram * NGRAM_MULTIPLIER + load_integers(hashes, source + at + patterns[word])
            store(hashes, target + at, gram)
            store(values, target + at, floats(1))
        if detail is not None:
            trace_grams(detail, features, target, count, source, pattern)
        target += count
        pattern = following
    store(hashes, end, after[0])
    store(values, end, after[1])


@inline
def _add_interactions(
    config: FeatureConfig, start: int, features: Features, detail: Detail | None
) -> int:
    terms, at, end = config.interactions, 0, start
    while at < len(terms):
        is_present = True
        for term in range(at + 1, at + 1 + terms[at]):
            is_present &= features.groups[terms[term]].size > 0
        if is_present:
            end = _add_interaction(config, at + 1, terms[at], end, features, detail)
        at += terms[at] + 1

    largest = floats(0)
    store(features.values, end, largest)
    for at in range(start, end, LANES):
        largest = larger(magnitude(load_floats(features.values, at)), largest)
    if lane_bits(largest >= LARGEST_VALUE):
        features.needed = -1
    return end


@inline
def _add_interaction(
    config: FeatureConfig,
    first: int,
    order: int,
    end: int,
    features: Features,
    detail: Detail | None,
) -> int:
    """Count through the combinations like an odometer whose last wheel is a vector."""
    terms, factors = config.interactions, features.factors
    hashes, values = features.hashes, features.values
    depth, factor, group = 0, factors[0], features.groups[terms[first]]
    factor.at, factor.end, factor.hash, factor.value = group.start, group.start + group.size, 0, 1
    while depth >= 0:
        factor = factors[depth]
        if factor.at == factor.end:
            depth -= 1
            continue
        prefix = ((factor.hash ^ hashes[factor.at]) * FNV_PRIME) & 0xFFFFFFFF
        scale = f32(factor.value * values[factor.at])
        group = features.groups[terms[first + depth + 1]]
        is_repeat = _repeats(config, first + depth + 1)
        start, stop = factor.at if is_repeat else group.start, group.start + group.size
        factor.at += 1
        if depth + 2 < order:
            depth += 1
            factor = factors[depth]
            factor.at, factor.end, factor.hash, factor.value = start, stop, prefix, scale
            continue
        for at in range(start, stop, LANES):
            store(hashes, end + at - start, load_integers(hashes, at) ^ prefix)
            store(values, end + at - start, load_floats(values, at) * scale)
        if detail is not None:
            trace_products(detail, features, end, depth, start, stop)
        end += stop - start
    return end
