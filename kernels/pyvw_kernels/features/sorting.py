"""A stable merge sort, of runs that are sorted by counting."""

from pyvw_kernels.lang.core import onward, routine
from pyvw_kernels.lang.vectors import loader, select, splatter, store, total
from pyvw_kernels.memory import I64, Span
from pyvw_kernels.records.detail import RUN, Entry

_WIDE = 8
_load_keys, _repeat_key = loader(I64, _WIDE), splatter(I64, _WIDE)


@routine
def sort(entries: Span[Entry], count: int, scratch: Span[I64]) -> int:
    """Sort by key, with as many entries again as scratch. Returns where the result starts."""
    for start in range(0, count, RUN):
        _rank(entries, start, min(RUN, count - start), count + start, scratch)
    source, target, width = count, 0, RUN
    while width < count:
        for start in range(0, count, 2 * width):
            middle, end = min(start + width, count), min(start + 2 * width, count)
            _merge(entries, source + start, source + middle, source + end, target + start)
        source, target, width = target, source, 2 * width
    return source


@routine
def _rank(entries: Span[Entry], start: int, count: int, target: int, scratch: Span[I64]) -> None:
    """An entry's place is the number of lower keys. With vectors, that beats merging short runs."""
    keys, ties = scratch, onward(scratch, RUN + _WIDE)
    for at in range(count):
        keys[at], ties[at] = entries[start + at].key, 0
    store(keys, count, _repeat_key((1 << 63) - 1))
    for at in range(count):
        lower = _repeat_key(0)
        for other in range(0, count, _WIDE):
            lower += select(_load_keys(keys, other) < keys[at], _repeat_key(1), 0)
        rank = total(lower)
        entries[target + rank + ties[rank]] = entries[start + at]
        ties[rank] += 1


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
