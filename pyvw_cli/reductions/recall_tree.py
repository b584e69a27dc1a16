"""--recall_tree: a tree that picks a few candidates for one against all."""
# ruff: noqa: E501

import math
import struct
from collections.abc import Callable

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.classes import MAX_CLASSES, class_count
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, KEPT, Option, optional, real, switch, whole
from pyvw_cli.reductions.class_tree import ClassTree, check_tree
from pyvw_cli.reductions.key_index import load_entries, reserve_entries
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room, make_room
from pyvw_cli.reductions.rewriter import refuse_wildcards
from pyvw_kernels.records.class_trees import LABEL_BITS, ClassWeight, RecallTree, RecallTreeState
from pyvw_kernels.records.stack import Instance

_bound_recalls = Kernel("reductions.recall_tree.bound_recalls")
_place_nodes = Kernel("reductions.recall_tree.place_nodes")

MAX_DEPTH = 24
_CACHE_LINE = 16  # floats
_TREE, _NODE, _CLASS = struct.Struct("<I?QQQ"), struct.Struct("<If?IIIIdddQ"), struct.Struct("<Id")


class RecallTreeLearner(ClassTree):
    # fmt: off
    recall_tree = class_count("Learn this many classes by a tree that leads to a few candidates.")
    max_candidates = optional(whole(1, MAX_CLASSES), "The candidates at each node of --recall_tree; 4 log2(K) by default.", kept=FIXED)
    max_depth = optional(whole(0, MAX_DEPTH), "The depth of --recall_tree; log2(K) by default.", kept=FIXED)
    bern_hyper = Option(real(0), 1.0, "How much evidence --recall_tree needs to go deeper.", kept=KEPT)
    node_only = switch("Tell the candidates only their node, and not its path.", kept=FIXED)
    randomized_routing = switch("While learning, choose a child at random by its score.", kept=KEPT)
    # fmt: on

    unit = "reductions.recall_tree"
    grows = makes_features = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        refuse_wildcards(options, "--recall_tree")
        height = math.ceil(math.log(self.classes) / math.log(2))
        self._depth = height if self.max_depth is None else self.max_depth
        self._candidates = self.max_candidates or min(self.classes, max(4 * height, 1))
        self._routers, self.is_random = 2**self._depth - 1, self.randomized_routing
        self.problems = self._routers + self.classes

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        # Layers below step on from a cell, which must then have vw's neighbours.
        self.needs_direct_table = any(layer.problems > 1 for layer in below)
        if self.problems > _CACHE_LINE and len(below) == 2 and not self.options.audit:
            self.row_padding = _CACHE_LINE  # or one class's weights all share a set of the cache

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._tree = RecallTree(
            routers=self._routers,
            max_candidates=self._candidates,
            depth_penalty=self.bern_hyper,
            node_only=self.node_only,
            routes_at_random=self.randomized_routing,
        )
        self._tree.reserve(nodes=2 * self._routers + 1)
        self._branch(0, 1)
        _place_nodes(self._tree, parameters.table)

    def _branch(self, at: int, count: int) -> int:
        """Number the nodes and routers depth first, after `count` nodes. Returns the new count."""
        node = self._tree.nodes[at]
        if node.depth < self._depth:
            node.router, node.left, node.right = count // 2, count, count + 1
            count += 2
            for child in (node.left, node.right):
                self._tree.nodes[child].parent, self._tree.nodes[child].depth = at, node.depth + 1
                count = self._branch(child, count)
        return count

    def describe(self) -> list[str]:
        routing = "randomized" if self.randomized_routing else "deterministic"
        return [
            f"recall_tree: node_only = {self.node_only:d} bern_hyper = {self.bern_hyper:g} "
            f"max_depth = {self._depth} routing = {'n/a testonly' if self.options.testonly else routing}"
        ]

    def make_state(self) -> RecallTreeState:
        made = self.parameters.make_instance()
        return RecallTreeState(shared=self.parameters.shared, tree=self._tree, made=made)

    def reserve(self, state: RecallTreeState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        if not self.options.testonly:
            reserve_entries(self._tree, ec.block.count * (self._depth + 1))
        return ec, room._replace(lanes=make_room(state.made, ec, room.lanes + MAX_DEPTH))

    def _heading(self) -> bytes:
        count = len(self._tree.nodes)
        return _TREE.pack(self.classes, self.node_only, count, self._candidates, self._depth)

    def save_state(self, can_resume: bool) -> bytes:
        tree, parts = self._tree, [self._heading()]
        for at in range(len(tree.nodes)):
            node, classes = tree.nodes[at], []
            entry = node.first
            while entry:
                own = tree.entries[entry - 1]
                classes.append(_CLASS.pack(own.label, own.weight))
                entry = own.after
            place = node.parent, node.recall_bound, node.left > 0, node.depth, node.router
            sums = node.weight, node.entropy, 1, len(classes)
            parts += _NODE.pack(*place, node.left, node.right, *sums), *classes
        return b"".join(parts)

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        check_tree(read(_TREE.size) == self._heading())
        keys: list[int] = []
        entries = bytearray()
        for at in range(len(self._tree.nodes)):
            node = self._tree.nodes[at]
            *_, node.weight, node.entropy, _, count = _NODE.unpack(read(_NODE.size))
            check_tree(count <= self.classes)
            node.first, node.last = (len(keys) + 1, len(keys) + count) if count else (0, 0)
            classes = _CLASS.iter_unpack(read(count * _CLASS.size))
            for entry, (label, weight) in enumerate(classes, node.first):
                check_tree(1 <= label <= self.classes)
                keys.append(at << LABEL_BITS | label)
                links = (entry - 1) * (entry > node.first), (entry + 1) * (entry < node.last)
                entries += ClassWeight(weight, label, *links)
        load_entries(self._tree, keys, bytes(entries))
        _bound_recalls(self._tree)
