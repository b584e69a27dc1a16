"""Draws permutations, and copies examples from batch to batch in any order."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import loader, prefetch, store
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.parsing.events import lines_of
from pyvw_kernels.records.batch import FOLLOWING, LANES, SKIPPED, Batch
from pyvw_kernels.records.shuffling import Selection

_load_vector = loader(U8, 4 * LANES)
_AHEAD = 8  # examples between asking for memory and using it
# Fixed, whatever the records' sizes, because where a window ends decides the order.
_EXAMPLE_BYTES, _SEGMENT_BYTES, _COST_BYTES = 32, 12, 8


@export
def permute(numbers: Span[U32]) -> None:
    """Turn random numbers into a random order of their positions (Fisher and Yates)."""
    for at in range(len(numbers)):
        other = (numbers[at] * (at + 1)) >> 32
        numbers[at] = numbers[other]
        numbers[other] = at


@export
def measure(source: Batch, selection: Selection, size_limit: int) -> None:
    """Count the selected examples in, and end the selection at the one that reaches the limit."""
    for at in range(selection.first, selection.stop):
        prefetch(source.examples, _position(selection, at + 2 * _AHEAD))
        prefetch(source.segments, source.examples[_position(selection, at + _AHEAD)].first_segment)
        index = _position(selection, at)
        lines = _lines_taken(source, index)
        example, following = source.examples[index], source.examples[lines.stop]
        start, end = (
            source.segments[example.first_segment],
            source.segments[following.first_segment],
        )
        segments = following.first_segment - example.first_segment
        hashes, values = (
            end.first_feature - start.first_feature,
            end.first_value - start.first_value,
        )
        tags = following.first_tag_byte - example.first_tag_byte
        selection.examples += len(lines)
        selection.segments += segments
        selection.hashes += hashes
        selection.values += values
        selection.tags += tags
        selection.costs += following.first_cost - example.first_cost
        selection.size += _COST_BYTES * (following.first_cost - example.first_cost)
        selection.size += _EXAMPLE_BYTES * len(lines) + _SEGMENT_BYTES * segments
        selection.size += 4 * (hashes + values) + tags
        if selection.size >= size_limit:
            selection.stop = at + 1
            return


@export
def append(source: Batch, selection: Selection, target: Batch) -> None:
    """Copy the selected examples, but for skipped lines, to the end of the target."""
    for at in range(selection.first, selection.stop):
        upcoming = source.examples[_position(selection, at + _AHEAD)]
        prefetch(source.hashes, source.segments[upcoming.first_segment].first_feature)
        for line in _lines_taken(source, _position(selection, at)):
            _append_example(source, line, selection.line_offset, target)


@inline
def _lines_taken(source: Batch, index: int) -> range:
    """An event moves whole, with its first line."""
    if source.examples[index].role in (SKIPPED, FOLLOWING):
        return range(index, index)
    return lines_of(source, index)


@inline
def _position(selection: Selection, at: int) -> int:
    at = min(at, selection.stop - 1)
    return selection.order[at] if len(selection.order) else at


@inline
def _append_example(source: Batch, index: int, line_offset: int, target: Batch) -> None:
    example, following = source.examples[index], source.examples[index + 1]
    copy, closing = target.examples[target.count], target.examples[target.count + 1]
    segment, tag_byte, cost = copy.first_segment, copy.first_tag_byte, copy.first_cost
    target.examples[target.count] = example
    copy.first_segment, copy.first_tag_byte, copy.first_cost = segment, tag_byte, cost
    copy.line += line_offset
    target.count += 1

    tag_size = following.first_tag_byte - example.first_tag_byte
    _copy(source.tags, example.first_tag_byte, tag_size, target.tags, tag_byte, 1)
    closing.first_tag_byte = tag_byte + tag_size
    closing.first_cost = cost + following.first_cost - example.first_cost
    for offset in range(closing.first_cost - cost):
        target.costs[cost + offset] = source.costs[example.first_cost + offset]

    start, end = source.segments[example.first_segment], source.segments[following.first_segment]
    feature, value = target.segments[segment].first_feature, target.segments[segment].first_value
    hashes, values = end.first_feature - start.first_feature, end.first_value - start.first_value
    _copy(source.hashes, start.first_feature, hashes, target.hashes, feature, 4)
    _copy(source.values, start.first_value, values, target.values, value, 4)
    segments = following.first_segment - example.first_segment
    for offset in range(segments + 1):
        old, new = (
            source.segments[example.first_segment + offset],
            target.segments[segment + offset],
        )
        new.namespace = old.namespace
        new.first_feature = feature + old.first_feature - start.first_feature
        new.first_value = value + old.first_value - start.first_value
    closing.first_segment = segment + segments


@inline
def _copy(source: Span, start: int, count: int, target: Span, to: int, item_size: int) -> None:
    """In whole vectors, so it overshoots."""
    for at in range(0, count, 4 * LANES // item_size):
        store(target, to + at, _load_vector(source, start + at))
