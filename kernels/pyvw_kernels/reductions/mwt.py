"""Multiworld testing: a feature is a policy, and its value the action that it would have taken.

The prediction lists each policy's mean cost so far, by inverse propensity.
"""

import math

from pyvw_kernels.features.ranges import features_of, segments
from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.records.batch import UNLABELLED, Cost
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import MwtState
from pyvw_kernels.reductions import key_index


@export
def predict(mwt: MwtState, ec: Instance) -> None:
    _test_policies(mwt, ec)


@export
def learn(mwt: MwtState, ec: Instance) -> None:
    _test_policies(mwt, ec)


@export
def number_policies(mwt: MwtState, ec: Instance, limit: int) -> int:
    """Note the block's new ones, up to one past the limit. Returns whether all is well."""
    lines, index = ec.namespaces, mwt.table.index
    for line in range(lines.count):
        is_logged = ec.batch.examples[ec.block.first + line].role != UNLABELLED
        for segment in segments(lines, line):
            if is_logged and mwt.has_policies[lines.segments[segment].namespace]:
                for feature in features_of(lines, segment):
                    key, action = _key_of(ec, feature), lines.values[feature]
                    if action < 0 or action != math.floor(action):
                        return False
                    if index.count <= limit and key_index.find(index, key) < 0:
                        key_index.add(index, key)
    return True


@inline
def _key_of(ec: Instance, feature: int) -> int:
    return ec.namespaces.hashes[feature] & (ec.table.row_count - 1)


@inline
def _test_policies(mwt: MwtState, ec: Instance) -> None:
    table = mwt.table
    for at in range(ec.cost_count):
        if not math.isnan(ec.costs[at].cost):
            _count_event(mwt, ec, ec.costs[at])
            break
    ec.count = table.reached
    for policy in range(ec.count):
        ec.scores[policy] = f32(table.entries[policy].cost) / f32(table.events)


@inline
def _count_event(mwt: MwtState, ec: Instance, logged: Cost) -> None:
    """Of a policy that a line names twice, the last action counts."""
    table, lines = mwt.table, ec.namespaces
    table.events += 1
    for segment in segments(lines, ec.source):
        own = features_of(lines, segment)
        if mwt.has_policies[lines.segments[segment].namespace]:
            for feature in range(own.stop - 1, own.start - 1, -1):
                number = key_index.find(table.index, _key_of(ec, feature))
                policy, table.reached = table.entries[number], max(table.reached, number + 1)
                if policy.last_event != table.events and lines.values[feature] == logged.label:
                    policy.cost += logged.cost / logged.probability
                policy.last_event = table.events
