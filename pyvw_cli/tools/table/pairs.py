"""Group counts with SVD, and entropy: Artyom Glazunov's embeddings over pairs of columns.

One table of counts serves both orders of a pair, since each is the other's transpose.
"""

import itertools
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.tools.table.counting import add_counts, blocks, count_keys, with_fixed_signs

RANK = 5
_BLOCK_ROWS = 1 << 20
_MAX_DENSE_SIDE = 300
_MAX_STACKED_SIDE = 128


class ContingencyTable(NamedTuple):
    """Value `rows[i]` of one column met value `columns[i]` of another `counts[i]` times."""

    rows: np.ndarray
    columns: np.ndarray
    counts: np.ndarray
    height: int
    width: int

    def transposed(self) -> "ContingencyTable":
        return ContingencyTable(self.columns, self.rows, self.counts, self.width, self.height)


BothOrders = tuple[np.ndarray, np.ndarray]


class PairMethod(NamedTuple):
    width: Callable[[int, int], int]  # of a column's vectors, from its size and the other's
    of_sparse: Callable[[ContingencyTable], BothOrders]
    of_stack: Callable[[np.ndarray], BothOrders]  # the same for many dense tables at once


def vectors(codes: np.ndarray, sizes: list[int], method: PairMethod) -> list[np.ndarray]:
    """For each column, a matrix with a row for each code. Code 0 has zeros."""
    starts = [
        [0, *itertools.accumulate(method.width(size, s) * (j != i) for j, s in enumerate(sizes))]
        for i, size in enumerate(sizes)
    ]
    matrices = [
        np.zeros((size + 1, own[-1]), np.float32) for size, own in zip(sizes, starts, strict=True)
    ]

    def store(column: int, other: int, result: np.ndarray) -> None:
        start, end = starts[column][other : other + 2]
        matrices[column][1:, start:end] = result[: sizes[column], : end - start]

    def embed(task: tuple[int, list[int]]) -> None:
        first, others = task
        results: Iterable[BothOrders]
        if len(others) > 1:
            stack = _crosstabs(codes[first], codes[others], sizes[first], sizes[others[-1]])
            results = zip(*method.of_stack(stack), strict=True)
        else:
            table = _crosstab(codes[first], codes[others[0]], sizes[first], sizes[others[0]])
            results = [method.of_sparse(table)]
        for other, (forward, backward) in zip(others, results, strict=True):
            store(first, other, forward)
            store(other, first, backward)

    deque(map_in_order(embed, _tasks(sizes, codes.shape[1])), 0)
    return matrices


def _tasks(sizes: list[int], rows: int) -> Iterator[tuple[int, list[int]]]:
    """Each pair once, as a column and some no larger ones.

    A wide table has so many small pairs that the calls would outlast the counting.
    """
    order = sorted(range(len(sizes)), key=sizes.__getitem__)
    for place, first in enumerate(order):
        step = max(1, _BLOCK_ROWS // max(rows, sizes[first] ** 2))
        is_small = 0 < sizes[first] <= _MAX_STACKED_SIDE
        for block in blocks(place, step if is_small else 1):
            yield first, order[:place][block] if is_small else [order[block.start]]


def _crosstabs(first: np.ndarray, others: np.ndarray, height: int, width: int) -> np.ndarray:
    shape = len(others), height + 1, max(width, 1) + 1
    keys = (np.arange(len(others))[:, None] * shape[1] + first) * shape[2] + others
    return np.bincount(keys.ravel(), minlength=math.prod(shape)).reshape(shape)[:, 1:, 1:]


def _crosstab(first: np.ndarray, second: np.ndarray, height: int, width: int) -> ContingencyTable:
    kind = np.int32 if (height + 1) * (width + 1) < 1 << 31 else np.int64
    keys, counts = add_counts(
        count_keys(first[block] * kind(width + 1) + second[block])
        for block in blocks(len(first), _BLOCK_ROWS)
    )
    rows, columns = np.divmod(keys, width + 1)
    both = (rows > 0) & (columns > 0)
    return ContingencyTable(
        rows[both] - 1, columns[both] - 1, counts[both].astype(float), height, width
    )


def entropies(table: ContingencyTable) -> BothOrders:
    def of_rows(table: ContingencyTable) -> np.ndarray:
        shares = table.counts / np.bincount(table.rows, table.counts)[table.rows]
        return np.bincount(table.rows, -shares * np.log(shares), table.height)[:, None]

    return of_rows(table), of_rows(table.transposed())


def stacked_entropies(tables: np.ndarray) -> BothOrders:
    def along(axis: int) -> np.ndarray:
        shares = tables / np.maximum(tables.sum(axis, keepdims=True), 1)
        return -(shares * np.log(np.where(shares > 0, shares, 1))).sum(axis)[..., None]

    return along(2), along(1)


def svd_rank(size: int, other_size: int) -> int:
    return max(0, min(RANK, other_size - 1, size))


def singular_rows(table: ContingencyTable) -> BothOrders:
    """UΣ and VΣ, from the eigenvectors of the smaller side's Gram matrix."""
    from scipy import linalg, sparse

    if table.width > table.height:
        second, first = singular_rows(table.transposed())
        return first, second
    height, width, rank = table.height, table.width, min(RANK, table.width)
    counts = sparse.csr_array((table.counts, (table.rows, table.columns)), (height, width))
    if not counts.nnz:
        right = np.zeros((width, rank))
    elif width <= _MAX_DENSE_SIDE:
        gram = (counts.T @ counts).toarray()
        right = linalg.eigh(gram, subset_by_index=(width - rank, width - 1))[1]
    else:
        from scipy.sparse.linalg import LinearOperator, eigsh

        transposed = counts.T
        gram = LinearOperator((width, width), lambda x: transposed @ (counts @ x), dtype=float)
        right = eigsh(gram, rank, v0=np.random.default_rng(0).random(width), tol=1e-9)[1]
    left = counts @ right[:, ::-1]
    right = right[:, ::-1] * np.linalg.norm(left, axis=0)
    return (
        with_fixed_signs(left[:, : svd_rank(height, width)]),
        with_fixed_signs(right[:, : svd_rank(width, height)]),
    )


def stacked_singular_rows(tables: np.ndarray) -> BothOrders:
    counts = tables.astype(float)
    right = np.linalg.eigh(counts.swapaxes(1, 2) @ counts)[1][..., : -RANK - 1 : -1]
    left = counts @ right
    right = right * np.linalg.norm(left, axis=1, keepdims=True)
    return with_fixed_signs(left), with_fixed_signs(right)


SVD = PairMethod(svd_rank, singular_rows, stacked_singular_rows)
ENTROPY = PairMethod(lambda size, other_size: 1, entropies, stacked_entropies)
