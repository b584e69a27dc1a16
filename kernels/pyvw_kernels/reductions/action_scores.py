"""Predictions that list actions, each with a score or a probability."""

import math

from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.lang.lanes import LANES, integers, load_floats, load_integers
from pyvw_kernels.lang.vectors import Vector, lane, select
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.stack import Instance


@inline
def sort_by_score(ec: Instance) -> None:
    sort_pairs(ec.scores, ec.actions, ec.count)


@routine
def sort_pairs(scores: Span[F32], actions: Span[U32], count: int) -> None:
    """Lowest first, and ties by action. A long list takes Shell's sort."""
    if count <= 2 * LANES <= min(len(scores), len(actions)) and _sort_short(scores, actions, count):
        return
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


@inline
def _sort_short(scores: Span[F32], actions: Span[U32], count: int) -> bool:
    """Count what precedes each item, with no branch to mispredict. NaN makes it give up."""
    low, high = load_floats(scores, 0), load_floats(scores, LANES)
    low_actions, high_actions = load_integers(actions, 0), load_integers(actions, LANES)
    low_ranks = high_ranks = integers(0)
    for at in range(count):
        score, action = scores[at], actions[at]
        if math.isnan(score):
            return False
        low_ranks += _follows(low, low_actions, score, action)
        high_ranks += _follows(high, high_actions, score, action)
    for at in range(min(count, LANES)):
        rank = lane(low_ranks, at)
        scores[rank], actions[rank] = lane(low, at), lane(low_actions, at)
    for at in range(count - LANES):
        rank = lane(high_ranks, at)
        scores[rank], actions[rank] = lane(high, at), lane(high_actions, at)
    return True


@inline
def _follows(scores: Vector, actions: Vector, score: float, action: int) -> Vector:
    follows = (scores > score) | ((scores == score) & (actions > action))
    return select(follows, integers(1), 0)
