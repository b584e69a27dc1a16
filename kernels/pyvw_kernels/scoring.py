"""Scores: the dot product of an example's features with each class's weights."""

from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.lang.lanes import LANES, floats, gather_quads, load_floats, places, shrunk
from pyvw_kernels.lang.vectors import lane, prefetch, total
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import Learner
from pyvw_kernels.records.table import Block, Table

_AHEAD = 64  # features between asking for a row and using it
_STREAM_AHEAD = 256  # the block itself comes from another core's cache
_LINE = 2 * LANES  # floats in a cache line


@export
def score_block(learner: Learner, table: Table, batch: Batch, block: Block) -> None:
    """Score without learning. Any number of threads may do so at once."""
    for index in range(block.count):
        score(learner, table, block, index, batch.examples[block.first + index].initial)


@inline
def score(learner: Learner, table: Table, block: Block, index: int, initial: float) -> None:
    start, stop = block.starts[index], block.starts[index + 1]
    gravity, contraction = f32(learner.gravity), f32(learner.contraction)
    outcome = block.outcomes[index]
    outcome.lowest, outcome.highest = learner.lowest, learner.highest
    if table.width == 1:
        block.scores[index] = (initial + _dot(table, block, start, stop, gravity)) * contraction
        return
    scored = index * table.width
    for offset in range(0, table.row_size, _LINE):
        size = min(_LINE, table.row_size - offset)
        back = max(size - LANES, 0)  # the second vector ends where the row does
        low, high = _dot_line(table, block, start, stop, offset, back, gravity)
        for at in range(0, size, table.slot_size):
            dot = lane(low, at) if at < LANES else lane(high, at - back)
            block.scores[scored] = dot * contraction
            scored += 1


@inline
def clipped(score: float, lowest: float, highest: float) -> float:
    return min(max(score, lowest), highest)


@inline
def fetch_ahead(table: Table, block: Block, count: int) -> None:
    """Ask for the next few rows that scoring will want.

    Every loop over features does, because memory works fastest on an even stream of requests.
    """
    if table.width == 1:
        at = min(block.fetched, block.starts[block.count])
        for member in range(count):
            prefetch(table.weights, block.rows[at + member] * table.row_size)
        block.fetched = at + count


@inline
def _dot(table: Table, block: Block, start: int, stop: int, gravity: float) -> float:
    """One class, with features as lanes."""
    sums = floats(0)
    for at in range(start, stop, LANES):
        prefetch(block.rows, block.fetched + _STREAM_AHEAD)
        prefetch(block.values, at + _STREAM_AHEAD)
        if block.fetched < at + _AHEAD:
            block.fetched = max(block.fetched, at + _AHEAD - LANES)
            fetch_ahead(table, block, LANES)
        else:
            fetch_ahead(table, block, 2)
        own = gather_quads(table.weights, places(block.rows, at, table.row_size, 0))[0]
        sums += (shrunk(own, gravity) if gravity else own) * load_floats(block.values, at)
    return total(sums)


@inline
def _dot_line(
    table: Table, block: Block, start: int, stop: int, offset: int, back: int, gravity: float
) -> tuple[float, float]:
    """The classes in one cache line of each row, with the line's floats as lanes."""
    weights, rows, row_size = onward(table.weights, offset), block.rows, table.row_size
    last = back + LANES - 1
    low, high, next_low, next_high = floats(0), floats(0), floats(0), floats(0)
    for group in range(start, stop, LANES):
        for ahead in range(_AHEAD, _AHEAD + LANES):
            upcoming = rows[group + ahead] * row_size
            prefetch(weights, upcoming)
            prefetch(weights, upcoming + last)
        for member in range(LANES):
            place, value = rows[group + member] * row_size, block.values[group + member]
            own_low, own_high = load_floats(weights, place), load_floats(weights, place + back)
            if gravity:
                own_low, own_high = shrunk(own_low, gravity), shrunk(own_high, gravity)
            # Two sets of sums take turns, so that an addition need not wait for the last.
            low, next_low = next_low, low + own_low * value
            high, next_high = next_high, high + own_high * value
    return low + next_low, high + next_high
