"""CSV and TSV. The csv module sniffs the delimiter, and Arrow parses."""

import contextlib
import csv
import io
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import BufferSpan, Column, as_text, cells_of, compute, pa
from pyvw_cli.readers.tables.rows import (
    NoRowsError,
    ReadOptions,
    TableReader,
    excerpt,
    name_key,
    note,
)
from pyvw_cli.readers.tables.stream import BLOCK_SIZE, Stream, check_utf8, decode
from pyvw_cli.readers.text import lines_end
from pyvw_kernels.memory import U8, U32
from pyvw_kernels.records.cells import SLACK, QuoteScan

DELIMITERS = "\t;|,"
_HEAD_ROWS = 50
_scan_quotes = Kernel("convert.quotes.scan")
_find_cells = Kernel("convert.unquoted.find_cells")
_gather = Kernel("convert.unquoted.gather")
_mark_filled = Kernel("convert.cells.mark_filled")


def sniff_delimiter(head: bytes) -> str | None:
    # Left in, the quotes and apostrophes of ordinary prose mislead the sniffer.
    unquoted = re.sub(rb'(?<![^\t;|, \r\n])"(?:[^"]|"")*+"?', b"", head[: 1 << 18])
    lines = unquoted.splitlines()[: _HEAD_ROWS + 1]
    lines = [re.sub(rb"[^\t;|,]+", b"x", line) for line in lines[:-1] or lines if line.strip()]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    with contextlib.suppress(csv.Error):
        # The later half: a title above the header has another shape.
        sample = lines if len(lines) < 4 else lines[len(lines) // 2 :]
        return sniffer.sniff(b"\n".join(sample).decode(), DELIMITERS).delimiter
    return None


class DelimitedTable(TableReader):
    def __init__(self, stream: Stream, options: ReadOptions, delimiter: str) -> None:
        self.source, self.delimiter, self._stream = stream.name, delimiter, stream
        # Tab-separated files come with and without quoting. A misplaced quote settles which.
        is_raw = delimiter == "\t" and self._scan(bytearray(stream.head)).is_malformed
        self._has_quotes = not (options.no_quotes or is_raw)
        rows = self._first_rows()
        if not any(cells for cells, _ in rows):
            raise NoRowsError(self.source)
        at = _header_index([cells for cells, _ in rows], options)
        header, self._header_size = rows[at]
        self._title = [cells for cells, _ in rows[:at] if any(cells)]
        line = stream.head[rows[at - 1][1] if at else 0 : self._header_size].strip()
        self._header = header
        self._header_line = b"" if options.no_header or len(header) < 2 else line
        if options.no_header:
            header, self._header_size = [""] * len(header), 0
        self.names = [cell or f"c{place}" for place, cell in enumerate(header, 1)]
        if not options.no_header:
            self.unnamed = frozenset(self.names) - set(header)

    def _first_rows(self) -> list[tuple[list[str], int]]:
        """Their trimmed cells, and where in the file each row ends."""
        head, position = self._stream.head, 0

        def lines() -> Iterator[str]:
            nonlocal position
            for line in io.TextIOWrapper(io.BytesIO(head), "latin-1", newline=""):
                position += len(line)
                if self._stream.head_is_all or line.endswith(("\n", "\r")):
                    yield decode(line.encode("latin-1"), self.source)

        csv.field_size_limit(4 * BLOCK_SIZE)
        reader = csv.reader(
            lines(),
            delimiter=self.delimiter,
            skipinitialspace=self.delimiter != " ",
            quoting=csv.QUOTE_MINIMAL if self._has_quotes else csv.QUOTE_NONE,
        )
        return [
            ([unicodedata.normalize("NFC", cell.strip()) for cell in row], position)
            for row in itertools.islice(reader, _HEAD_ROWS)
        ]

    def _scan(self, text: bytearray | memoryview) -> QuoteScan:
        scan = QuoteScan(delimiter=ord(self.delimiter))
        _scan_quotes(BufferSpan(U8, pa.py_buffer(text)), scan)
        return scan

    def _rows_end(self, text: memoryview) -> int:
        scan = self._scan(text)
        if scan.is_malformed:
            near = str(text[scan.open_quote : scan.open_quote + 200], errors="replace")
            raise DataError(
                f"{self.source}: a quoted cell does not end with its quote: {excerpt(near)}\n"
                "double each quote inside a cell, or use --no-quotes if quotes are plain text"
            )
        return scan.rows_end

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        if self._title:
            first = excerpt(self.delimiter.join(self._title[0]))
            note(f"{self.source}: skipped {len(self._title)} line(s) above the header: {first}")
        self._stream.head = self._stream.head[self._header_size :]
        place_of = {name: place for place, name in enumerate(self.names)}
        chunks = self._stream.chunks(self._rows_end if self._has_quotes else lines_end)
        empty_rows = headers = 0
        for columns, dropped, repeated in map_in_order(self._parse, chunks):
            empty_rows, headers = empty_rows + dropped, headers + repeated
            yield [columns[place_of[name]] for name in names]
        if empty_rows:
            note(f"{self.source}: skipped {empty_rows} row(s) with every cell empty")
        if headers:
            note(f"{self.source}: skipped {headers} row(s) that repeat the header")

    def _parse(self, chunk: bytearray) -> tuple[list[Column], int, int]:
        """Also returns how many empty rows and repeated headers it left out."""
        check_utf8(chunk, self.source)
        has_quotes = self._has_quotes and b'"' in chunk
        columns = [] if has_quotes else _split_unquoted(chunk, self.delimiter, len(self.names))
        columns, empty = _without_empty_rows(columns or self._parse_with_arrow(chunk, has_quotes))
        if not self._header_line or self._header_line not in chunk:
            return columns, empty, 0
        # Files joined by `cat` each bring a header, and perhaps a byte-order mark.
        rows = zip(*(column.to_pylist() for column in columns), strict=True)
        keep = [[cell.strip('\ufeff" \t') for cell in row] != self._header for row in rows]
        mask = pa.array(keep, pa.bool_())
        return [compute("filter", column, mask) for column in columns], empty, keep.count(False)

    def _parse_with_arrow(self, chunk: bytearray, has_quotes: bool) -> list[Column]:
        from pyarrow import csv as arrow_csv

        misfits = []

        def on_misfit(row: Any) -> str:
            if not row.text.replace(self.delimiter, "").strip():
                return "skip"
            misfits.append(row)
            return "error"

        places = list(map(str, range(len(self.names))))
        try:
            table = arrow_csv.read_csv(
                pa.py_buffer(chunk),
                arrow_csv.ReadOptions(
                    column_names=places, use_threads=False, block_size=len(chunk) + 1
                ),
                arrow_csv.ParseOptions(
                    delimiter=self.delimiter,
                    quote_char='"' if has_quotes else False,
                    newlines_in_values=True,
                    invalid_row_handler=on_misfit,
                ),
                arrow_csv.ConvertOptions(
                    column_types=dict.fromkeys(places, pa.string()), check_utf8=False
                ),
            )
        except pa.ArrowInvalid as error:
            if not misfits:
                raise DataError(f"cannot read {self.source}: {error}") from error
            raise DataError(
                f"{self.source}: a row has {misfits[0].actual_columns} cell(s), not "
                f"{len(places)}: {excerpt(misfits[0].text)}\n"
                f"cells are split at {self.delimiter!r} (see --delimiter); quote any that hold it"
            ) from error
        return [as_text(column) for column in table.columns]


def _split_unquoted(chunk: bytearray, delimiter: str, width: int) -> list[Column]:
    """No columns if any row is irregular."""
    text = BufferSpan(U8, pa.py_buffer(chunk))
    starts = BufferSpan(U32, pa.allocate_buffer(4 * (len(chunk) + SLACK)))
    rows = _find_cells(text, ord(delimiter), width, starts)
    if not rows:
        return []
    size = 4 * (rows + 1)
    offsets, cells = map(pa.allocate_buffer, (size * width, len(chunk) + SLACK * width))
    _gather(text, starts, rows, BufferSpan(U32, offsets), BufferSpan(U8, cells))
    columns, bounds = [], memoryview(offsets).cast("I")
    for at in range(width):
        # Some of Arrow's functions misread a column whose first offset is not 0.
        start, bounds[at * (rows + 1)] = bounds[at * (rows + 1)], 0
        own = offsets.slice(at * size, size), cells.slice(start)
        columns.append(pa.StringArray.from_buffers(rows, *own))
    return columns


def _header_index(rows: list[list[str]], options: ReadOptions) -> int:
    """The first row with all the expected names, or else the first that is no title."""
    filled = [at for at, row in enumerate(rows) if any(row)] or [0]
    if options.no_header:
        return filled[0]
    expected = set(map(name_key, options.expected))
    width = Counter(len(rows[at]) for at in reversed(filled)).most_common(1)[0][0]

    def named(at: int) -> int:
        return len(expected.intersection(name_key(cell) for cell in rows[at] if len(cell) < 200))

    complete = [at for at in filled if expected and named(at) == len(expected)]
    if complete and width > 1:
        return max(complete, key=lambda at: len(rows[at]) == width)
    # A title has a cell or two. Names of groups of columns may stand just above the real header.
    wide = [at for at in filled if named(at) or sum(map(bool, rows[at])) > min(2, width - 1)]
    return max(wide[: min(2, width)], key=named, default=filled[0])


def _without_empty_rows(columns: list[Column]) -> tuple[list[Column], int]:
    is_filled = pa.py_buffer(bytearray(len(columns[0])))
    for column in columns:
        empty = _mark_filled(cells_of(column), BufferSpan(U8, is_filled))
        if not empty:
            return columns, 0
    keep = pa.array(map(bool, is_filled.to_pybytes()), pa.bool_())
    return [compute("filter", column, keep) for column in columns], empty
