"""--initial_weight, --random_weights and --constant."""

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import WEIGHT, Model
from pyvw_cli.reductions.inner import Wrapper, as_signed
from pyvw_kernels.records.features import CONSTANT_HASH

find_cell, _randomise = Kernel("starting.find_cell"), Kernel("starting.randomise")


def bias_cells(model: Model) -> range:
    """For each class, the cell of the constant feature's weight."""
    first = find_cell(model.table, CONSTANT_HASH << model.table.width_bits)
    step = model.rule.slots_per_class
    return range(first, first + model.task.classes * step, step)


def set_weights(model: Model) -> None:
    options, table = model.options, model.table
    if options.initial_weight:
        model.weights.fill(WEIGHT, options.initial_weight)
    elif options.random_weights:
        model.weights.expect_rows(table.row_count)
        state = _randomise(table, as_signed(options.random_seed))
        if isinstance(model.rule, Wrapper):
            model.rule.inner.random_state = state
    if options.constant:
        for cell in bias_cells(model):
            place, slot = divmod(cell, table.width)
            table.weights[place * table.row_size + slot * table.slot_step] = options.constant
