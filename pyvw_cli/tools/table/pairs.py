"""Group counts with SVD, and entropy: Artyom Glazunov's embeddings over pairs of columns.

One table of counts serves both orders of a pair, since each is the other's transpose.
"""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.tools.table.counting import add_counts, blocks, count_keys, with_fixed_signs

RANK = 5
_BLOCK_ROWS = 1 << 20
_MAX_DENSE_SIDE = 300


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


def vectors(
    codes: np.ndarray, sizes: list[int], embed: Callable[[ContingencyTable], BothOrders]
) -> list[np.ndarray]:
    """For each column, a matrix with a row for each code. Code 0 has zeros."""
    pairs = list(itertools.combinations(range(len(sizes)), 2))

    def embed_pair(pair: tuple[int, int]) -> BothOrders:
        return embed(_crosstab(codes[pair[0]], codes[pair[1]], sizes[pair[0]], sizes[pair[1]]))

    parts: list[list[np.ndarray]] = [[] for _ in sizes]
    for pair, results in zip(pairs, map_in_order(embed_pair, pairs), strict=True):
        for column, result in zip(pair, results, strict=True):
            parts[column].append(result.astype(np.float32))
    return [np.pad(np.hstack(part), ((1, 0), (0, 0))) for part in parts]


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
