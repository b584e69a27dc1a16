"""The options that start the weights at something other than zero."""

import math

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.state import ModelState
from pyvw_cli.reductions.optimizers.optimizer import WEIGHT

_randomize = Kernel("weights.starting.randomize")
_draw_normal = Kernel("weights.normal.draw")


def set_weights(model: ModelState) -> None:
    options, table = model.options, model.table
    if options.initial_weight:
        model.weights.fill(WEIGHT, options.initial_weight)
    elif options.random_weights:
        model.weights.expect_rows(table.row_count)
        model.shared.random_state = _randomize(table, model.shared.random_state)
    elif options.draws_weights:
        model.weights.expect_rows(table.row_count)
        _draw_normal(table, model.optimizer.vw_stride, not options.normal_weights)
    if options.constant:
        step = math.prod(layer.problems for layer in model.stack.layers if layer.makes_features)
        for cell in model.parameters.bias_cells(step):
            place, slot = divmod(cell, table.width)
            table.weights[place * table.row_size + slot * table.slot_step] = options.constant
