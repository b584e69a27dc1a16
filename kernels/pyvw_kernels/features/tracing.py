"""Notes how the expander makes each feature, so that its name can be spelled later.

An example's words and n-grams get their origins in the order that they are first laid out in.
"""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.records.detail import GRAM, PRODUCT, WORD, Detail
from pyvw_kernels.records.features import Features


@inline
def _laid_out(detail: Detail, features: Features, place: int) -> int:
    return detail.origin_count + place - features.starts[features.count]


@inline
def _note(
    detail: Detail, place: int, first: int, count: int, kind: int, source: int, others: int
) -> None:
    """A run of features from `place` on, whose origins and sources count up too."""
    for at in range(count):
        detail.origin_of[place + at] = first + at
        origin = detail.origins[first + at]
        origin.kind, origin.source, origin.others = kind, source + at, others


@inline
def trace_words(detail: Detail, features: Features, place: int, count: int, source: int) -> None:
    if detail.is_traced:
        _note(detail, place, _laid_out(detail, features, place), count, WORD, source, 0)


@inline
def trace_grams(
    detail: Detail, features: Features, place: int, count: int, words: int, pattern: int
) -> None:
    if detail.is_traced:
        first, source = _laid_out(detail, features, place), _laid_out(detail, features, words)
        _note(detail, place, first, count, GRAM, source, pattern)


@inline
def trace_constant(detail: Detail, place: int) -> None:
    detail.origin_of[place] = 0


@inline
def trace_products(
    detail: Detail, features: Features, place: int, depth: int, start: int, stop: int
) -> None:
    """The factors up to `depth` have just moved on, and the last runs from `start` to `stop`."""
    if not detail.is_traced:
        return
    prefix = detail.prefix_size
    detail.prefixes[prefix] = depth + 1
    for factor in range(depth + 1):
        detail.prefixes[prefix + 1 + factor] = detail.origin_of[features.factors[factor].at - 1]
    detail.prefix_size += depth + 2
    for at in range(stop - start):
        first, source = detail.origin_count + at, detail.origin_of[start + at]
        _note(detail, place + at, first, 1, PRODUCT, source, prefix)
    detail.origin_count += stop - start
