"""Finds the actions that a single line allows."""

import math

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.records.actions import Allowed
from pyvw_kernels.records.stack import Instance


@inline
def allow_all(allowed: Allowed) -> None:
    allowed.count = allowed.total
    for action in range(allowed.total):
        allowed.actions[action] = action


@routine
def allow_listed(allowed: Allowed, ec: Instance, first: int) -> None:
    """Those in the label's list, which counts from `first`; without any, all. Keeps their costs."""
    for action in range(allowed.total):
        allowed.actions[action], allowed.costs[action] = False, f32(math.nan)
    for at in range(ec.cost_count):
        action = int(ec.costs[at].label) - first
        if 0 <= action < allowed.total:
            allowed.actions[action], allowed.costs[action] = True, ec.costs[at].cost
    allowed.count = 0
    for action in range(allowed.total):
        if allowed.actions[action]:
            allowed.actions[allowed.count] = action
            allowed.count += 1
    if allowed.count == 0:
        allow_all(allowed)


@inline
def allow_logged(allowed: Allowed, ec: Instance) -> None:
    """A bandit's label that has only the action taken is no list."""
    if ec.cost_count == 1 and not math.isnan(ec.costs[0].cost):
        allow_all(allowed)
    else:
        allow_listed(allowed, ec, 1)


@inline
def find_logged(ec: Instance) -> int:
    """Where the label's list has the action taken, or -1."""
    for at in range(ec.cost_count):
        if not math.isnan(ec.costs[at].cost):
            return at
    return -1
