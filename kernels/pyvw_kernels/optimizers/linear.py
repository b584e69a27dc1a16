"""Linear prediction, which all optimizers share: features times one copy of the weights."""

from collections.abc import Callable

from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.lang.lanes import LANES, floats, gather_quads, load_floats, places, soft_threshold
from pyvw_kernels.lang.vectors import Vector, lane, loader, prefetch, splatter, store, total
from pyvw_kernels.lang.wide import WIDE
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.stack import Instance, SharedData, Targets
from pyvw_kernels.records.table import Block, Table

_AHEAD = 128  # features between asking for a row and using it
_MAX_AHEAD = 384  # past an example's end; more would evict the addresses of a long one's pages
_STREAM_AHEAD = 384  # the block itself comes from another core's cache


@export
def predict(shared: SharedData, ec: Instance) -> None:
    ec.score = score_line(shared, ec.table, ec.block, ec.line, ec.offset - ec.origin, ec.initial)
    ec.prediction = clipped(ec.score, ec.lowest, ec.highest)


@export
def multipredict(shared: SharedData, ec: Instance, targets: Targets) -> None:
    """Floats of a row that are not weights are summed in vain."""
    table, block, scores, count = ec.table, ec.block, targets.scores, targets.problems
    weights = onward(table.weights, (ec.offset - ec.origin) * table.slot_step)
    size, gravity = count * table.slot_step, f32(shared.gravity)
    if gravity:
        _dot_by_eight(table, weights, size, block, ec.line, gravity, scores)
    elif size <= LANES:
        _dot_by_eight(table, weights, size, block, ec.line, f32(0), scores)
    else:
        _dot_by_sixteen(table, weights, size, block, ec.line, f32(0), scores)
    for slot in range(count):
        scores[slot] = (ec.initial + scores[slot * table.slot_step]) * f32(shared.contraction)


@export
def predict_lines(shared: SharedData, ec: Instance) -> None:
    """The features that the event's lines have in common are scored once."""
    block, last = ec.block, ec.lines[ec.line_count - 1].index
    # Learning from these lines is the time to ask for the next event's rows.
    following = 2 * block.starts[last + 1] - block.starts[ec.lines[0].index]
    block.fetch_limit = max(block.fetch_limit, min(following, block.starts[block.count]))
    if is_usual(shared, ec.table):
        _score_lines(shared, ec)
    else:
        _score_lines(shared, ec)


@inline
def is_usual(shared: SharedData, table: Table) -> bool:
    """Loops get a copy for this case, in which the compiler knows what it tests."""
    return table.width == 1 and table.row_size == 4 and f32(shared.gravity) == 0


@inline
def _score_lines(shared: SharedData, ec: Instance) -> None:
    table, block, slot, gravity = ec.table, ec.block, ec.offset - ec.origin, f32(shared.gravity)
    common, has_common = f32(0), False
    for at in range(ec.line_count):
        line = ec.lines[at]
        own_stop, own_start = block.shared[2 * line.index], block.shared[2 * line.index + 1]
        if own_stop < own_start and not has_common:
            common = total(_dot(table, block, own_stop, own_start, slot, gravity))
            has_common = True
        sums = _dot(table, block, block.starts[line.index], own_stop, slot, gravity)
        sums += _dot(table, block, own_start, block.starts[line.index + 1], slot, gravity)
        dot = total(sums) + (common if own_stop < own_start else f32(0))
        line.score = (ec.initial + dot) * f32(shared.contraction)


@inline
def score_line(
    shared: SharedData, table: Table, block: Block, line: int, slot: int, initial: float
) -> float:
    dot = _dot(table, block, block.starts[line], block.starts[line + 1], slot, f32(shared.gravity))
    return (initial + total(dot)) * f32(shared.contraction)


@inline
def weight_at(shared: SharedData, cells: Table, cell: int) -> float:
    stored = floats(cells.weights[cell * cells.slot_size])
    return lane(soft_threshold(stored, f32(shared.gravity)), 0) * f32(shared.contraction)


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
def _dot(table: Table, block: Block, start: int, stop: int, slot: int, gravity: float) -> Vector:
    """One copy, with features as lanes."""
    weights = onward(table.weights, slot * table.slot_step)
    sums, limit = floats(0), min(stop + _MAX_AHEAD, block.starts[block.count])
    block.fetch_limit = max(block.fetch_limit, limit)
    for at in range(start, stop, LANES):
        prefetch(block.rows, block.fetched + _STREAM_AHEAD)
        prefetch(block.values, at + _STREAM_AHEAD)
        if table.width > 1:
            for place in places(block.rows, at + _AHEAD // 2, table.row_size, 0):
                prefetch(weights, place)
        elif block.fetched < at + _AHEAD:
            block.fetched = max(block.fetched, at + _AHEAD - LANES)
            fetch_ahead(table, block, LANES)
        else:
            fetch_ahead(table, block, 2)
        own = gather_quads(weights, places(block.rows, at, table.row_size, 0))[0]
        sums += (soft_threshold(own, gravity) if gravity else own) * load_floats(block.values, at)
    return sums


def _row_scorer(count: int) -> Callable[..., None]:
    """Make the scoring of many copies, with `count` of a row's floats as lanes."""
    load, splat = loader(F32, count), splatter(F32, count)

    @inline
    def dot_rows(
        table: Table,
        first: Span[F32],
        size: int,
        block: Block,
        line: int,
        gravity: float,
        sums: Span[F32],
    ) -> None:
        ahead = _AHEAD if size <= 2 * WIDE else 2 * LANES
        for offset in range(0, size, count):
            store(sums, offset, splat(0))
        for group in range(block.starts[line], block.starts[line + 1], LANES):
            prefetch(block.rows, group + _STREAM_AHEAD)
            prefetch(block.values, group + _STREAM_AHEAD)
            where = places(block.rows, group, table.row_size, 0)
            for offset in range(0, size, count):
                weights, even, odd = onward(first, offset), splat(0), splat(0)
                for member in range(LANES):
                    prefetch(weights, block.rows[group + ahead + member] * table.row_size)
                    own = load(weights, where[member])
                    own = soft_threshold(own, gravity) if gravity else own
                    # Two sums take turns, so that an addition need not wait for the last.
                    even, odd = odd, even + own * block.values[group + member]
                store(sums, offset, load(sums, offset) + (even + odd))

    return dot_rows


_dot_by_eight, _dot_by_sixteen = _row_scorer(LANES), _row_scorer(WIDE)
