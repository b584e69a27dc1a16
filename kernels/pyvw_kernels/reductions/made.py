"""Builds the example that a layer makes up for its base.

Its features are cells: it sees the weight table with every slot as a row of its own.
"""

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.lanes import LANES, floats, integers, load_floats, load_integers
from pyvw_kernels.lang.vectors import store
from pyvw_kernels.records.stack import Instance, Link
from pyvw_kernels.reductions import stack


@inline
def begin(made: Instance, ec: Instance) -> None:
    """An example with no features yet, and all else as in `ec`."""
    made.block.starts[1], made.head, made.source = 0, ec.head, ec.source
    made.offset = made.origin = ec.offset
    made.label, made.weight, made.initial, made.loss = ec.label, ec.weight, ec.initial, ec.loss
    made.lowest, made.highest, made.prediction = ec.lowest, ec.highest, ec.prediction


@inline
def add_features(made: Instance, ec: Instance, factor: float) -> None:
    """Append those of the example at hand in `ec`, with their values multiplied."""
    add_lanes(made, ec, ec.block.starts[ec.line], ec.block.starts[ec.line + 1], factor)


@inline
def add_lanes(made: Instance, ec: Instance, start: int, stop: int, factor: float) -> None:
    source, block, end = ec.block, made.block, made.block.starts[1]
    row_cells = ec.table.row_size // ec.table.slot_size
    for at in range(start, stop, LANES):
        cells = load_integers(source.rows, at) * row_cells + (ec.offset - ec.origin)
        store(block.rows, end, cells)
        store(block.values, end, load_floats(source.values, at) * factor)
        end += LANES
    block.starts[1] = end


@inline
def add_blank(made: Instance, count: int) -> int:
    """Append room for this many different cells, all padding so far. Returns where it starts."""
    block, start = made.block, made.block.starts[1]
    block.starts[1] = start + (count + LANES - 1 & -LANES)
    for at in range(start, block.starts[1], LANES):
        store(block.rows, at, integers(made.table.padding))
        store(block.values, at, floats(0))
    return start


@inline
def predict_made(base: Link, made: Instance, ec: Instance) -> None:
    """Its prediction becomes that of `ec`."""
    stack.predict(base, made, 0)
    ec.score, ec.prediction = made.score, made.prediction


@inline
def learn_made(base: Link, made: Instance, ec: Instance) -> None:
    stack.learn(base, made, 0)
    ec.score, ec.prediction = made.score, made.prediction
