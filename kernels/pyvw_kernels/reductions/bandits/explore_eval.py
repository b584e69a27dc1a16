"""Replays a log to an explorer by rejection sampling (Dudík et al., 2012).

The events that it learns from then look as if it had chosen their actions itself.
"""

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.exploration import ExploreEvalState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.distributions import place_of
from pyvw_kernels.reductions.bandits.exploration import chosen_action
from pyvw_kernels.weights.randomness import draw


@export
def learn(state: ExploreEvalState, ec: Instance) -> None:
    stack.predict(state.base, ec, 0)
    chosen = chosen_action(ec)
    line, own = ec.lines[chosen], ec.scores[place_of(ec, chosen)]
    logged, weight = line.probability, line.weight
    chance = _chance_to_accept(state, own / logged)
    if draw(state.shared) < chance:
        for action in range(ec.line_count):
            ec.lines[action].weight = weight * max(chance, ONE)
        state.replay.updates += 1
        state.replay.update_weight += line.weight
        line.probability = own
        stack.update(state.base, ec, 0)
        line.probability = logged


@inline
def _chance_to_accept(state: ExploreEvalState, ratio: float) -> float:
    replay = state.replay
    if state.adapts_multiplier:
        replay.multiplier = min(replay.multiplier, ONE / ratio)
    chance = ratio * replay.multiplier
    replay.violations += chance > 1 + 1e-6
    if state.target_rate and replay.chance_sum > 0:
        replay.rate = state.target_rate * f32(replay.events) / replay.chance_sum
    replay.events += 1
    replay.chance_sum += chance
    return chance * replay.rate
