"""RegCB: the actions that could be the best, or the one that could cost least."""

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.exploration import ConfidenceState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.bandits.confidence import bound_costs, regress
from pyvw_kernels.reductions.bandits.distributions import raise_to_floor
from pyvw_kernels.reductions.bandits.exploration import overflow


@export
def predict(regcb: ConfidenceState, ec: Instance) -> None:
    stack.predict(regcb.base, ec, 0)
    taint, lower, best = overflow(ec), regcb.lower_bounds, 0
    limit = bound_costs(regcb, ec, not regcb.is_optimistic)
    for action in range(ec.count):
        best = action if lower[action] < lower[best] else best
    limit = lower[best] if regcb.is_optimistic else max(limit, lower[best])
    takes_one = regcb.is_optimistic and regcb.first_only
    for at in range(ec.count):
        action = ec.actions[at]
        ec.scores[at] = f32(action == best if takes_one else lower[action] <= limit)
    if not regcb.is_optimistic:  # under --regcbopt, vw leaves each of a tie at 1
        raise_to_floor(ec.scores, ec.count, ONE, False)
    ec.scores[0] += taint


@export
def learn(regcb: ConfidenceState, ec: Instance) -> None:
    regress(regcb, ec)
