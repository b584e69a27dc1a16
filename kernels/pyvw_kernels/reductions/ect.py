"""Error-correcting tournaments (Beygelzimer, Langford and Ravikumar, 2009).

Classes meet in pairs, and each match is a binary problem. A loser drops to the next tournament,
and the tournaments' winners meet in a playoff.
"""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.records.class_trees import EctState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack


@export
def predict(ect: EctState, ec: Instance) -> None:
    tournament, match = 0, 0
    for level in range(ect.height - 1, -1, -1):
        rival = tournament | 1 << level
        if rival < len(ect.finals) and _prefers_right(ect, ec, _playoff(ect, rival)):
            tournament = rival
    if len(ect.finals):
        match = ect.finals[tournament]
    while match >= ect.classes:
        is_right = _prefers_right(ect, ec, match - ect.classes)
        match = ect.matches[match].right if is_right else ect.matches[match].left
    ec.prediction = ec.score if math.isnan(ec.score) else match + 1


@export
def learn(ect: EctState, ec: Instance) -> None:
    """The right class plays until it is out, and each of its matches learns to pick it."""
    previous, played = int(ec.label) - 1, 0
    number = ect.matches[previous].winner
    is_left = ect.matches[number].left == previous
    while number:
        match, side = ect.matches[number], f32(-1 if is_left else 1)
        ec.label = side
        stack.learn(ect.base, ec, number - ect.classes)
        stack.predict(ect.base, ec, number - ect.classes)
        has_won = ec.prediction * side > 0
        following = match.winner if has_won else match.loser
        if match.is_final or not (has_won or following):
            ect.has_won[played], played = has_won, played + 1
        if not match.is_final:
            is_left = ect.matches[following].left == number
        number = following
    _learn_playoff(ect, ec, played)


@inline
def _learn_playoff(ect: EctState, ec: Instance, count: int) -> None:
    """A match teaches only where exactly one of its two sides is the right class."""
    weight = ec.weight
    for level in range(ect.height):
        for pair in range(count // 2):
            has_won, rival_has_won = ect.has_won[2 * pair], ect.has_won[2 * pair + 1]
            if has_won != rival_has_won:
                ec.label, ec.weight = -1 if has_won else 1, weight * (1 << ect.height - level - 1)
                stack.learn(ect.base, ec, _playoff(ect, 2 * pair + 1 << level))
                has_won = rival_has_won if ec.prediction > 0 else has_won
            ect.has_won[pair] = has_won
        if count % 2:
            ect.has_won[count // 2] = ect.has_won[count - 1]
        count = (count + 1) // 2
    ec.weight = weight


@inline
def _playoff(ect: EctState, tournament: int) -> int:
    """The problem in which this tournament is the first of the right side."""
    return (ect.classes - 1) * len(ect.finals) + tournament - 1


@inline
def _prefers_right(ect: EctState, ec: Instance, problem: int) -> bool:
    stack.predict(ect.base, ec, problem)
    return ec.prediction > 0
