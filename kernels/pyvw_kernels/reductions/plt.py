"""Probabilistic label trees (Jasinska et al., 2016).

Each node learns whether an example has a label below it, given that its parent has one. A label's
probability is the product along its path. The prediction lists the nodes' loss, and then labels.
"""

import math

from pyvw_kernels.labels.evaluation import sigmoid
from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.optimizers.losses import ONE, ZERO, value
from pyvw_kernels.records.class_trees import PltState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack


@export
def predict(plt: PltState, ec: Instance) -> None:
    _search(plt, ec)
    _list_nodes(plt, ec)
    for at in range(plt.targets.count):
        target = plt.targets.items[at]
        stack.predict(plt.base, ec, target.problem)
        ec.scores[0] += value(ec.loss, ec.prediction, target.label)
    plt.metrics.examples += 1  # as in vw, those without labels too
    if ec.cost_count:
        _count_hits(plt, ec)


@export
def learn(plt: PltState, ec: Instance) -> None:
    _search(plt, ec)
    _list_nodes(plt, ec)
    time = plt.shared.time
    for at in range(plt.targets.count):
        target = plt.targets.items[at]
        ec.label, plt.shared.time = target.label, plt.times[target.problem]
        plt.times[target.problem] += ec.weight
        stack.learn(plt.base, ec, target.problem)
        ec.scores[0] += value(ec.loss, ec.prediction, target.label)
    plt.shared.time = time


@inline
def _children(plt: PltState, node: int) -> range:
    return range(plt.arity * node + 1, min(plt.arity * (node + 1) + 1, len(plt.times)))


@routine
def _list_nodes(plt: PltState, ec: Instance) -> None:
    """Those on the labels' paths are positive, and their other children negative."""
    targets = plt.targets
    targets.count = 0
    for at in range(ec.cost_count):
        node = plt.first_leaf + int(ec.costs[at].label)
        if not plt.first_leaf <= node < len(plt.times):  # under -t, a label may be unknown
            continue
        while not plt.is_positive[node]:
            plt.is_positive[node] = 1
            stack.add_target(targets, node, ONE)
            node = max(node - 1, 0) // plt.arity
    positives = targets.count
    if ec.cost_count == 0:
        stack.add_target(targets, 0, -ONE)
    for at in range(positives):
        for child in _children(plt, targets.items[at].problem):
            if not plt.is_positive[child]:
                stack.add_target(targets, child, -ONE)
    for at in range(positives):
        plt.is_positive[targets.items[at].problem] = 0


@routine
def _search(plt: PltState, ec: Instance) -> None:
    """Best first for the top k labels, or else depth first for all above the threshold."""
    ec.count, ec.scores[0], plt.waiting = 1, ZERO, 0
    stack.predict(plt.base, ec, 0)
    _reach(plt, ec, 0, sigmoid(ec.score))
    while plt.waiting and (ec.count <= plt.top_k or not plt.top_k):
        node, chance = _take(plt)
        children = _children(plt, node)
        if len(children) == 0:
            _emit(plt, ec, node, chance)
            continue
        plt.targets.problems = len(children)
        ec.offset += children.start * plt.base.step
        stack.multipredict(plt.base, ec, plt.targets)
        ec.offset -= children.start * plt.base.step
        for child in children:
            _reach(plt, ec, child, chance * sigmoid(plt.targets.scores[child - children.start]))


@inline
def _reach(plt: PltState, ec: Instance, node: int, chance: float) -> None:
    if math.isnan(chance):  # an overflow, which the loss then shows
        ec.scores[0] = chance
    elif plt.top_k:
        plt.waiting += 1
        _sift_up(plt, plt.waiting - 1, node, chance)
    elif chance > plt.threshold and node >= plt.first_leaf:
        _emit(plt, ec, node, chance)
    elif chance > plt.threshold:
        plt.nodes[plt.waiting], plt.chances[plt.waiting] = node, chance
        plt.waiting += 1


@inline
def _emit(plt: PltState, ec: Instance, leaf: int, chance: float) -> None:
    ec.actions[ec.count], ec.scores[ec.count] = leaf - plt.first_leaf, chance
    ec.count += 1


@inline
def _take(plt: PltState) -> tuple[int, float]:
    """The heap refills from the bottom up, which orders ties as vw does."""
    plt.waiting -= 1
    last = plt.nodes[plt.waiting], plt.chances[plt.waiting]
    if not plt.top_k:
        return last
    best, hole = (plt.nodes[0], plt.chances[0]), 0
    while 2 * hole + 1 < plt.waiting:
        child = 2 * hole + 1
        child += child + 1 < plt.waiting and plt.chances[child + 1] >= plt.chances[child]
        plt.nodes[hole], plt.chances[hole], hole = plt.nodes[child], plt.chances[child], child
    _sift_up(plt, hole, last[0], last[1])
    return best


@inline
def _sift_up(plt: PltState, hole: int, node: int, chance: float) -> None:
    while hole and plt.chances[(hole - 1) // 2] < chance:
        parent = (hole - 1) // 2
        plt.nodes[hole], plt.chances[hole], hole = plt.nodes[parent], plt.chances[parent], parent
    plt.nodes[hole], plt.chances[hole] = node, chance


@inline
def _count_hits(plt: PltState, ec: Instance) -> None:
    metrics = plt.metrics
    metrics.listed += ec.cost_count
    metrics.predicted += ec.count - 1
    for rank in range(ec.count - 1):
        is_hit = False
        for at in range(ec.cost_count):
            is_hit |= ec.costs[at].label == f32(ec.actions[rank + 1])
        metrics.hits += is_hit
        if is_hit and plt.top_k:
            metrics.hits_at[rank] += 1
            metrics.recall_at[rank] += 1 / ec.cost_count
