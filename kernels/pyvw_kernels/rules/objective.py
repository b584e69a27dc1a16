"""The passes of a batch optimiser: they sum the loss and its derivatives, and move no weight.

A slot holds the weight, the summed slopes, the search direction and the summed second derivatives.
"""

from pyvw_kernels.lang.core import export, f64, inline, onward
from pyvw_kernels.lang.lanes import LANES, floats, gather_quads, load_floats, places, scatter_quads
from pyvw_kernels.lang.vectors import total
from pyvw_kernels.learning import online_learner
from pyvw_kernels.losses import bend, slope, value
from pyvw_kernels.records.learning import Learner, Task
from pyvw_kernels.records.rules import CURVATURE, DIRECTION, FIRST_GRADIENT, SLOPE
from pyvw_kernels.records.table import Block, Table


@inline
def _add_example(
    learner: Learner,
    task: Task,
    table: Table,
    block: Block,
    index: int,
    slot: int,
    prediction: float,
    label: float,
    weight: float,
) -> None:
    objective, start, stop = learner.objective, block.starts[index], block.starts[index + 1]
    weights, row_size = onward(table.weights, slot * table.slot_size), table.row_size
    if objective.phase == CURVATURE:
        sums = floats(0)
        for at in range(start, stop, LANES):
            direction = gather_quads(weights, places(block.rows, at, row_size, 0))[DIRECTION]
            sums += direction * load_floats(block.values, at)
        along = f64(total(sums))
        objective.curvature += along * along * bend(task.loss, prediction, label) * weight
        return

    objective.loss += value(task.loss, prediction, label) * weight
    error = slope(task.loss, prediction, label) * weight
    if objective.phase == FIRST_GRADIENT:
        objective.weight += weight
        curve = bend(task.loss, prediction, label) * weight
        for at in range(start, stop, LANES):
            where, values = places(block.rows, at, row_size, 0), load_floats(block.values, at)
            own, slopes, _, bends = gather_quads(weights, where)
            slopes, bends = slopes + values * error, bends + values * curve * values
            scatter_quads(weights, where, (own, slopes, floats(1), bends))  # 1 marks it as in use
        return
    for at in range(start, stop if error else start, LANES):
        where = places(block.rows, at, row_size, SLOPE)
        for lane in range(LANES):
            weights[where[lane]] += error * block.values[at + lane]


learn = export(online_learner(_add_example))
