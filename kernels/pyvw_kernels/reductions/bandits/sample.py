"""Draws an action from the base's probabilities, and lists it first."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.parsing.characters import load_word, word_of
from pyvw_kernels.parsing.hashing import hash_name
from pyvw_kernels.records.exploration import SampleState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.distributions import place_of, sample
from pyvw_kernels.reductions.bandits.exploration import chosen_action
from pyvw_kernels.weights.randomness import advanced

_SEED, _SEED_SIZE = word_of(b"seed="), 5


@export
def predict(sampler: SampleState, ec: Instance) -> None:
    """A tag that starts with `seed=` decides the draw."""
    stack.predict(sampler.base, ec, 0)
    batch, head, seed = ec.batch, ec.block.first + ec.head, sampler.shared.random_state
    start, end = batch.examples[head].first_tag_byte, batch.examples[head + 1].first_tag_byte
    if end - start > _SEED_SIZE and load_word(batch.tags, start) & (1 << 40) - 1 == _SEED:
        seed = hash_name(sampler.parser, batch.tags, start + _SEED_SIZE, end, 0)
    else:
        sampler.shared.random_state = advanced(seed)
    _move_first(ec, sample(ec, seed))


@export
def learn(sampler: SampleState, ec: Instance) -> None:
    """The log has drawn already."""
    stack.predict(sampler.base, ec, 0)
    update(sampler, ec)
    _move_first(ec, place_of(ec, chosen_action(ec)))


@export
def update(sampler: SampleState, ec: Instance) -> None:
    stack.update(sampler.base, ec, 0)


@inline
def _move_first(ec: Instance, place: int) -> None:
    ec.scores[0], ec.scores[place] = ec.scores[place], ec.scores[0]
    ec.actions[0], ec.actions[place] = ec.actions[place], ec.actions[0]
