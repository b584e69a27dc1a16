"""LOMtree (Choromanska and Langford, 2015): a tree of binary routers, grown online.

A node sends a class right if its mean margin is above the node's. Once every router is in use, a
busy leaf splits by taking over the least used leaf and its parent.
"""

import math

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.records.class_trees import LABEL_BITS, ClassMargin, LogMultiState, LomTree
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import key_index, stack


@export
def predict(state: LogMultiState, ec: Instance) -> None:
    nodes, at = state.tree.nodes, 0
    while nodes[at].left:
        stack.predict(state.base, ec, nodes[at].problem)
        at = nodes[at].left if ec.prediction < 0 else nodes[at].right
    ec.prediction = ec.score if math.isnan(ec.score) else nodes[at].top_class


@export
def learn(state: LogMultiState, ec: Instance) -> None:
    tree, label, at = state.tree, int(ec.label), 0
    while True:
        node, own = tree.nodes[at], _count_class(tree, at, label)
        if not node.left and not (node.class_count > 1 and _split(tree, at)):
            break
        ec.label = -1 if node.mean_margin > own.mean_margin else 1
        stack.learn(state.base, ec, node.problem)
        stack.predict(state.base, ec, node.problem)
        node.margin_sum, node.trained = node.margin_sum + ec.score, node.trained + 1
        own.margin_sum, own.trained = own.margin_sum + ec.score, own.trained + 1
        node.mean_margin = f32(node.margin_sum) / f32(node.trained)
        own.mean_margin = f32(own.margin_sum) / f32(own.trained)
        at = node.left if ec.prediction < 0 else node.right
    tree.nodes[at].size += 1
    _pass_size_up(tree, at)


@inline
def _count_class(tree: LomTree, at: int, label: int) -> ClassMargin:
    node = tree.nodes[at]
    key = node.name << LABEL_BITS | label
    number = key_index.find(tree.index, key)
    if number < 0:
        number = key_index.add(tree.index, key)
        node.class_count += 1
    own = tree.entries[number]
    own.label, own.seen = label, own.seen + 1
    if own.seen > node.top_count:
        node.top_class, node.top_count = label, own.seen
    return own


@routine
def _split(tree: LomTree, at: int) -> bool:
    nodes, node = tree.nodes, tree.nodes[at]
    if 2 * tree.problems_used + 1 < len(nodes):
        left, right = 2 * tree.problems_used + 1, 2 * tree.problems_used + 2
        node.problem = tree.problems_used
        tree.problems_used += 1
    elif node.size - node.top_count > tree.swap_resistance * (nodes[0].size + 1):
        left = _smallest_leaf(tree)
        right = nodes[left].parent
        if left == at or right == 0:
            return False
        _unlink(tree, left)
        node.problem = nodes[right].problem
    else:
        return False
    node.left, node.right = left, right
    for child in (left, right):
        leaf, tree.names_used = nodes[child], tree.names_used + 1
        leaf.name, leaf.parent, leaf.top_class = tree.names_used, at, node.top_class
        leaf.left = leaf.right = leaf.class_count = leaf.top_count = leaf.trained = 0
        leaf.margin_sum = leaf.mean_margin = 0
    nodes[left].size, nodes[right].size = node.size // 2, node.size - node.size // 2
    _pass_size_up(tree, left)
    return True


@inline
def _smallest_leaf(tree: LomTree) -> int:
    nodes, at = tree.nodes, 0
    while nodes[at].left:
        left, right = nodes[at].left, nodes[at].right
        at = left if nodes[left].size < nodes[right].size else right
    return at


@inline
def _unlink(tree: LomTree, leaf: int) -> None:
    """Its sibling takes their parent's place."""
    parent = tree.nodes[tree.nodes[leaf].parent]
    sibling, grandparent = parent.left + parent.right - leaf, tree.nodes[parent.parent]
    if grandparent.left == tree.nodes[leaf].parent:
        grandparent.left = sibling
    else:
        grandparent.right = sibling
    tree.nodes[sibling].parent = parent.parent
    _pass_size_up(tree, sibling)


@inline
def _pass_size_up(tree: LomTree, at: int) -> None:
    nodes = tree.nodes
    while at and nodes[nodes[at].parent].size != nodes[at].size:
        at = nodes[at].parent
        nodes[at].size = min(nodes[nodes[at].left].size, nodes[nodes[at].right].size)
