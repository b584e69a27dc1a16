"""Scoring and copying sparse rows."""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.lanes import LANES, floats, load_floats
from pyvw_kernels.lang.vectors import prefetch, store
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.fitting import CsrRows


@inline
def _value(rows: CsrRows, at: int) -> float:
    return rows.values[at] if len(rows.values) else f32(1)


@inline
def _dot(rows: CsrRows, start: int, end: int, weights: Span[F32]) -> float:
    """Two sums, so that one addition need not wait for the last."""
    even = odd = f32(0)
    for at in range(start, end - 1, 2):
        even += weights[rows.ids[at]] * _value(rows, at)
        odd += weights[rows.ids[at + 1]] * _value(rows, at + 1)
    if (end - start) & 1:
        even += weights[rows.ids[end - 1]] * _value(rows, end - 1)
    return even + odd


@export
def add_scores(
    rows: CsrRows, chosen: Span[U32], weights: Span[F32], width: int, scores: Span[F32]
) -> None:
    """Add the chosen rows times the weights, whose `width` is 1 or a multiple of LANES."""
    for place in range(len(chosen)):
        start, end = rows.starts[chosen[place]], rows.starts[chosen[place] + 1]
        if width == 1:
            scores[place] += _dot(rows, start, end, weights)
            continue
        for first in range(0, width, LANES):
            sums = floats(0)
            for at in range(start, end):
                prefetch(weights, rows.ids[at] * width + first + 2 * LANES)
                sums += load_floats(weights, rows.ids[at] * width + first) * _value(rows, at)
            store(scores, place * width + first, load_floats(scores, place * width + first) + sums)


@export
def append(rows: CsrRows, chosen: Span[U32], offset: int, scale: float, out: CsrRows) -> None:
    """Copy the chosen rows to where `out.starts` points, and move those pointers on."""
    for place in range(len(chosen)):
        start, to = rows.starts[chosen[place]], out.starts[place]
        length = rows.starts[chosen[place] + 1] - start
        for at in range(length):
            out.ids[to + at] = rows.ids[start + at] + offset
            out.values[to + at] = _value(rows, start + at) * f32(scale)
        out.starts[place] = to + length
