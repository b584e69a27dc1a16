"""Shapes and samples the probabilities in a prediction."""

import math

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.exploration import Votes
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions.action_scores import sort_by_score
from pyvw_kernels.weights.randomness import advanced, uniform

_UNIFORM_EPSILON = 0.999  # vw takes any more as 1


@inline
def softmax(ec: Instance, sharpness: float) -> None:
    """The lowest score gets the highest probability."""
    lowest, total = ec.scores[0], ZERO
    for at in range(ec.count):
        lowest = min(lowest, ec.scores[at])
    for at in range(ec.count):
        ec.scores[at] = math.exp(-sharpness * (ec.scores[at] - lowest))
        total += ec.scores[at]
    for at in range(ec.count):
        ec.scores[at] /= total


@routine
def raise_to_floor(chances: Span[F32], count: int, epsilon: float, lifts_zeros: bool) -> None:
    """Move to the nearest distribution that gives each action its even share of `epsilon`.

    All that stay above the floor give up the same amount (Michelot, 1986).
    """
    if epsilon == 0:
        return
    support = 0
    for at in range(count):
        support += lifts_zeros or chances[at] != 0
    is_uniform = epsilon > f32(_UNIFORM_EPSILON)
    floor = (ONE if is_uniform else epsilon) / f32(support)
    cut, above = f32(math.inf if is_uniform else -math.inf), support + 1
    while not is_uniform:
        total, kept = ZERO, 0
        for at in range(count):
            if chances[at] - cut > floor and (lifts_zeros or chances[at] != 0):
                total, kept = total + chances[at], kept + 1
        if not 0 < kept < above:
            break
        cut, above = (f32(support - kept) * floor + total - ONE) / f32(kept), kept
    for at in range(count):
        if lifts_zeros or chances[at] != 0:
            chances[at] = floor if chances[at] - cut < floor else chances[at] - cut


@inline
def clear_votes(votes: Votes, count: int) -> None:
    for action in range(count):
        votes.probabilities[action] = votes.scores[action] = 0


@routine
def list_by_votes(votes: Votes, ec: Instance) -> None:
    """Predict the most probable action first, and among equals the one with the lowest score."""
    for action in range(ec.count):
        ec.scores[action], ec.actions[action] = votes.scores[action], action
    sort_by_score(ec)
    for rank in range(ec.count):
        votes.order[rank] = ec.actions[rank]
        ec.scores[rank], ec.actions[rank] = -votes.probabilities[ec.actions[rank]], rank
    sort_by_score(ec)
    for at in range(ec.count):
        ec.actions[at] = votes.order[ec.actions[at]]
        ec.scores[at] = votes.probabilities[ec.actions[at]]


@routine
def sample(ec: Instance, seed: int) -> int:
    """Returns a place in the prediction, whose probabilities then sum to 1."""
    total = passed = ZERO
    for at in range(ec.count):
        total += ec.scores[at]
    point, place = total * uniform(advanced(seed)), 0
    for at in range(ec.count):
        if passed <= point and ec.scores[at] > 0:
            place = at
        passed += ec.scores[at]
        ec.scores[at] /= total
    return place


@inline
def place_of(ec: Instance, action: int) -> int:
    """Where the prediction lists the action."""
    place = 0
    while place < ec.count - 1 and ec.actions[place] != action:
        place += 1
    return place
