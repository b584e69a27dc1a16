"""What the embeddings share: counting over blocks of rows, and fixing signs."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pyvw_cli.readers.tables.arrow import pa
from pyvw_cli.tools.inspection.sketches import summed_by_key

_TYPES = {"int32": pa.int32(), "int64": pa.int64(), "float32": pa.float32()}


def as_arrow(array: np.ndarray) -> Any:
    flat = np.ascontiguousarray(array).reshape(-1)
    return pa.Array.from_buffers(_TYPES[flat.dtype.name], len(flat), [None, pa.py_buffer(flat)])


def as_numpy(codes: Any) -> np.ndarray:
    return np.frombuffer(codes.buffers()[1], np.int32, len(codes), 4 * codes.offset)


def blocks(rows: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, rows, size))


def count_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The different keys in order, and how often each occurs."""
    if keys.max(initial=0) > len(keys):
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    return np.flatnonzero(counts), counts[counts > 0]


def add_counts(counted: Iterable[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    """The sum of several results of `count_keys`."""
    parts: list[tuple[np.ndarray, np.ndarray]] = []
    for part in counted:
        parts.append(part)
        if len(parts) > 8 and sum(len(keys) for keys, _ in parts) > 2 * len(parts[0][0]):
            parts = [_merged(parts)]
    return _merged(parts) if len(parts) > 1 else parts[0]


def _merged(parts: list[tuple[np.ndarray, np.ndarray]]) -> tuple[np.ndarray, np.ndarray]:
    return summed_by_key(*map(np.concatenate, zip(*parts, strict=True)))


def with_fixed_signs(vectors: np.ndarray) -> np.ndarray:
    """A singular vector's sign is arbitrary. Make each column's largest entry positive."""
    highest, lowest = (end(vectors, -2, keepdims=True, initial=0) for end in (np.max, np.min))
    return vectors * np.where(highest >= -lowest, 1, -1)
