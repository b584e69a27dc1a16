"""Batches of rows, the table they come from, and working on them with every core."""

import contextlib
import functools
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import CellError, Column
from pyvw_cli.readers.tables.normalizing import normalize


class NoRowsError(DataError):
    def __init__(self, source: str) -> None:
        super().__init__(f"{source} has no rows")


class ReadOptions(NamedTuple):
    format: str | None = None
    delimiter: str | None = None
    encoding: str | None = None
    no_header: bool = False
    no_quotes: bool = False
    classes: Sequence[str] = ()
    expected: Sequence[str] = ()  # names that tell the header from a title above it
    allow_documents: bool = False
    finds_all_keys: bool = False  # of JSON, even where documents are allowed
    allow_spaces: bool = True  # between cells, if nothing else parts them


class BadCellError(DataError):
    """A `CellError`, with its place."""


class RecordBatch(NamedTuple):
    columns: dict[str, Column]
    size: int
    rows_before: int
    source: str

    @contextlib.contextmanager
    def naming(self, column: str) -> Iterator[None]:
        """Say where a bad cell is."""
        try:
            yield
        except CellError as error:
            row = self.rows_before + error.row + 1
            place = f"{self.source}, row {row}, column '{column}'"
            raise BadCellError(f"{place}: {error}") from error


class TableReader:
    """An open source. Its rows can be read once."""

    source: str
    names: list[str]
    delimiter = ""
    typed: frozenset[str] = frozenset()  # columns stored as numbers, and so spelled with a point
    unnamed: frozenset[str] = frozenset()  # columns that a header leaves without a name
    has_open_schema = False  # whether a later row may have a column that `names` lacks
    is_skimmed = False  # an extra reading, for a profile: no notes, and empty rows may stay
    # What the caller asks of some columns, in formats whose rows could break it.
    required: Collection[str] = ()  # every row has them, if only as null
    single_valued: Collection[str] = ()  # they hold no list

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        """These columns, some rows at a time."""
        raise NotImplementedError

    def batches(self, names: Iterable[str]) -> Iterator[RecordBatch]:
        wanted, rows = list(dict.fromkeys(names)), 0
        for columns in self.read(wanted):
            if size := len(columns[0]):
                yield RecordBatch(dict(zip(wanted, columns, strict=True)), size, rows, self.source)
                rows += size
        if not rows:
            raise NoRowsError(self.source)

    def note(self, message: str) -> None:
        if not self.is_skimmed:
            note(f"{self.source}: {message}")

    @functools.cached_property
    def _by_key(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in self.names:
            names.setdefault(name_key(name), []).append(name)
        return names

    def find(self, name: str) -> str | None:
        """The column of this name, ignoring case, padding and how words are joined if need be."""
        alike = self._by_key.get(name_key(name), [])
        matches = [own for own in alike if own == name] or alike
        if len(matches) > 1:
            hint = "\nif its first row is data, use --no-header" * bool(self.delimiter)
            raise DataError(
                f"{self.source} has {len(matches)} columns named '{name}'; rename one{hint}"
            )
        return matches[0] if matches else None

    def optional(self, name: str) -> str | None:
        """Like `find`, but also a name that only later rows may have."""
        return self.find(name) or (name if self.has_open_schema else None)

    def not_single(self, name: str, value: str) -> DataError:
        return DataError(
            f"{self.source}: '{name}' should hold one value, but holds {excerpt(value)}\n"
            "only the label may be a list"
        )

    def column(self, name: str) -> str:
        found = self.find(name)
        if not self.names:
            raise NoRowsError(self.source)
        if found is None:
            listed = ", ".join(excerpt(own, 30) for own in self.names[:12])
            more = ", ..." if len(self.names) > 12 else ""
            hint = "\nif its first row is data or is split wrongly, use --no-header or --delimiter"
            raise DataError(
                f"{self.source} has no column '{name}', only {listed}{more}"
                + (hint if self.delimiter else "")
            )
        return found


@functools.cache
def name_key(name: str) -> str:
    return re.sub(r"[\s_]+", "_", normalize("NFKC", name).strip().casefold())


def excerpt(text: str, limit: int = 60) -> str:
    """Text from a file, safe to show on one line."""
    return repr(text if len(text) <= limit else text[:limit] + "...")


def note(message: str) -> None:
    print(f"pyvw: {message}", file=sys.stderr)
