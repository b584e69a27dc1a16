"""Numbers to bins, and bins to the leaves of trees."""

from pyvw_kernels.lang.core import export
from pyvw_kernels.lang.vectors import loader, select, splatter, store
from pyvw_kernels.memory import F64, U8, U32, Span
from pyvw_kernels.records.fitting import MAX_LEAVES, TREE_LANES

_load, _splat = loader(U8, TREE_LANES), splatter(U8, TREE_LANES)


@export
def find_bins(values: Span[F64], edges: Span[F64], bins: Span[U8]) -> None:
    """How many of 255 rising edges each value reaches. NaN reaches none."""
    for row in range(len(values)):
        value, reached = values[row], 0
        for power in range(7, -1, -1):
            reached += (value >= edges[reached + (1 << power) - 1]) << power
        bins[row] = reached


@export
def find_leaves(
    bins: Span[U8],
    rows: int,
    first_forks: Span[U32],
    forks: Span[U32],
    nodes: Span[U8],
    leaves: Span[U32],
) -> None:
    """Each row's leaf in each tree, numbered through the forest.

    `bins` goes column by column, with TREE_LANES bytes to spare. A fork is a column, the last bin
    that goes left, and its two children: a leaf's number, or MAX_LEAVES plus a later fork's.

    Rows are lanes, so nothing branches on the data. From the last fork up, each picks between the
    leaves that its children picked. `nodes` is scratch: a vector for each number of a child.
    """
    trees = len(first_forks) - 1
    for leaf in range(MAX_LEAVES):
        store(nodes, leaf * TREE_LANES, _splat(leaf))
    for first in range(0, rows, TREE_LANES):
        for tree in range(trees):
            root = first_forks[tree]
            for fork in range(first_forks[tree + 1] - 1, root - 1, -1):
                goes_left = _load(bins, forks[4 * fork] * rows + first) <= forks[4 * fork + 1]
                left = _load(nodes, forks[4 * fork + 2] * TREE_LANES)
                right = _load(nodes, forks[4 * fork + 3] * TREE_LANES)
                own = MAX_LEAVES + fork - root
                store(nodes, own * TREE_LANES, select(goes_left, left, right))
            for lane in range(min(TREE_LANES, rows - first)):
                leaf = nodes[MAX_LEAVES * TREE_LANES + lane]
                leaves[(first + lane) * trees + tree] = root + tree + leaf
