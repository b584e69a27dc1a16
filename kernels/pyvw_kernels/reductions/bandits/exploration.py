"""What the bandit layers have in common.

The label is in `ec.lines`: the chosen action's has a cost, and the others have NaN. A prediction
lists the actions, as places in `ec.lines`, each with a score or a probability. `update` restores
the label, and leaves the prediction as it was.
"""

import math

from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.records.stack import Instance

_TIE_TOLERANCE = 1e-4


@inline
def chosen_action(ec: Instance) -> int:
    """The action whose cost is known. The event must have one."""
    action = 0
    while action < ec.line_count - 1 and math.isnan(ec.lines[action].cost):
        action += 1
    return action


@inline
def count_tied(ec: Instance, first_only: int) -> int:
    """How many actions share the top of the ranking."""
    count, best = 1, ec.scores[0]
    while count < ec.count and not first_only:
        score = ec.scores[count]
        if not abs(score - best) <= f32(_TIE_TOLERANCE) * (abs(score) + abs(best)):
            break
        count += 1
    return count


@inline
def overflow(ec: Instance) -> float:
    """0, or NaN if a score is. Added to a probability, it lets the run notice."""
    has_nan = False
    for at in range(ec.count):
        has_nan |= math.isnan(ec.scores[at])
    return f32(math.nan if has_nan else 0)
