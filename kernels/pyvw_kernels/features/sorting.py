"""A stable merge sort."""

from pyvw_kernels.lang.core import routine
from pyvw_kernels.memory import Span
from pyvw_kernels.records.detail import Entry


@routine
def sort(entries: Span[Entry], count: int) -> int:
    """Sort by key, with as many entries again as scratch. Gives where the result starts."""
    source, target, width = 0, count, 1
    while width < count:
        for start in range(0, count, 2 * width):
            middle, end = min(start + width, count), min(start + 2 * width, count)
            _merge(entries, source + start, source + middle, source + end, target + start)
        source, target, width = target, source, 2 * width
    return source


@routine
def _merge(entries: Span[Entry], left: int, middle: int, end: int, target: int) -> None:
    right = middle
    while (left < middle) & (right < end):
        takes_right = int(entries[right].key < entries[left].key)
        entries[target] = entries[left + (right - left) * takes_right]
        left, right, target = left + 1 - takes_right, right + takes_right, target + 1
    rest, rest_end = (left, middle) if left < middle else (right, end)
    for at in range(rest, rest_end):
        entries[target + at - rest] = entries[at]
