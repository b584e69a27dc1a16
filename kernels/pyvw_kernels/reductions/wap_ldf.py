"""Weighted all pairs (Beygelzimer et al., 2005): learns which of each two lines costs more.

It predicts as `csoaa_ldf` does.
"""

from pyvw_kernels.lang.core import export, f32, inline, onward
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.reductions import LdfState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.action_scores import sort_by_score
from pyvw_kernels.reductions.made import add_features, add_lanes, begin


@export
def learn(ldf: LdfState, ec: Instance) -> None:
    values, pair = _values_of_costs(ec), ldf.pair
    for first in range(ec.line_count):
        for second in range(first + 1, ec.line_count):
            weight = abs(values[second] - values[first])
            if weight < 1e-6:
                continue
            stack.select(ec, ec.lines[first])
            begin(pair, ec)
            # Where features repeat, their order matters. This is vw's.
            line, starts = ec.line, ec.block.starts
            add_lanes(pair, ec, starts[line], ec.block.shared[2 * line + 1], ONE)
            stack.select(ec, ec.lines[second])
            add_features(pair, ec, -ONE)
            add_lanes(pair, ec, ec.block.shared[2 * line + 1], starts[line + 1], ONE)
            pair.label = -1 if ec.lines[first].cost < ec.lines[second].cost else 1
            pair.weight, pair.initial = weight, 0
            stack.learn(ldf.base, pair, 0)
            ec.lowest, ec.highest = pair.lowest, pair.highest


@inline
def _values_of_costs(ec: Instance) -> Span[F32]:
    """For each line, the paper's integral of one over the number of cheaper lines."""
    ec.count = ec.line_count
    for at in range(ec.count):
        ec.scores[at], ec.actions[at] = ec.lines[at].cost, at
    sort_by_score(ec)
    values, value = onward(ec.scores, ec.count), ZERO
    for rank in range(ec.count):
        if rank:
            value += (ec.scores[rank] - ec.scores[rank - 1]) / f32(rank)
        values[ec.actions[rank]] = value
    return values
