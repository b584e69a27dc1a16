"""Turns every field of a table into a code: a number's bin, or a category's key."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.tools.fitting.encoders.keys import number_keys
from pyvw_cli.tools.fitting.inputs.arrays import ArraySpan, category_keys
from pyvw_cli.tools.fitting.inputs.frame import Frame
from pyvw_cli.tools.fitting.inputs.schema import Schema

_find_bins = Kernel("fitting.trees.find_bins")
EDGES = 255


class Binned(NamedTuple):
    frame: Frame
    bins: np.ndarray  # for each number; 0 where it is missing
    keys: np.ndarray  # for each category, and each number or text that also serves as one

    def part(self, start: int, stop: int) -> "Binned":
        rows = slice(start, stop)
        return Binned(self.frame.part(start, stop), self.bins[:, rows], self.keys[:, rows])

    def take(self, rows: np.ndarray) -> "Binned":
        return Binned(self.frame.take(rows), self.bins.take(rows, 1), self.keys.take(rows, 1))

    def codes(self) -> np.ndarray:
        """Bins from 0, with a missing one apart from all others at any precision; then keys."""
        return np.concatenate([self.bins - np.uint32(1), self.keys])


def edges_of(values: np.ndarray) -> np.ndarray:
    """Where bins start: one for each value, or else about evenly filled. NaN pads the rest."""
    levels, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    firsts = np.arange(1, len(levels))
    if len(levels) > EDGES:
        # Or one common value, such as 0, would use up most of the bins.
        for _ in range(4):
            counts = np.minimum(counts, max(counts.sum() // EDGES, 1))
        running = np.cumsum(counts)
        shares = running[-1] * np.arange(1, EDGES) / EDGES
        firsts = np.unique(np.searchsorted(running, shares, "right").clip(1, len(levels) - 1))
    edges = np.append(-np.inf, levels[firsts - 1] / 2 + levels[firsts] / 2)
    return np.pad(edges, (0, EDGES - len(edges)), constant_values=np.nan)


def find_bins(values: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """For matrices with a row for each field."""
    bins = np.empty(values.shape, np.uint8)
    for field in zip(values, edges, bins, strict=True):
        _find_bins(*map(ArraySpan, field))
    return bins


@dataclass(eq=False)
class Binner:
    edges: np.ndarray
    keyed_numbers: list[int]  # fields whose exact values matter, as those of ids do
    keyed_texts: list[int]

    def __call__(self, frame: Frame) -> Binned:
        keys = [
            *frame.categories,
            *(number_keys(frame.numbers[field]) for field in self.keyed_numbers),
            *(category_keys(frame.texts[field]) for field in self.keyed_texts),
        ]
        matrix = np.array(keys, np.uint32).reshape(-1, frame.size)
        return Binned(frame, find_bins(frame.numbers, self.edges), matrix)

    def bin_counts(self) -> np.ndarray:
        return (~np.isnan(self.edges)).sum(axis=1)

    def columns(self, schema: Schema) -> np.ndarray:
        """For each code, the place of its column among the schema's inputs."""
        numbers, texts = schema.number_columns, schema.text_columns
        keyed = [numbers[at] for at in self.keyed_numbers] + [texts[at] for at in self.keyed_texts]
        return np.array(numbers + schema.category_columns + keyed, np.int64)
