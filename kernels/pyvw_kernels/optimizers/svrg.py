"""Stochastic variance-reduced gradient (Johnson and Zhang, 2013), over an example's own features.

A slot holds the weight, its snapshot, and the whole data's gradient at the snapshot.
"""

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.lang.lanes import floats, gather_quads, scatter_quads
from pyvw_kernels.lang.vectors import select, total
from pyvw_kernels.optimizers.linear import clipped, fetch_ahead
from pyvw_kernels.optimizers.losses import first_derivative
from pyvw_kernels.optimizers.updates import (
    group_places,
    group_values,
    groups,
    rescore,
    slots_of,
    update_of,
)
from pyvw_kernels.records.solvers import SvrgState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.table import Table
from pyvw_kernels.weights.table import start_of


@export
def learn(svrg: SvrgState, ec: Instance) -> None:
    update = update_of(ec)
    slots, dots, old_dots = slots_of(update), floats(0), floats(0)
    for group in groups(update):
        own, old, _, _ = gather_quads(slots, group_places(update, group))
        dots += own * group_values(update, group)
        old_dots += old * group_values(update, group)
    rescore(ec, total(dots))
    old_prediction = clipped(ec.initial + total(old_dots), ec.lowest, ec.highest)
    old_error = first_derivative(ec.loss, old_prediction, ec.label) * ec.weight
    change = first_derivative(ec.loss, ec.prediction, ec.label) * ec.weight - old_error
    for group in groups(update):
        fetch_ahead(update.table, update.block, 6)
        where, values = group_places(update, group), group_values(update, group)
        own, old, gradient, spare = gather_quads(slots, where)
        if svrg.takes_steps:
            own -= select(values != 0, values * change + gradient / f32(svrg.count), 0) * svrg.rate
        else:
            gradient += values * old_error
        scatter_quads(slots, where, (own, old, gradient, spare))
    svrg.count += not svrg.takes_steps


@export
def take_snapshot(table: Table) -> None:
    weights = table.weights
    for row in range(table.row_count):
        if table.touched[row >> table.page_bits]:
            start = start_of(table, row)
            for at in range(start, start + table.row_size, table.slot_size):
                if weights[at] != weights[at + 1] or weights[at + 2] != 0:
                    weights[at + 1], weights[at + 2] = weights[at], 0
