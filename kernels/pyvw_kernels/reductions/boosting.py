"""Online boosting (Beygelzimer, Kale and Luo, 2015).

Each member weighs an example by how far those before it are from getting it right.
"""

import math

from pyvw_kernels.labels.evaluation import sigmoid
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.lang.vectors import sqrt
from pyvw_kernels.optimizers.linear import clipped
from pyvw_kernels.optimizers.losses import ONE, TWO, ZERO
from pyvw_kernels.records.ensembles import ADABOOST_OL, BBM, Booster, BoostingState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions.members import learn_member, output_of, score_all
from pyvw_kernels.weights.randomness import draw

_MISTAKE_FACTOR = f32(0.36788)  # 1 / e


@export
def fill_binomial(booster: Booster, edge: float) -> None:
    chances, size = booster.binomial, len(booster.alphas)
    chances[0] = 1
    for row in range(0, size * (size - 1), size):
        for at in range(row, row + row // size + 1):
            chances[at + size] += chances[at] * (0.5 - edge)
            chances[at + size + 1] += chances[at] * (0.5 + edge)


@export
def predict(state: BoostingState, ec: Instance) -> None:
    _finish(ec, _combine(state, ec))


@export
def learn(state: BoostingState, ec: Instance) -> None:
    members, booster, prediction = state.members, state.booster, _combine(state, ec)
    if members.is_output and booster.algorithm == ADABOOST_OL:
        draw(members.shared)  # vw predicts, and then draws again to learn
    booster.rounds += 1
    rate, margin, count = f32(4) / sqrt(f32(booster.rounds)), ZERO, len(booster.alphas)
    for member in range(count):
        agreement = ec.label * output_of(members, ec, member)
        if booster.algorithm == BBM:
            weight = _pivotal_chance(booster, count - 1 - member, margin)
            margin += agreement
        else:
            weight, alpha = sigmoid(-margin), booster.alphas[member]
            margin += agreement * alpha
            booster.alphas[member] = clipped(alpha + rate * agreement * sigmoid(-margin), -TWO, TWO)
        if booster.algorithm == ADABOOST_OL and margin < 0:
            booster.stop_chances[member] *= _MISTAKE_FACTOR
        learn_member(state.base, members, ec, member, ec.weight * weight)
    if booster.algorithm == ADABOOST_OL:
        _normalize(booster)
    _finish(ec, prediction)


@inline
def _combine(state: BoostingState, ec: Instance) -> float:
    members, booster, total, passed = state.members, state.booster, ZERO, ZERO
    score_all(state.base, members, ec)
    stop = draw(members.shared) if booster.algorithm == ADABOOST_OL else f32(math.inf)
    for member in range(len(booster.alphas)):
        if passed <= stop:
            total += output_of(members, ec, member) * booster.alphas[member]
        passed += booster.stop_chances[member]
    return total


@inline
def _finish(ec: Instance, prediction: float) -> None:
    """A sum of members is not clipped."""
    ec.score = ec.prediction = prediction
    ec.lowest, ec.highest = -math.inf, math.inf


@inline
def _pivotal_chance(booster: Booster, later: int, margin: float) -> float:
    """That the later members will leave this one the deciding vote."""
    needed = (f32(later + 1) - margin) / TWO
    if not 0 <= needed < later + 1:
        return ZERO
    return f32(booster.binomial[later * len(booster.alphas) + int(needed)])


@inline
def _normalize(booster: Booster) -> None:
    total = ZERO
    for member in range(len(booster.alphas)):
        total += booster.stop_chances[member]
    for member in range(len(booster.alphas)):
        booster.stop_chances[member] /= total if total else ONE
