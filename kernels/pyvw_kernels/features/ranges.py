"""Finds a line's namespaces in a batch, and their features."""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.records.batch import Batch


@inline
def segments(lines: Batch, line: int) -> range:
    return range(lines.examples[line].first_segment, lines.examples[line + 1].first_segment)


@inline
def features_of(lines: Batch, segment: int) -> range:
    return range(lines.segments[segment].first_feature, lines.segments[segment + 1].first_feature)


@inline
def features_in(lines: Batch, line: int, namespace: int) -> range:
    for segment in segments(lines, line):
        if lines.segments[segment].namespace == namespace:
            return features_of(lines, segment)
    return range(0, 0)


@inline
def line_features(lines: Batch, line: int) -> range:
    own = segments(lines, line)
    return range(lines.segments[own.start].first_feature, lines.segments[own.stop].first_feature)
