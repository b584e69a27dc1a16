"""Predictions that list actions, each with a score or a probability."""

from pyvw_kernels.lang.core import routine
from pyvw_kernels.records.stack import Instance


@routine
def sort_by_score(ec: Instance) -> None:
    """Lowest first, and ties by action. Shell's sort: most lists are short, and a few are long."""
    scores, actions, gap = ec.scores, ec.actions, 1
    while gap * 9 < ec.count:
        gap = 3 * gap + 1
    while gap:
        for start in range(gap, ec.count):
            at, score, action = start, scores[start], actions[start]
            while at >= gap and (
                scores[at - gap] > score
                or (scores[at - gap] == score and actions[at - gap] > action)
            ):
                scores[at], actions[at] = scores[at - gap], actions[at - gap]
                at -= gap
            scores[at], actions[at] = score, action
        gap //= 3
