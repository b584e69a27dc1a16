"""Predictions that list actions, each with a score or a probability."""

from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.stack import Instance


@inline
def sort_by_score(ec: Instance) -> None:
    sort_pairs(ec.scores, ec.actions, ec.count)


@routine
def sort_pairs(scores: Span[F32], actions: Span[U32], count: int) -> None:
    """Lowest first, and ties by action. Shell's sort: most lists are short, and a few are long."""
    gap = 1
    while gap * 9 < count:
        gap = 3 * gap + 1
    while gap:
        for start in range(gap, count):
            at, score, action = start, scores[start], actions[start]
            while at >= gap and (
                scores[at - gap] > score
                or (scores[at - gap] == score and actions[at - gap] > action)
            ):
                scores[at], actions[at] = scores[at - gap], actions[at - gap]
                at -= gap
            scores[at], actions[at] = score, action
        gap //= 3
