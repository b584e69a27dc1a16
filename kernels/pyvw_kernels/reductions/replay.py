"""Experience replay: an example waits at a random place in a buffer, until another takes it."""

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import ReplayBuffer, ReplayState
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.made import add_features, begin
from pyvw_kernels.weights.randomness import draw


@export
def learn(replay: ReplayState, ec: Instance) -> None:
    if replay.predicts_first:
        stack.predict(replay.base, ec, 0)
    place, size = 0, len(replay.buffer.examples)
    for _ in range(replay.replays):
        place = min(int(draw(replay.shared) * f32(size)), size - 1)
        _learn_from(replay, place)
    _store(replay.buffer, ec, place)


@export
def flush(replay: ReplayState, first: int, stop: int) -> None:
    for place in range(first, stop):
        _learn_from(replay, place)
        replay.buffer.examples[place].is_filled = False


@inline
def _store(buffer: ReplayBuffer, ec: Instance, place: int) -> None:
    example, made = buffer.examples[place], buffer.made
    begin(made, ec)
    made.block.starts[1] = place * buffer.lanes
    add_features(made, ec, ONE)
    example.is_filled, example.lanes = True, made.block.starts[1] - place * buffer.lanes
    example.offset, example.cost_count = ec.offset, ec.cost_count if buffer.classes else 0
    example.label, example.weight, example.initial = ec.label, ec.weight, ec.initial
    for at in range(example.cost_count):
        buffer.costs[place * buffer.classes + at] = ec.costs[at]


@routine
def _learn_from(replay: ReplayState, place: int) -> None:
    buffer, example, made = replay.buffer, replay.buffer.examples[place], replay.buffer.made
    if not example.is_filled:
        return
    made.block.starts[0] = made.block.fetched = place * buffer.lanes
    made.block.starts[1] = place * buffer.lanes + example.lanes
    made.offset = made.origin = example.offset
    made.label, made.weight, made.initial = example.label, example.weight, example.initial
    made.lowest, made.highest = replay.shared.lowest, replay.shared.highest
    made.cost_count = example.cost_count
    for at in range(example.cost_count):
        made.costs[at] = buffer.costs[place * buffer.classes + at]
    stack.learn(replay.base, made, 0)
