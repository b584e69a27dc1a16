"""A tree of binary classifiers that routes an example to its cheapest leaf.

Majzoubi et al., 2020. One run of leaves has a cost and the others none, so on each level only the
two nodes at the run's ends can differ from their siblings.
"""

import math

from pyvw_kernels.labels.evaluation import sigmoid
from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.optimizers.losses import ONE, TWO, ZERO
from pyvw_kernels.records.continuous import CatsTree
from pyvw_kernels.records.stack import Instance, Link
from pyvw_kernels.reductions import stack
from pyvw_kernels.weights.randomness import advanced, uniform

_MIN_WEIGHT = 1e-5


@inline
def _side(tree: CatsTree, base: Link, ec: Instance, node: int) -> float:
    """Negative for the left."""
    stack.predict(base, ec, node)
    if tree.is_smooth:
        return TWO * sigmoid(ec.prediction) - ONE
    return ONE if ec.prediction > 0 else -ONE


@routine
def route(tree: CatsTree, base: Link, ec: Instance) -> int:
    """Returns a leaf, from 0, or -1 if a score overflowed."""
    node = 0
    while node < tree.leaves - 1:
        goes_right = node == tree.right_only
        if not goes_right and node != tree.left_only:
            goes_right = _side(tree, base, ec, node) >= 0
            if math.isnan(ec.score):
                return -1
        node = 2 * node + 1 + goes_right
    return node - (tree.leaves - 1)


@routine
def learn_run(tree: CatsTree, base: Link, ec: Instance, first: int, last: int, cost: float) -> None:
    """Learn that the leaves from `first` to `last` have this cost."""
    low, high = min(first, tree.leaves - 1) + tree.leaves - 1, last + tree.leaves - 1
    low_cost = high_cost = cost
    for _ in range(tree.depth):
        run = low, high, low_cost, high_cost, cost
        low_cost = _learn_parent(tree, base, ec, low, low_cost, run)
        if _parent(high) != _parent(low):
            high_cost = _learn_parent(tree, base, ec, high, high_cost, run)
        low, high = _parent(low), _parent(high)


@inline
def _parent(node: int) -> int:
    return max(node - 1, 0) // 2


@inline
def _cost_in(run: tuple[int, int, float, float, float], node: int) -> float:
    low, high, low_cost, high_cost, between = run
    if node == low:
        return low_cost
    return ZERO if not low < node <= high else high_cost if node == high else between


@routine
def _learn_parent(
    tree: CatsTree,
    base: Link,
    ec: Instance,
    node: int,
    cost: float,
    run: tuple[int, int, float, float, float],
) -> float:
    """Teach the node's parent its cheaper side. Returns the cost of what it then chooses."""
    parent = _parent(node)
    left = 2 * parent + 1
    sibling = left + (node == left)
    other = _cost_in(run, sibling)
    weight = abs(cost - other)
    if weight == 0 or parent == tree.right_only or parent == tree.left_only:
        return cost
    if weight < f32(_MIN_WEIGHT) and uniform(advanced(tree.seed)) * f32(_MIN_WEIGHT) >= weight:
        return cost
    is_left = (node if cost < other else sibling) == left
    ec.label, ec.weight = -ONE if is_left else ONE, max(weight, f32(_MIN_WEIGHT))
    stack.learn(base, ec, parent)
    side = _side(tree, base, ec, parent)
    taken, passed = min(cost, other), max(cost, other)
    if (side < 0) != is_left:
        taken, passed = passed, taken
    return taken * (ONE + abs(side)) / TWO + passed * (ONE - abs(side)) / TWO
