"""Numbers to bins, and bins to the leaves of trees."""

from pyvw_kernels.lang.core import export, inline, onward
from pyvw_kernels.lang.lanes import LANES, load_floats
from pyvw_kernels.lang.vectors import loader, select, splatter, store
from pyvw_kernels.memory import F32, F64, U8, U32, Span
from pyvw_kernels.records.fitting import MAX_LEAVES, TREE_LANES, TreeDescent

_load, _splat = loader(U8, TREE_LANES), splatter(U8, TREE_LANES)
_ROOT = MAX_LEAVES * TREE_LANES


@export
def find_bins(values: Span[F64], edges: Span[F64], bins: Span[U8]) -> None:
    """How many of 255 rising edges each value reaches. NaN reaches none."""
    for row in range(len(values)):
        value, reached = values[row], 0
        for power in range(7, -1, -1):
            reached += (value >= edges[reached + (1 << power) - 1]) << power
        bins[row] = reached


@inline
def _number_leaves(nodes: Span[U8]) -> None:
    for leaf in range(MAX_LEAVES):
        store(nodes, leaf * TREE_LANES, _splat(leaf))


@inline
def _descend(descent: TreeDescent, tree: int, first_row: int) -> int:
    """Leave each lane's leaf at `nodes[_ROOT]`. Returns how many leaves the trees before have.

    Rows are lanes, so nothing branches on the data. From the last fork up, each picks between the
    leaves that its children picked.
    """
    forks, nodes, root = descent.forks, descent.nodes, descent.first_forks[tree]
    bins, stride = onward(descent.bins, first_row), descent.stride
    for fork in range(descent.first_forks[tree + 1] - 1, root - 1, -1):
        goes_left = _load(bins, forks[4 * fork] * stride) <= forks[4 * fork + 1]
        left = _load(nodes, forks[4 * fork + 2] * TREE_LANES)
        right = _load(nodes, forks[4 * fork + 3] * TREE_LANES)
        store(nodes, _ROOT + (fork - root) * TREE_LANES, select(goes_left, left, right))
    return root + tree


@export
def find_leaves(descent: TreeDescent, leaves: Span[U32]) -> None:
    """Each row's leaf in each tree, numbered through the forest."""
    trees = len(descent.first_forks) - 1
    _number_leaves(descent.nodes)
    for first in range(0, descent.rows, TREE_LANES):
        for tree in range(trees):
            before = _descend(descent, tree, first)
            for lane in range(min(TREE_LANES, descent.rows - first)):
                leaves[(first + lane) * trees + tree] = before + descent.nodes[_ROOT + lane]


@export
def add_scores(descent: TreeDescent, weights: Span[F32], width: int, scores: Span[F32]) -> None:
    """As `sparse.add_scores` on the leaves, without listing them."""
    _number_leaves(descent.nodes)
    for first in range(0, descent.rows, TREE_LANES):
        count, sums = min(TREE_LANES, descent.rows - first), onward(scores, first * width)
        for tree in range(len(descent.first_forks) - 1):
            own = onward(weights, _descend(descent, tree, first) * width)
            if width == 1:
                _add_one(own, onward(descent.nodes, _ROOT), count, sums)
                continue
            for lane in range(count):
                leaf = descent.nodes[_ROOT + lane]
                for at in range(0, width, LANES):
                    sum_so_far = load_floats(sums, lane * width + at)
                    store(sums, lane * width + at, sum_so_far + load_floats(own, leaf * width + at))


@inline
def _add_one(weights: Span[F32], leaves: Span[U8], count: int, sums: Span[F32]) -> None:
    for lane in range(count):
        sums[lane] += weights[leaves[lane]]
