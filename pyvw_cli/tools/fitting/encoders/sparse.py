"""Sparse rows of features in NumPy arrays, and how kernels see those."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.tools.fitting.inputs.arrays import ArraySpan
from pyvw_kernels.records.batch import LANES
from pyvw_kernels.records.fitting import CsrRows

_add_scores, _append = Kernel("fitting.sparse.add_scores"), Kernel("fitting.sparse.append")
ONES = np.empty(0, np.float32)  # in place of values that are all 1


def padded_width(outputs: int) -> int:
    """The floats that a feature's weights take."""
    return 1 if outputs == 1 else outputs + -outputs % LANES


class Sparse(NamedTuple):
    """Compressed sparse rows."""

    starts: np.ndarray
    ids: np.ndarray
    values: np.ndarray

    @staticmethod
    def even(ids: np.ndarray, values: np.ndarray = ONES) -> "Sparse":
        """From matrices with a row for each row."""
        starts = np.arange(len(ids) + 1, dtype=np.uint32) * np.uint32(ids.shape[1])
        return Sparse(starts, ids.ravel(), values.ravel())

    @staticmethod
    def joined(parts: Sequence["Sparse"]) -> "Sparse":
        """One below the other."""
        lengths = np.concatenate([[0], *(np.diff(part.starts) for part in parts)])
        return Sparse(
            np.cumsum(lengths, dtype=np.uint32),
            np.concatenate([part.ids for part in parts]),
            np.concatenate([part.values for part in parts]),
        )

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    def record(self) -> CsrRows:
        rows = CsrRows()
        rows.starts, rows.ids, rows.values = map(ArraySpan, self)
        return rows

    def trimmed(self) -> "Sparse":
        """Without the room that a kernel left unused."""
        return Sparse(self.starts, self.ids[: self.starts[-1]], self.values[: self.starts[-1]])

    def owners(self) -> np.ndarray:
        """Each feature's row."""
        return np.repeat(np.arange(self.size), np.diff(self.starts))

    def add_scores(self, chosen: np.ndarray, weights: np.ndarray, scores: np.ndarray) -> None:
        """`weights` and `scores` are `padded_width` wide."""
        spans = map(ArraySpan, (chosen, weights))
        _add_scores(self.record(), *spans, weights.shape[1], ArraySpan(scores))


class FeatureBlock(NamedTuple):
    """One encoder's features of some rows."""

    rows: Sparse
    feature_count: int
    scale: float = 1.0


def side_by_side(blocks: Sequence[FeatureBlock], chosen: np.ndarray, slack: int) -> Sparse:
    """The chosen rows, with each block's features numbered after those of the one before."""
    lengths = sum(block.rows.starts[chosen + 1] - block.rows.starts[chosen] for block in blocks)
    starts = np.cumsum(np.append(0, lengths), dtype=np.uint32)
    room = int(starts[-1]) + slack
    out = Sparse(starts.copy(), np.zeros(room, np.uint32), np.zeros(room, np.float32))
    offset, record = 0, out.record()
    for block in blocks:
        _append(block.rows.record(), ArraySpan(chosen), offset, float(block.scale), record)
        offset += block.feature_count
    return out._replace(starts=starts)
