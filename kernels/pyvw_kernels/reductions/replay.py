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
    place, size = 0, len(replay.buffer.memories)
    for _ in range(replay.replays):
        place = min(int(draw(replay.shared) * f32(size)), size - 1)
        _learn_from(replay, place)
    _remember(replay.buffer, ec, place)


@export
def flush(replay: ReplayState, first: int, stop: int) -> None:
    for place in range(first, stop):
        _learn_from(replay, place)
        replay.buffer.memories[place].is_filled = False


@inline
def _remember(buffer: ReplayBuffer, ec: Instance, place: int) -> None:
    memory, made = buffer.memories[place], buffer.made
    begin(made, ec)
    made.block.starts[1] = place * buffer.lanes
    add_features(made, ec, ONE)
    memory.is_filled, memory.lanes = True, made.block.starts[1] - place * buffer.lanes
    memory.offset, memory.cost_count = ec.offset, ec.cost_count if buffer.classes else 0
    memory.label, memory.weight, memory.initial = ec.label, ec.weight, ec.initial
    for at in range(memory.cost_count):
        buffer.costs[place * buffer.classes + at] = ec.costs[at]


@routine
def _learn_from(replay: ReplayState, place: int) -> None:
    buffer, memory, made = replay.buffer, replay.buffer.memories[place], replay.buffer.made
    if not memory.is_filled:
        return
    made.block.starts[0] = made.block.fetched = place * buffer.lanes
    made.block.starts[1] = place * buffer.lanes + memory.lanes
    made.offset = made.origin = memory.offset
    made.label, made.weight, made.initial = memory.label, memory.weight, memory.initial
    made.lowest, made.highest = replay.shared.lowest, replay.shared.highest
    made.cost_count = memory.cost_count
    for at in range(memory.cost_count):
        made.costs[at] = buffer.costs[place * buffer.classes + at]
    stack.learn(replay.base, made, 0)
