"""Encoders turn fields into features. These are the ones that need no NumPy."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import Column, column_of, compute, map_distinct, pa
from pyvw_cli.tools.converting.lines import LinePart, escaped, word
from pyvw_cli.tools.table.numbers import as_floats, without_empty
from pyvw_cli.tools.table.plan import Field
from pyvw_kernels.records.features import CONSTANT_HASH

_DEFAULT_BITS = 18
_MAX_ONE_HOT_COLUMNS = 20_000


def feature_name(name: str) -> str:
    return word(name).replace("=", "%3D")


class Encoder:
    """`--encode hash`: a category is the feature `column=value`, which the trainer hashes.

    Every encoder passes numbers through. The others override how a category is written.
    """

    name = "hash"

    def __init__(self, fields: list[Field]) -> None:
        self.fields = fields
        self.values: list[list[str]] = []  # for each category field, sorted
        self.arrays: list[memoryview] = []  # whatever else was fitted

    @property
    def width(self) -> int:
        """How many columns the encoded table has."""
        return len(self.fields)

    def describe(self) -> str:
        return self.name

    def parts(self, cells: list[Column]) -> Iterator[tuple[str, LinePart]]:
        """The parts of the vw lines, each with its namespace."""
        for at, field in enumerate(self.fields):
            if field.is_number:
                yield field.namespace, LinePart(f" {self._number_name(at)}:", cells[at])
            else:
                yield from ((field.namespace, part) for part in self._category_parts(at, cells[at]))

    def columns(self, cells: list[Column]) -> Iterator[tuple[str, Any]]:
        """The encoded table's named arrays."""
        for at, field in enumerate(self.fields):
            if field.is_number:
                yield field.name, as_floats(cells[at])
            else:
                yield from self._category_columns(at, cells[at])

    def _number_name(self, at: int) -> str:
        return feature_name(self.fields[at].name)

    def _category_parts(self, at: int, cells: Column) -> list[LinePart]:
        return [LinePart(f" {feature_name(self.fields[at].name)}=", escaped(cells))]

    def _category_columns(self, at: int, cells: Column) -> list[tuple[str, Any]]:
        return [(self.fields[at].name, without_empty(cells))]


class FittedEncoder(Encoder):
    """Knows each category's values. Their codes count from 1, and 0 is missing or unseen."""

    def __init__(self, fields: list[Field], values: list[list[str]]) -> None:
        super().__init__(fields)
        self.values = values
        self.places = [at for at, field in enumerate(fields) if not field.is_number]
        self._codes = {
            at: dict(zip(known, itertools.count(1), strict=False))
            for at, known in zip(self.places, values, strict=True)
        }
        self._spellings = functools.cache(self._spell_values)

    def codes(self, at: int, cells: Column) -> Any:
        known = self._codes[at]
        codes, rows = map_distinct(cells, lambda cell: known.get(cell, 0))
        return compute("take", pa.array(codes, pa.int32()), rows)

    def _category_parts(self, at: int, cells: Column) -> list[LinePart]:
        return [LinePart("", self._spellings(at), self.codes(at, cells))]

    def _spell_values(self, at: int) -> Column:
        """The vw text for each code."""
        raise NotImplementedError


class LabelCodes(FittedEncoder):
    name = "label"

    def _spell_values(self, at: int) -> Column:
        name = feature_name(self.fields[at].name)
        return column_of(["", *(f" {name}:{code}" for code in self._codes[at].values())])

    def _category_columns(self, at: int, cells: Column) -> list[tuple[str, Any]]:
        return [(self.fields[at].name, self.codes(at, cells))]


class OneHot(FittedEncoder):
    """In vw lines, each value and each number has a place of its own in the weight table."""

    name = "onehot"

    def __init__(self, fields: list[Field], values: list[list[str]]) -> None:
        super().__init__(fields, values)
        sizes = [1 if f.is_number else len(self._codes[at]) for at, f in enumerate(fields)]
        self._starts = [0, *itertools.accumulate(sizes)]
        self.bits = max(_DEFAULT_BITS, self.width.bit_length())

    @property
    def width(self) -> int:
        return self._starts[-1]

    def describe(self) -> str:
        return f"onehot, {self.width:,} features, free of collisions from -b {self.bits}"

    def _indices(self, at: int) -> list[int]:
        """vw adds the namespace's hash to an index, so take that off. Skip the constant's place."""
        import mmh3

        namespace, mask = self.fields[at].namespace, (1 << self.bits) - 1
        shift = mmh3.hash(word(namespace)) if namespace else 0
        places = range(self._starts[at], self._starts[at + 1])
        return [(place + (place >= CONSTANT_HASH & mask) - shift) & mask for place in places]

    def _number_name(self, at: int) -> str:
        return str(self._indices(at)[0])

    def _spell_values(self, at: int) -> Column:
        return column_of(["", *(f" {index}" for index in self._indices(at))])

    def _category_columns(self, at: int, cells: Column) -> list[tuple[str, Any]]:
        if self.width > _MAX_ONE_HOT_COLUMNS:
            raise DataError(
                f"one-hot needs {self.width:,} columns; the limit is {_MAX_ONE_HOT_COLUMNS:,}\n"
                "write vw lines, which are sparse, or drop the columns with the most values"
            )
        rows, known = len(cells), self._codes[at]
        ones = bytearray(rows * (len(known) + 1))
        for row, code in enumerate(self.codes(at, cells).to_pylist()):
            ones[code * rows + row] = 1
        flat = pa.Array.from_buffers(pa.uint8(), len(ones), [None, pa.py_buffer(ones)])
        name = self.fields[at].name
        return [(f"{name}={value}", flat.slice(code * rows, rows)) for value, code in known.items()]
