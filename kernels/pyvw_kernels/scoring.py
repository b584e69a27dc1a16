"""Scores: the dot product of an example's features with each class's weights."""

from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.lang.lanes import LANES, floats, gather_quads, load_floats, places, shrunk
from pyvw_kernels.lang.vectors import prefetch, store, total
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import Learner
from pyvw_kernels.records.table import Block, Table

_AHEAD = 128  # features between asking for a row and using it
_MOST_AHEAD = 384  # past an example's end; more would evict the addresses of a long one's pages
_STREAM_AHEAD = 384  # the block itself comes from another core's cache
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
    scores = onward(block.scores, index * table.width)
    if gravity:
        _dot_rows(table, block, start, stop, gravity, scores)
    else:  # a copy of the loop without the penalty
        _dot_rows(table, block, start, stop, f32(0), scores)
    for slot in range(table.width):
        scores[slot] = scores[slot * table.slot_step] * contraction


@inline
def clipped(score: float, lowest: float, highest: float) -> float:
    return min(max(score, lowest), highest)


@inline
def fetch_ahead(table: Table, block: Block, count: int) -> None:
    """Ask for the next few rows that scoring will want.

    Every loop over features does, because memory works fastest on an even stream of requests.
    """
    if table.width == 1:
        at = min(block.fetched, block.fetch_limit)
        for member in range(count):
            prefetch(table.weights, block.rows[at + member] * table.row_size)
        block.fetched = at + count


@inline
def _dot(table: Table, block: Block, start: int, stop: int, gravity: float) -> float:
    """One class, with features as lanes."""
    sums, block.fetch_limit = floats(0), min(stop + _MOST_AHEAD, block.starts[block.count])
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
def _dot_rows(
    table: Table, block: Block, start: int, stop: int, gravity: float, sums: Span[F32]
) -> None:
    """Many classes, with a row's floats as lanes. Those that are not weights are summed in vain."""
    size = table.width * table.slot_step
    ahead = _AHEAD if size <= 2 * _LINE else 2 * LANES
    for offset in range(0, size, LANES):
        store(sums, offset, floats(0))
    for group in range(start, stop, LANES):
        prefetch(block.rows, group + _STREAM_AHEAD)
        prefetch(block.values, group + _STREAM_AHEAD)
        where = places(block.rows, group, table.row_size, 0)
        for offset in range(0, size, LANES):
            weights, even, odd = onward(table.weights, offset), floats(0), floats(0)
            for member in range(LANES):
                prefetch(weights, block.rows[group + ahead + member] * table.row_size)
                own = load_floats(weights, where[member])
                own = shrunk(own, gravity) if gravity else own
                # Two sums take turns, so that an addition need not wait for the last.
                even, odd = odd, even + own * block.values[group + member]
            store(sums, offset, load_floats(sums, offset) + (even + odd))
