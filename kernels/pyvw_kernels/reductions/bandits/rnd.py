"""Random network distillation (Burda et al., 2018).

Extra policies learn to copy a random function. Where they fail, the features are unfamiliar.
"""

import math

from pyvw_kernels.features.expansion import FNV_PRIME
from pyvw_kernels.features.ranges import features_in, features_of, segments
from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.optimizers.losses import ONE, TWO, ZERO
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.exploration import RndState
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.distributions import raise_to_floor, softmax
from pyvw_kernels.reductions.bandits.exploration import chosen_action
from pyvw_kernels.weights.variates import gaussian

_EULER_GAMMA, _MIN_BONUS = 0.5772156649, 1e-3


@export
def predict(rnd: RndState, ec: Instance) -> None:
    bonuses, largest = rnd.bonuses, f32(_MIN_BONUS)
    for action in range(ec.line_count):
        bonuses[action] = 0
    for policy in range(1, rnd.size + 1):
        stack.predict(rnd.base, ec, policy)
        for at in range(ec.count):
            error = ec.scores[at] - _prior(rnd, ec, ec.actions[at], policy)
            bonuses[ec.actions[at]] += error * error
    for action in range(ec.line_count):
        bonuses[action] = math.sqrt(bonuses[action] / f32(rnd.size))
        largest = max(largest, bonuses[action])
    stack.predict(rnd.base, ec, 0)
    for at in range(ec.count):
        ec.scores[at] -= f32(_EULER_GAMMA) * (bonuses[ec.actions[at]] - largest)
    softmax(ec, ONE / largest)
    raise_to_floor(ec.scores, ec.count, rnd.epsilon, True)


@export
def learn(rnd: RndState, ec: Instance) -> None:
    chosen = chosen_action(ec)
    line = ec.lines[chosen]
    cost, probability = line.cost, line.probability
    for policy in range(1, rnd.size + 1):
        noise, rnd.shared.random_state = gaussian(rnd.shared.random_state)
        line.cost, line.probability = rnd.alpha * noise + _prior(rnd, ec, chosen, policy), ONE
        stack.update(rnd.base, ec, policy)
    line.cost, line.probability = cost, probability
    stack.update(rnd.base, ec, 0)


@routine
def _prior(rnd: RndState, ec: Instance, action: int, policy: int) -> float:
    """The random function: Gaussian weights, times the features over their length."""
    lines, line = ec.namespaces, ec.lines[action].index
    offset = (ec.offset + rnd.base.step * (rnd.size + 1) * policy) * rnd.offset_scale
    dot = square = ZERO
    for segment in segments(lines, line):
        for at in features_of(lines, segment):
            value = lines.values[at] * f32(rnd.is_linear[lines.segments[segment].namespace])
            dot += value * gaussian(lines.indices[at] * rnd.index_scale + offset)[0]
            square += value * value
    if rnd.has_constant:
        dot, square = dot + gaussian(CONSTANT_HASH * rnd.index_scale + offset)[0], square + ONE
    term = 0
    while term < len(rnd.interactions):
        more_dot, more_square = _sum_products(rnd, lines, line, term, offset)
        dot, square = dot + more_dot, square + more_square
        term += rnd.interactions[term] + 1
    return rnd.prior_scale * dot / math.sqrt(TWO * max(square, f32(1e-12)))


@inline
def _sum_products(
    rnd: RndState, lines: Batch, line: int, term: int, offset: int
) -> tuple[float, float]:
    """Over one interaction's features. Unlike the expander's, their indices keep all 64 bits."""
    terms, depth, dot, square = rnd.interactions, 0, ZERO, ZERO
    factor, own = rnd.factors[0], features_in(lines, line, terms[term + 1])
    factor.at, factor.end, factor.hash, factor.value = own.start, own.stop, 0, 1
    while depth >= 0:
        factor = rnd.factors[depth]
        at = factor.at
        if at == factor.end:
            depth -= 1
            continue
        factor.at += 1
        index = factor.hash ^ (lines.indices[at] * rnd.index_scale)
        value = factor.value * lines.values[at]
        if depth + 1 == terms[term]:
            dot, square = dot + value * gaussian(index + offset)[0], square + value * value
            continue
        depth += 1
        factor, namespace = rnd.factors[depth], terms[term + 1 + depth]
        own = features_in(lines, line, namespace)
        factor.at = at if namespace == terms[term + depth] and not rnd.permutes else own.start
        factor.end, factor.hash, factor.value = own.stop, index * FNV_PRIME, value
    return dot, square
