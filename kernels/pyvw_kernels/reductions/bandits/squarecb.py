"""SquareCB (Foster and Rakhlin, 2020): a probability is inverse to the gap from the best score."""

from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.exploration import ConfidenceState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.confidence import bound_costs, regress
from pyvw_kernels.reductions.bandits.distributions import raise_to_floor
from pyvw_kernels.reductions.bandits.exploration import overflow


@export
def predict(square: ConfidenceState, ec: Instance) -> None:
    stack.predict(square.base, ec, 0)
    gamma = square.gamma_scale * f32(f64(square.counter[0]) ** f64(square.gamma_exponent))
    taint = overflow(ec)
    if square.eliminates:
        _weigh_survivors(square, ec, gamma)
    else:
        others = ZERO
        for at in range(1, ec.count):
            ec.scores[at] = ONE / (f32(ec.count) + gamma * (ec.scores[at] - ec.scores[0]))
            others += ec.scores[at]
        ec.scores[0] = ONE - others
        raise_to_floor(ec.scores, ec.count, square.epsilon, True)
    ec.scores[0] += taint


@inline
def _weigh_survivors(square: ConfidenceState, ec: Instance, gamma: float) -> None:
    """vw has 1 for the paper's number of survivors. So has this, unless the sum would pass 1."""
    limit, lower = bound_costs(square, ec, True), square.lower_bounds
    best, survivors, others = -1, 0, ZERO
    for at in range(ec.count):
        if lower[ec.actions[at]] <= limit:
            best, survivors = at if best < 0 else best, survivors + 1
            others += ONE / (ONE + gamma * (ec.scores[at] - ec.scores[best])) * f32(at > best)
    best = max(best, 0)
    spread, lowest, others = ONE if others <= 1 else f32(survivors), ec.scores[best], ZERO
    for at in range(ec.count):
        is_rival = at != best and lower[ec.actions[at]] <= limit
        ec.scores[at] = ONE / (spread + gamma * (ec.scores[at] - lowest)) if is_rival else ZERO
        others += ec.scores[at]
    ec.scores[best] = ONE - others


@export
def learn(square: ConfidenceState, ec: Instance) -> None:
    regress(square, ec)
