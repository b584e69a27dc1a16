"""--log_multi: a tree of classes that grows online."""
# ruff: noqa: E501

import collections
import struct
from collections.abc import Callable

from pyvw_cli.options.classes import class_count
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import Option, switch, whole
from pyvw_cli.reductions.class_tree import ClassTree, check_tree
from pyvw_cli.reductions.key_index import load_entries, numbered_keys, reserve_entries
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Room
from pyvw_kernels.records.class_trees import LABEL_BITS, LogMultiState, LomTree
from pyvw_kernels.records.learning import QUANTILE
from pyvw_kernels.records.stack import Instance

_TREE, _NODE = struct.Struct("<IIQQ?I"), struct.Struct("<III?")
_ROUTER, _LEAF = struct.Struct("<IIIfdI"), struct.Struct("<II")


class LogMulti(ClassTree):
    # fmt: off
    log_multi = class_count("Learn this many classes by a tree that grows with the data.")
    swap_resistance = Option(whole(0, 2**32 - 1), 4, "How slow --log_multi is to move a node that is seldom used.")
    no_progress = switch("No effect on --log_multi, as in vw.")
    # fmt: on

    unit, grows = "reductions.log_multi", True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = max(self.classes - 1, 1)

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        parameters.task.loss.kind, parameters.task.loss.asymmetry = QUANTILE, 0.5  # as in vw
        self._tree = LomTree(swap_resistance=self.swap_resistance)
        self._tree.reserve(nodes=2 * self.classes - 1)
        self._tree.nodes[0].top_class = 1

    def make_state(self) -> LogMultiState:
        return LogMultiState(tree=self._tree)

    def reserve(self, state: LogMultiState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        if not self.options.testonly:  # at worst, each example is new to every node
            reserve_entries(self._tree, 2 * ec.block.count * self.classes)
        return ec, room

    def save_state(self, can_resume: bool) -> bytes:
        tree, routers = self._tree, self.classes - 1
        margins = collections.defaultdict(list)
        for key, number in numbered_keys(tree):
            margins[key >> LABEL_BITS].append(bytes(tree.entries[number]))
        count = 2 * tree.problems_used + 1
        parts = [
            _TREE.pack(routers, count, routers, tree.problems_used, True, tree.swap_resistance)
        ]
        for node in (tree.nodes[at] for at in range(count)):
            parts.append(_NODE.pack(node.parent, node.class_count, node.size, node.left > 0))
            if node.left:
                margin = node.mean_margin, node.margin_sum, node.trained
                parts.append(_ROUTER.pack(node.problem, node.left, node.right, *margin))
            else:
                parts.append(_LEAF.pack(node.top_count, node.top_class))
            parts += margins[node.name]
        return b"".join(parts)

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        tree, size, keys, entries = self._tree, self._tree.entries.item_size, [], bytearray()
        _, count, _, used, _, resistance = _TREE.unpack(read(_TREE.size))
        check_tree(count == 2 * used + 1 and used < self.classes)
        tree.problems_used, tree.names_used = used, count
        tree.swap_resistance = self.given.get("swap_resistance", resistance)
        for at in range(count):
            node = tree.nodes[at]
            node.name = at
            node.parent, node.class_count, node.size, is_router = _NODE.unpack(read(_NODE.size))
            if is_router:
                node.problem, node.left, node.right, *margin = _ROUTER.unpack(read(_ROUTER.size))
                node.mean_margin, node.margin_sum, node.trained = margin
            else:
                node.top_count, node.top_class = _LEAF.unpack(read(_LEAF.size))
            check_tree(max(node.class_count, node.top_class) <= self.classes)
            own = read(node.class_count * size)
            keys += [at << LABEL_BITS | label for (label,) in struct.iter_unpack("<16xI4x", own)]
            entries += own
        self._check_links(count)
        load_entries(tree, keys, bytes(entries))

    def _check_links(self, count: int) -> None:
        nodes, reached = self._tree.nodes, [0]
        for at in reached:
            node = nodes[at]
            for child in (node.left, node.right) if node.left else ():
                check_tree(0 < child < count and nodes[child].parent == at)
                check_tree(node.left != node.right and node.problem < self.problems)
                reached.append(child)
        check_tree(len(reached) == count)
