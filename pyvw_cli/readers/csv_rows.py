"""--csv: a table with the columns `_label`, `_tag` and `[namespace|]feature`, as vw's text."""

import contextlib
import os
import re
from collections.abc import Iterator
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.parser import settings
from pyvw_cli.readers.tables.arrow import Column, addresses, text_of
from pyvw_cli.readers.tables.delimited import DelimitedTable
from pyvw_cli.readers.tables.layout import sniff_delimiter
from pyvw_cli.readers.tables.rows import ReadOptions
from pyvw_cli.readers.tables.stream import Stream
from pyvw_cli.readers.text import Chunk
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records import csv_rows
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.csv_rows import CsvField, CsvLines
from pyvw_kernels.records.parsing import Parser

_write_lines, _hash_of = Kernel("parsing.csv_rows.write_lines"), Kernel("parsing.csv_rows.hash_of")

_QUOTED = bytes([csv_rows.QUOTED])
_SYNTAX = rb"[\0- :|]"
# The table reader's hints name the converters' flags.
_HINTS = {
    "--delimiter": "--csv_separator",
    ", or use --no-quotes if quotes are plain text": "",
    "\nif quotes are plain text here, use --no-quotes": "",
    "name its encoding with --encoding, such as cp1252 or cp1251": "convert it with iconv",
}


class _QuoteKeepingTable(DelimitedTable):
    """To vw, a number in quotes is a category."""

    def _parse(self, places: set[int], chunk: bytearray) -> tuple[list[Column], int, int]:
        if self._has_quotes and b'"' in chunk:
            opening = rb'"(?<![^%s\r\n]")' % re.escape(self.delimiter.encode())
            chunk = bytearray(
                re.sub(opening + rb"(?=[-+.0-9]|(?i:nan|inf))", b'"' + _QUOTED, chunk)
            )
        return super()._parse(places, chunk)


class CsvReader:
    """Stands in for a `TextReader`."""

    def __init__(self, path: str, options: Options) -> None:
        self.path, self._options, self._parser = path, options, Parser(**settings(options))
        self._titles, self._has_header = b"", not options.csv_no_file_header
        self._fields: list[tuple[int, dict[str, Any]]] = []  # each with its column's place
        with _with_own_hints():
            self._stream = stream = Stream(path, None)
            reading = ReadOptions(
                no_header=options.csv_no_file_header,
                expected=[] if options.csv_header else ["_label"],
                allow_spaces=False,
            )
            separator = options.csv_separator or _separator_of(stream.head, reading)
            table = _QuoteKeepingTable(stream, reading, separator)
        self.name, names = stream.name, ["" if n in table.unnamed else n for n in table.names]
        if options.csv_header:
            names = options.csv_header.split(",")
        if len(names) != len(table.names):
            raise DataError(
                f"{self.name} has {len(table.names)} columns, and --csv_header names {len(names)}"
            )
        self._plan([name.strip('"') for name in names])
        table.names = [str(place) for place in range(len(names))]  # the real ones may repeat
        self._batches, self._row, self._row_count = table.read(table.names), 0, 0
        self._title_span: Span[int] = Span(U8, over=bytearray(self._titles + bytes(SLACK)))

    def _plan(self, names: list[str]) -> None:
        options = self._options
        if "_label" not in names and not options.testonly and not options.get("lda"):
            raise DataError(f"{self.name} has no column _label\nrename one, or use `pyvw table`")
        for name, kind in (("_label", csv_rows.LABEL_FIELD), ("_tag", csv_rows.TAG_FIELD)):
            if names.count(name) > 1:
                raise DataError(f"{self.name} has {names.count(name)} columns named {name}")
            if name in names:
                self._fields.append((names.index(name), {"kind": kind}))
        spaces: dict[str, list[tuple[int, str]]] = {}
        for place, name in enumerate(names):
            if name.count("|") > 1:
                raise DataError(f"{self.name}: the column {name!r} is not `namespace|feature`")
            if name not in ("_label", "_tag"):
                space, _, feature = name.rpartition("|")
                spaces.setdefault(space, []).append((place, feature))
        if not spaces:
            raise DataError(f"{self.name} has no column of features")
        for space, members in spaces.items():
            self._plan_namespace(space, members)

    def _plan_namespace(self, space: str, members: list[tuple[int, str]]) -> None:
        title, parser = os.fsencode(space), self._parser
        seed = self._hash(title, parser.hash_seed) if title else parser.blank_seed
        scale = dict(self._options.csv_ns_value or ()).get(space, 1)
        opening = len(self._titles)
        self._titles += b" |" + re.sub(_SYNTAX, b"_", title)
        for place, feature in members:
            name, start = os.fsencode(feature), len(self._titles)
            self._titles += re.sub(_SYNTAX, b"_", name) + b":"
            field = {
                "kind": csv_rows.FEATURE_FIELD,
                "opening": opening,
                "name": start,
                "name_end": len(self._titles),
                "seed": seed,
                "name_hash": self._hash(name, seed),
                "is_exact": not re.search(_SYNTAX, title + name),
                "scale": scale,
            }
            self._fields.append((place, field))
            opening = len(self._titles)

    def _hash(self, name: bytes, seed: int) -> int:
        return _hash_of(self._parser, Span(U8, over=bytearray(name + bytes(8))), len(name), seed)

    def claim(self, chunk: Chunk, wanted: int, *, in_events: bool = False) -> bool:
        if self._row == self._row_count and not self._next_batch():
            return False
        lines = chunk.csv_lines = chunk.csv_lines or CsvLines()
        lines.titles, lines.fields = self._title_span, self._field_span
        lines.row, lines.row_count = self._row, self._row_count
        lines.reserve(corrections=wanted + len(self._fields))
        chunk.fill(b"\n" * self._has_header)  # so that the lines keep their numbers
        chunk.reserve(wanted + self._max_line_size)
        chunk.size = _write_lines(lines, self._parser, chunk.text, chunk.size, wanted)
        self._row, self._has_header = lines.row, False
        return True

    def _next_batch(self) -> bool:
        with _with_own_hints():
            self._columns = columns = next((own for own in self._batches if len(own[0])), [])
        if columns:
            if not self._row_count:
                self._check_quotes(columns)
            fields = (CsvField(*addresses(columns[place]), **own) for place, own in self._fields)
            self._field_span = Span.of(CsvField, fields)
            self._row, self._row_count = 0, len(columns[0])
            sizes = (len(text_of(column)) + csv_rows.MAX_NUMBER_SIZE for column in columns)
            self._max_line_size = len(self._titles) + sum(sizes)
        return bool(columns)

    def _check_quotes(self, columns: list[Column]) -> None:
        """Where even the label's number has quotes, they were not meant to make categories."""
        quoted = [own["kind"] for at, own in self._fields if text_of(columns[at])[:1] == _QUOTED]
        if csv_rows.LABEL_FIELD in quoted and csv_rows.FEATURE_FIELD in quoted:
            messages.warn(f"{self.name}: a number in quotes is a category, as in vw, not a value")

    def position(self) -> int:
        return self._stream.position()


def _separator_of(head: bytes, reading: ReadOptions) -> str:
    """A bar belongs to a column's name."""
    return sniff_delimiter(head.replace(b"|", b"_"), reading) or ","


@contextlib.contextmanager
def _with_own_hints() -> Iterator[None]:
    try:
        yield
    except DataError as error:
        message = re.sub("|".join(_HINTS), lambda found: _HINTS[found[0]], str(error))
        raise DataError(message) from None
