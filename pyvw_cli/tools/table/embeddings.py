"""Encoders that give each row dense numbers in place of its categories."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pyvw_cli.readers.tables.arrow import Column, as_text, column_of, pa
from pyvw_cli.tools.converting.lines import LinePart, join
from pyvw_cli.tools.table import lsa, pairs
from pyvw_cli.tools.table.counting import as_arrow, as_numpy
from pyvw_cli.tools.table.encoders import FittedEncoder, feature_name
from pyvw_cli.tools.table.plan import Field


class Embedding(FittedEncoder):
    """Its arrays come from `fit`, or from an encoder file."""

    def fit(self, codes: np.ndarray, dimensions: int) -> None:
        """`codes` has a row for each category field, and a column for each row of the table."""
        raise NotImplementedError

    def load(self, arrays: list[memoryview]) -> None:
        raise NotImplementedError

    def describe(self) -> str:
        return f"{self.name}, {self.width:,} features"

    @property
    def _sizes(self) -> list[int]:
        return [len(known) for known in self.values]


def _vw_features(names: list[str], matrix: np.ndarray) -> Column:
    """A cell for each row of the matrix. Zeros are left out."""
    prefixes = column_of(f" {feature_name(name)}:" for name in names)
    is_kept = matrix != 0
    name_codes = as_arrow(np.nonzero(is_kept)[1].astype(np.int32))
    values = as_text(as_arrow(matrix[is_kept]))
    features = join([LinePart("", prefixes, name_codes), LinePart("", values)], len(values))
    _, offsets, text = features.buffers()
    ends = np.frombuffer(offsets, np.int32)[np.append(0, np.cumsum(is_kept.sum(1)))]
    return pa.StringArray.from_buffers(len(matrix), pa.py_buffer(ends), text)


def _named_columns(names: list[str], matrix: np.ndarray) -> list[tuple[str, Any]]:
    flat, rows = as_arrow(matrix.T), len(matrix)
    return [(name, flat.slice(at * rows, rows)) for at, name in enumerate(names)]


class PairEmbedding(Embedding):
    """Each value has a vector, made from how often it meets the values of each other column."""

    def __init__(self, fields: list[Field], values: list[list[str]]) -> None:
        super().__init__(fields, values)
        others = list(zip(self.places, self._sizes, strict=True))
        self._names = {
            at: [
                f"{fields[at].name}~{fields[other].name}{suffix}"
                for other, other_size in others
                if other != at
                for suffix in self._suffixes(size, other_size)
            ]
            for at, size in others
        }

    def _suffixes(self, size: int, other_size: int) -> list[str]:
        """One for each number that an ordered pair of columns gives."""
        raise NotImplementedError

    @property
    def width(self) -> int:
        return len(self.fields) + sum(len(names) - 1 for names in self._names.values())

    def load(self, arrays: list[memoryview]) -> None:
        self.arrays = arrays
        self._vectors = {
            at: np.frombuffer(array, "<f4").reshape(size + 1, len(self._names[at]))
            for at, size, array in zip(self.places, self._sizes, arrays, strict=True)
        }

    def _spell_values(self, at: int) -> Column:
        return _vw_features(self._names[at], self._vectors[at])

    def _category_columns(self, at: int, cells: Column) -> list[tuple[str, Any]]:
        return _named_columns(self._names[at], self._vectors[at][as_numpy(self.codes(at, cells))])


class GroupSvd(PairEmbedding):
    name = "svd"

    def _suffixes(self, size: int, other_size: int) -> list[str]:
        return [f".{number + 1}" for number in range(pairs.svd_rank(size, other_size))]

    def fit(self, codes: np.ndarray, dimensions: int) -> None:
        self.load(_stored(pairs.vectors(codes, self._sizes, pairs.SVD)))


class Entropy(PairEmbedding):
    name = "entropy"

    def _suffixes(self, size: int, other_size: int) -> list[str]:
        return [""]

    def fit(self, codes: np.ndarray, dimensions: int) -> None:
        self.load(_stored(pairs.vectors(codes, self._sizes, pairs.ENTROPY)))


class Lsa(Embedding):
    name = "lsa"

    def fit(self, codes: np.ndarray, dimensions: int) -> None:
        self.load(_stored(lsa.fit(codes, self._sizes, dimensions)))

    def load(self, arrays: list[memoryview]) -> None:
        self.arrays = arrays
        self._terms = np.frombuffer(arrays[0], "<i8")
        self._vectors = np.frombuffer(arrays[1], "<f4").reshape(len(self._terms), -1)
        self._names = [f"lsa.{number + 1}" for number in range(self._vectors.shape[1])]

    @property
    def width(self) -> int:
        return len(self.fields) - len(self.places) + len(self._names)

    def _embed(self, cells: list[Column]) -> np.ndarray:
        codes = np.stack([as_numpy(self.codes(at, cells[at])) for at in self.places])
        return lsa.project(codes, self._sizes, self._terms, self._vectors)

    def parts(self, cells: list[Column]) -> Iterator[tuple[str, LinePart]]:
        yield from super().parts(cells)
        yield "", LinePart("", _vw_features(self._names, self._embed(cells)))

    def columns(self, cells: list[Column]) -> Iterator[tuple[str, Any]]:
        yield from super().columns(cells)
        yield from _named_columns(self._names, self._embed(cells))

    def _category_parts(self, at: int, cells: Column) -> list[LinePart]:
        return []

    def _category_columns(self, at: int, cells: Column) -> list[tuple[str, Any]]:
        return []


def _stored(arrays: Iterable[np.ndarray]) -> list[memoryview]:
    return [memoryview(array.astype(array.dtype.newbyteorder("<")).tobytes()) for array in arrays]


EMBEDDINGS: dict[str, type[Embedding]] = {kind.name: kind for kind in (Lsa, GroupSvd, Entropy)}
