"""Recall trees (Daumé III et al., 2017): routers narrow the classes down to a few candidates.

Those are then scored one against all, with the path as further features. An example stops
descending where a child's candidates are not surely more often right than its parent's.
"""

import math

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.lang.vectors import sqrt
from pyvw_kernels.optimizers.linear import clipped
from pyvw_kernels.optimizers.losses import ONE, ZERO
from pyvw_kernels.records.class_trees import LABEL_BITS, RecallNode, RecallTree, RecallTreeState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.table import Table
from pyvw_kernels.reductions import key_index, stack
from pyvw_kernels.reductions.made import add_blank, add_features, begin
from pyvw_kernels.weights.randomness import draw
from pyvw_kernels.weights.table import place_of

_NODE_HASH = 868771
_RANGE_TERM = f32(15 / math.sqrt(18))  # of the empirical Bernstein bound


@export
def predict(state: RecallTreeState, ec: Instance) -> None:
    tree, at = state.tree, 0
    while tree.nodes[at].left:
        stack.predict(state.base, ec, tree.nodes[at].router)
        child = tree.nodes[at].left if ec.score < 0 else tree.nodes[at].right
        if _stops(tree, at, child):
            break
        at = child
    best, best_score, entry = 0, ZERO, tree.nodes[at].first
    for _ in range(tree.max_candidates):
        if not entry:
            break
        label, entry = tree.entries[entry - 1].label, tree.entries[entry - 1].after
        stack.predict(state.base, _for_class(state, ec, at, label), 0)
        if not best or state.made.score > best_score:
            best, best_score = label, state.made.score
    ec.prediction = best_score if math.isnan(best_score) else best


@export
def learn(state: RecallTreeState, ec: Instance) -> None:
    tree, label, at = state.tree, int(ec.label), 0
    while tree.nodes[at].left:
        child = _route(state, ec, tree.nodes[at], label)
        stops = _stops(tree, at, child)
        _count_class(tree, at, label, ec.weight)
        if stops:
            _count_class(tree, child, label, ec.weight)
            break
        at = child
    if not tree.nodes[at].left:
        _count_class(tree, at, label, ec.weight)
    if not _is_candidate(tree, at, label):
        return
    _learn_class(state, ec, at, label, ONE)
    entry = tree.nodes[at].first
    for _ in range(tree.max_candidates):
        if not entry:
            break
        other, entry = tree.entries[entry - 1].label, tree.entries[entry - 1].after
        if other != label:
            _learn_class(state, ec, at, other, -ONE)


@inline
def _stops(tree: RecallTree, parent: int, child: int) -> bool:
    is_no_better = tree.nodes[parent].recall_bound >= tree.nodes[child].recall_bound
    return tree.depth_penalty > 0 and is_no_better


@inline
def _route(state: RecallTreeState, ec: Instance, node: RecallNode, label: int) -> int:
    """Teach the router the side whose entropy would grow less. Returns where it then goes."""
    left = _entropy_gain(state.tree, node.left, label, ec.weight)
    ec.label = -1 if left < _entropy_gain(state.tree, node.right, label, ec.weight) else 1
    stack.learn(state.base, ec, node.router)
    stack.predict(state.base, ec, node.router)
    goes_left = ec.prediction < 0
    if state.tree.routes_at_random:
        goes_left = draw(state.shared) > clipped(f32(0.5) + ec.prediction, ZERO, ONE)
    return node.left if goes_left else node.right


@inline
def _entropy_gain(tree: RecallTree, at: int, label: int, weight: float) -> float:
    node, number = tree.nodes[at], key_index.find(tree.index, at << LABEL_BITS | label)
    entropy = _entropy_with(node, tree.entries[number].weight if number >= 0 else 0.0, weight)
    return node.weight * (entropy - node.entropy) + weight * entropy


@routine
def _entropy_with(node: RecallNode, own: float, added: float) -> float:
    """Of the node's classes, once the one with weight `own` has gained `added`."""
    total = node.weight + added
    if total == 0:
        return 0.0
    kept = node.weight / total
    entropy = (node.entropy + _plogp(own, node.weight)) * kept
    entropy -= (math.log(kept) if kept else 0.0) * ((node.weight - own) / total)
    return entropy - _plogp(own + added, total)


@inline
def _plogp(part: float, whole: float) -> float:
    return part / whole * math.log(part / whole) if part else 0.0


@routine
def _count_class(tree: RecallTree, at: int, label: int, weight: float) -> None:
    node, entries, key = tree.nodes[at], tree.entries, at << LABEL_BITS | label
    entry = key_index.find(tree.index, key) + 1
    if not entry:
        entry = key_index.add(tree.index, key) + 1
        entries[entry - 1].label = label
        _link(tree, node, node.last, entry)
        _link(tree, node, entry, 0)
    own = entries[entry - 1]
    node.entropy = _entropy_with(node, own.weight, weight)
    own.weight, node.weight, before = own.weight + weight, node.weight + weight, own.before
    while before and entries[before - 1].weight < own.weight:
        before = entries[before - 1].before
    if before != own.before:
        _link(tree, node, own.before, own.after)
        _link(tree, node, entry, entries[before - 1].after if before else node.first)
        _link(tree, node, before, entry)
    _bound_recall(tree, node)


@inline
def _link(tree: RecallTree, node: RecallNode, before: int, after: int) -> None:
    if before:
        tree.entries[before - 1].after = after
    else:
        node.first = after
    if after:
        tree.entries[after - 1].before = before
    else:
        node.last = before


@export
def bound_recalls(tree: RecallTree) -> None:
    for at in range(len(tree.nodes)):
        _bound_recall(tree, tree.nodes[at])


@inline
def _bound_recall(tree: RecallTree, node: RecallNode) -> None:
    if node.weight <= 0:
        return
    covered, entry = 0.0, node.first
    for _ in range(tree.max_candidates):
        if not entry:
            break
        covered, entry = covered + tree.entries[entry - 1].weight, tree.entries[entry - 1].after
    count, penalty = f32(node.weight), tree.depth_penalty
    recall = f32(covered) / count
    deviation = sqrt(recall * (ONE - recall) / count)
    bound = recall - sqrt(penalty) * deviation - penalty * (_RANGE_TERM / count)
    node.recall_bound = bound if bound > 0 else ZERO


@inline
def _is_candidate(tree: RecallTree, at: int, label: int) -> bool:
    entry = tree.nodes[at].first
    for _ in range(tree.max_candidates):
        if not entry or tree.entries[entry - 1].label == label:
            return entry != 0
        entry = tree.entries[entry - 1].after
    return False


@export
def place_nodes(tree: RecallTree, table: Table) -> None:
    """A node's weights start within a row, so they reach into the next."""
    row_cells, slots = table.row_size // table.slot_size, 1 << table.width_bits
    for at in range(len(tree.nodes)):
        node, (row, slot) = tree.nodes[at], divmod(_NODE_HASH * at, slots)
        node.cell = place_of(table, row % table.row_count) * row_cells + slot
        node.later_cell = place_of(table, (row + 1) % table.row_count) * row_cells + slot - slots
        node.cells_left = slots - slot


@routine
def _for_class(state: RecallTreeState, ec: Instance, at: int, label: int) -> Instance:
    """The example as this class sees it, with a feature for each node of the path."""
    made, tree = state.made, state.tree
    offset = (tree.routers + label - 1) * state.base.step
    ec.offset += offset
    begin(made, ec)
    add_features(made, ec, ONE)
    ec.offset -= offset
    length = 1 if tree.node_only else tree.nodes[at].depth
    first = add_blank(made, length)
    for place in range(first, first + length):
        node = tree.nodes[at]
        cell = node.cell if made.offset < node.cells_left else node.later_cell
        made.block.rows[place], made.block.values[place], at = cell + made.offset, ONE, node.parent
    return made


@inline
def _learn_class(state: RecallTreeState, ec: Instance, at: int, label: int, target: float) -> None:
    made = _for_class(state, ec, at, label)
    made.label = target
    stack.learn(state.base, made, 0)
