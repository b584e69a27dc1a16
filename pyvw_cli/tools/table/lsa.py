"""Latent semantic analysis of rows, each taken as a document of `column=value` tokens.

The leading right singular vectors of the count matrix X are the leading eigenvectors of XᵀX.
Subspace iteration finds them (Halko, Martinsson and Tropp, 2011), and only ever stores vectors as
long as the list of terms: X itself stays in a temporary file.
"""

import tempfile

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import compute, pa
from pyvw_cli.tools.table.counting import (
    add_counts,
    as_arrow,
    as_numpy,
    blocks,
    count_keys,
    with_fixed_signs,
)
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.cells import PANEL

MIN_ROWS, MAX_SHARE = 10, 0.2
_BLOCK_CELLS = 1 << 20
_MAX_EXACT_TERMS = 1024  # terms
_ITERATIONS = 6
_OVERSAMPLING = 10
_apply_gram = Kernel("convert.gram.apply")


def _term_keys(codes: np.ndarray, sizes: list[int]) -> np.ndarray:
    """A key for each row's tokens and adjacent pairs, and 0 where there is none."""
    starts, token_count = np.cumsum([0, *sizes[:-1]]), sum(sizes) + 1
    tokens = np.where(codes > 0, codes + starts[:, None], 0)
    previous = np.maximum.accumulate(tokens[:-1])  # looks past a missing value
    pairs = (previous * token_count + tokens[1:]) * ((previous > 0) & (tokens[1:] > 0))
    return np.vstack([tokens, pairs])


def _documents(codes: np.ndarray, sizes: list[int], terms: np.ndarray) -> tuple[np.ndarray, ...]:
    """How many of these terms each row has, and their numbers, row after row."""
    keys = _term_keys(codes, sizes)
    found = compute("index_in_meta_binary", as_arrow(keys), as_arrow(terms))
    numbers = as_numpy(compute("coalesce", found, pa.scalar(-1, pa.int32()))).reshape(keys.shape)
    numbers = np.ascontiguousarray(numbers.T)
    return (numbers >= 0).sum(1, dtype=np.int32), numbers[numbers >= 0]


def fit(codes: np.ndarray, sizes: list[int], dimensions: int) -> tuple[np.ndarray, np.ndarray]:
    """The keys of the terms kept, and a row of the singular vectors for each."""
    rows = codes.shape[1]
    parts = [codes[:, block] for block in blocks(rows, max(1, _BLOCK_CELLS // len(sizes)))]
    keys, counts = add_counts(
        map_in_order(lambda p: count_keys(_term_keys(p, sizes).ravel()), parts)
    )
    terms = keys[(keys > 0) & (counts >= MIN_ROWS) & (counts <= MAX_SHARE * rows)]
    if not len(terms):
        raise DataError(
            f"lsa needs values found in at least {MIN_ROWS} rows and at most "
            f"{MAX_SHARE:.0%} of them, and this table has none"
        )
    with tempfile.TemporaryFile() as length_file, tempfile.TemporaryFile() as term_file:
        for lengths, numbers in map_in_order(lambda part: _documents(part, sizes, terms), parts):
            length_file.write(lengths.data)
            term_file.write(numbers.data)
        matrix = [Span(U32, over=np.memmap(file)) for file in (length_file, term_file)]  # type: ignore[var-annotated]
        vectors = _leading_eigenvectors(matrix, len(terms), min(dimensions, len(terms), rows))
    return terms.astype(np.int64), with_fixed_signs(vectors).astype(np.float32)


def _leading_eigenvectors(matrix: list[Span[int]], size: int, count: int) -> np.ndarray:
    width = -(-(count + _OVERSAMPLING) // PANEL) * PANEL
    if size <= max(_MAX_EXACT_TERMS, width):
        basis = np.eye(size, dtype=np.float32)
    else:
        basis = np.random.default_rng(0).standard_normal((size, width), np.float32)
        for _ in range(_ITERATIONS):
            basis = _orthonormal(_gram_times(matrix, basis))
    rotation = np.linalg.eigh((basis.T @ _gram_times(matrix, basis)).astype(float))[1]
    return basis @ rotation[:, : -count - 1 : -1].astype(np.float32)


def _orthonormal(vectors: np.ndarray) -> np.ndarray:
    """A basis of the same space, made of two matrix products: far faster than QR."""
    precise = vectors.astype(float)
    squares, rotation = np.linalg.eigh(precise.T @ precise)
    is_real = squares > squares[-1] * 1e-13  # past the matrix's rank there is only rounding noise
    scales = is_real / np.sqrt(np.where(is_real, squares, 1))
    return vectors @ (rotation * scales).astype(np.float32)


def _gram_times(matrix: list[Span[int]], vectors: np.ndarray) -> np.ndarray:
    """XᵀX times the vectors, in panels narrow enough to stay in the cache."""
    result = np.empty_like(vectors)

    def multiply(columns: slice) -> None:
        spans: list[Span[float]] = [Span(F32, len(vectors) * PANEL) for _ in range(2)]
        panel, product = (np.frombuffer(s.bytes, np.float32).reshape(-1, PANEL) for s in spans)
        width = vectors[:, columns].shape[1]
        panel[:, :width] = vectors[:, columns]
        _apply_gram(*matrix, *spans)
        result[:, columns] = product[:, :width]

    list(map_in_order(multiply, blocks(vectors.shape[1], PANEL)))
    return result


def project(
    codes: np.ndarray, sizes: list[int], terms: np.ndarray, vectors: np.ndarray
) -> np.ndarray:
    from scipy import sparse

    lengths, numbers = _documents(codes, sizes, terms)
    layout = (np.ones(len(numbers), np.float32), numbers, np.cumsum(np.append(0, lengths)))
    return sparse.csr_array(layout, (len(lengths), len(terms))) @ vectors
