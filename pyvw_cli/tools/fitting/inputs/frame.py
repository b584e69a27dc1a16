"""Typed rows, and moving arrays between NumPy and Arrow."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.readers.tables.arrow import Column, compute, pa

_ARROW_TYPES = {"float32": pa.float32(), "float64": pa.float64(), "int32": pa.int32()}


# Both go through buffers, since Arrow may be loaded without NumPy, and else would import pandas.
def to_arrow(array: np.ndarray) -> Any:
    array = np.ascontiguousarray(array, np.int32 if array.dtype.kind in "biu" else None)
    buffers = [None, pa.py_buffer(array)]
    return pa.Array.from_buffers(_ARROW_TYPES[array.dtype.name], len(array), buffers)


def to_numpy(array: Any, dtype: Any) -> np.ndarray:
    """The array must have no nulls."""
    return np.frombuffer(array.buffers()[1], dtype)[array.offset : array.offset + len(array)]


class Frame(NamedTuple):
    """Matrices go field by field, in the schema's order."""

    numbers: np.ndarray  # NaN where missing
    categories: np.ndarray  # keys
    texts: list[Column]  # tokens
    labels: Column  # as written, or None
    importance: np.ndarray
    times: np.ndarray

    @property
    def size(self) -> int:
        return len(self.importance)

    @property
    def text_bytes(self) -> int:
        return sum(text.nbytes for text in self.texts)

    def take(self, rows: np.ndarray) -> "Frame":
        indices = to_arrow(rows)
        return Frame(
            self.numbers.take(rows, axis=1),
            self.categories.take(rows, axis=1),
            [compute("take", text, indices) for text in self.texts],
            None if self.labels is None else compute("take", self.labels, indices),
            self.importance[rows],
            self.times[rows],
        )

    def part(self, start: int, stop: int) -> "Frame":
        """Shares this frame's memory."""
        rows = slice(start, stop)
        return Frame(
            self.numbers[:, rows],
            self.categories[:, rows],
            [text[rows] for text in self.texts],
            None if self.labels is None else self.labels[rows],
            self.importance[rows],
            self.times[rows],
        )

    def parts(self, rows: int) -> list["Frame"]:
        return [self.part(start, start + rows) for start in range(0, self.size, rows)]

    @staticmethod
    def joined(frames: Sequence["Frame"]) -> "Frame":
        numbers, categories, texts, labels, importance, times = zip(*frames, strict=True)
        return Frame(
            np.concatenate(numbers, axis=1),
            np.concatenate(categories, axis=1),
            [pa.concat_arrays(parts) for parts in zip(*texts, strict=True)],
            pa.concat_arrays(labels),
            np.concatenate(importance),
            np.concatenate(times),
        )
