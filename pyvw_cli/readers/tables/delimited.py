"""CSV, TSV and their kin. A kernel splits plain rows, Arrow quoted ones, and `csv` the rest."""

import csv
import functools
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import (
    BufferSpan,
    Column,
    as_text,
    cells_of,
    column_of,
    compute,
    pa,
    text_of,
)
from pyvw_cli.readers.tables.layout import ALIGNED, HEAD_ROWS, Layout, find_layout
from pyvw_cli.readers.tables.normalizing import normalize
from pyvw_cli.readers.tables.rows import (
    NoRowsError,
    ReadOptions,
    TableReader,
    excerpt,
    name_key,
)
from pyvw_cli.readers.tables.stream import Stream, check_utf8, decode
from pyvw_cli.readers.tables.subheaders import (
    chance_of_data,
    count_subheaders,
    is_second_header,
    is_sentence,
)
from pyvw_cli.readers.tables.totals import without_totals
from pyvw_cli.readers.text import LONGEST_LINE, lines_end
from pyvw_kernels.memory import U8, U32
from pyvw_kernels.records.cells import SLACK, QuoteScan

_scan_quotes = Kernel("convert.quotes.scan")
_find_cells = Kernel("convert.unquoted.find_cells")
_gather = Kernel("convert.unquoted.gather")
_mark_filled = Kernel("convert.cells.mark_filled")

# A first row is refused if so few rows of data would look like it, and noted up to the second.
_MIN_CHANCE, _DOUBTFUL_CHANCE = 1e-3, 1e-2


class DelimitedTable(TableReader):
    def __init__(self, stream: Stream, options: ReadOptions, delimiter: str) -> None:
        self.source, self.delimiter, self._stream = stream.name, delimiter[0], stream
        self._is_aligned = delimiter == ALIGNED
        # Tab-separated files come with and without quoting. A misplaced quote settles which.
        is_raw = delimiter == "\t" and self._scan(bytearray(stream.head)).is_malformed
        self._has_quotes = not (options.no_quotes or is_raw)
        rows = self._first_rows()
        if not any(any(cells) for cells, _ in rows):
            raise NoRowsError(self.source)
        has_strays = delimiter == "," and not re.search(
            rb'^".*\n"', stream.head[:9999], re.MULTILINE
        )
        at, header, self._width = self._layout(rows, options, has_strays)
        self._header, self._header_size = header, 0 if options.no_header else rows[at][1]
        self._title = [cells for cells, _ in rows[:at] if any(cells)]
        line = stream.head[rows[at - 1][1] if at else 0 : self._header_size].strip()
        self._header_is_whole = not self._has_quotes or self._scan(bytearray(line + b"\n")).rows_end
        below = [] if options.no_header else [row for row in rows[at + 1 :] if any(row[0])]
        self._subheaders = below[: count_subheaders([cells for cells, _ in below])]
        data = [cells for cells, _ in below[len(self._subheaders) :]]
        self._first_row = data[0] if data else []
        self._chance_of_data = chance_of_data(self._first_row, data[1:])
        # A table's columns of numbers refuse such a row by themselves.
        if options.allow_documents and data and is_second_header(data[0], data[1:]):
            self._chance_of_data = 0.0
        self._header_line = b"" if len(header) < 2 else bytes(self._single_spaced(line))
        self.names = [cell or f"c{place}" for place, cell in enumerate(header, 1)]
        if not options.no_header:
            self.unnamed = frozenset(self.names) - set(header)

    def _layout(
        self, rows: list[tuple[list[str], int]], options: ReadOptions, has_strays: bool
    ) -> Layout:
        table = [cells for cells, _ in rows]
        layout = find_layout(table, options, has_strays)
        at = layout.header_index
        if options.no_header or self.delimiter != "," or at + 1 == len(rows):
            return layout
        bounds = [0, *(end for _, end in rows)][at : at + 3]
        line, next_line = (
            self._stream.head[start:end].decode() for start, end in itertools.pairwise(bounds)
        )
        is_named = set(map(name_key, table[at])) & set(map(name_key, options.expected or ["label"]))
        if is_named or not is_sentence(
            line, next_line, [row for row in table[at + 1 :] if any(row)]
        ):
            return layout
        return find_layout([[]] * (at + 1) + table[at + 1 :], options, has_strays)

    def _single_spaced(self, text: bytes | bytearray) -> Any:
        if not self._is_aligned or not re.search(rb"^ | (?:[ \r\n]|$)|[\r\n] ", text):
            return text
        padding = rb'("(?:[^"]|"")*+")|(?<![^ \r\n]) +| +(?![^\r\n])'
        return bytearray(re.sub(padding, rb"\1", text))

    def _csv_rows(self, lines: Iterable[str]) -> Iterator[list[str]]:
        csv.field_size_limit(LONGEST_LINE)
        return csv.reader(
            lines,
            delimiter=self.delimiter,
            skipinitialspace=self.delimiter != " ",
            quoting=csv.QUOTE_MINIMAL if self._has_quotes else csv.QUOTE_NONE,
        )

    def _first_rows(self) -> list[tuple[list[str], int]]:
        """Their trimmed cells, and where in the file each row ends."""
        head, position = self._stream.head, 0

        def lines() -> Iterator[str]:
            nonlocal position
            for line in io.TextIOWrapper(io.BytesIO(head), "latin-1", newline=""):
                position += len(line)
                if self._stream.head_is_all or line.endswith(("\n", "\r")):
                    yield decode(self._single_spaced(line.encode("latin-1")), self.source)

        return [
            ([normalize("NFC", cell.strip()) for cell in row], position)
            for row in itertools.islice(self._csv_rows(lines()), HEAD_ROWS)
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

    def _check_first_row(self) -> None:
        """Nothing tells a second header from the real one under a note."""
        row, header = (excerpt(self.delimiter.join(r)) for r in (self._first_row, self._header))
        if self._chance_of_data < _MIN_CHANCE:
            raise DataError(
                f"{self.source}: row 1 looks like a second header: {row}, under {header}\n"
                "keep only the line that names the columns; if row 1 is data, move it further down"
            )
        if self._chance_of_data < _DOUBTFUL_CHANCE:
            self.note(f"row 1 is read as data, but may be a second header: {row}, under {header}")

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        if not self._header_is_whole:
            raise DataError(
                f"{self.source}: a quote in the header is never closed, or not at its cell's end\n"
                "if quotes are plain text here, use --no-quotes"
            )
        self._check_first_row()
        if self._title:
            first = excerpt(self.delimiter.join(self._title[0]))
            self.note(f"skipped {len(self._title)} line(s) above the header: {first}")
        start = self._subheaders[-1][1] if self._subheaders else self._header_size
        if self._subheaders:
            first = excerpt(self.delimiter.join(self._subheaders[0][0]))
            self.note(f"skipped {len(self._subheaders)} row(s) that describe the columns: {first}")
        self._stream.head = self._stream.head[start:]
        place_of = {name: place for place, name in enumerate(self.names)}
        batches = self._batches({place_of[name] for name in names})
        for columns in without_totals(batches, self.note):
            yield [columns[place_of[name]] for name in names]

    def _batches(self, places: set[int]) -> Iterator[list[Column]]:
        chunks = self._stream.chunks(self._rows_end if self._has_quotes else lines_end)
        empty_rows = headers = 0
        parse = functools.partial(self._parse, places)
        for columns, dropped, repeated in map_in_order(parse, chunks):
            empty_rows, headers = empty_rows + dropped, headers + repeated
            yield columns
        if empty_rows:
            self.note(f"skipped {empty_rows} row(s) with every cell empty")
        if headers:
            self.note(f"skipped {headers} row(s) that repeat the header")

    def _parse(self, places: set[int], chunk: bytearray) -> tuple[list[Column], int, int]:
        """Also returns how many empty rows and repeated headers it left out."""
        check_utf8(chunk, self.source)
        has_quotes = self._has_quotes and b'"' in chunk
        chunk = self._single_spaced(chunk)
        has_header = self._header_line and self._header_line in chunk
        is_partial = self.is_skimmed and not has_header
        is_wanted = bytes(at in places or not is_partial for at in range(self._width))
        columns = [] if has_quotes else _split_unquoted(chunk, self.delimiter, is_wanted)
        if columns and is_partial:
            return columns, 0, 0
        columns = columns or self._parse_with_arrow(chunk, has_quotes)
        if not columns or any(map(text_of, columns[len(self.names) :])):
            columns = self._parse_irregular(chunk)
        columns, empty = _without_empty_rows(columns[: len(self.names)])
        if not has_header:
            return columns, empty, 0
        # Files joined by `cat` each bring a header, and perhaps a byte-order mark.
        rows = zip(*(column.to_pylist() for column in columns), strict=True)
        keep = [[cell.strip('\ufeff" \t') for cell in row] != self._header for row in rows]
        mask = pa.array(keep, pa.bool_())
        return [compute("filter", column, mask) for column in columns], empty, keep.count(False)

    def _parse_with_arrow(self, chunk: bytearray, has_quotes: bool) -> list[Column]:
        """No columns if any row is irregular."""
        from pyarrow import csv as arrow_csv

        def on_misfit(row: Any) -> str:
            return "error" if row.text.replace(self.delimiter, "").strip() else "skip"

        places = list(map(str, range(self._width)))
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
        except pa.ArrowInvalid:
            return []
        return [as_text(column) for column in table.columns]

    def _parse_irregular(self, chunk: bytearray) -> list[Column]:
        """Rows may differ only in the empty cells after the last named column."""
        width = len(self.names)
        needed = max((at for at, name in enumerate(self._header, 1) if name), default=width)
        rows = []
        for row in self._csv_rows(io.StringIO(chunk.decode(), newline="")):
            if not "".join(row).strip():
                continue
            if len(row) < needed or "".join(row[width:]).strip():
                raise DataError(
                    f"{self.source}: a row has {len(row)} cell(s), not {width}: "
                    f"{excerpt(self.delimiter.join(row))}\ncells are split at {self.delimiter!r} "
                    "(see --delimiter); quote any that hold it"
                )
            rows.append(row + [""] * (width - len(row)))
        return [column_of(row[at] for row in rows) for at in range(width)]


def _split_unquoted(chunk: bytearray, delimiter: str, is_wanted: bytes) -> list[Column]:
    """No columns if any row is irregular. One that is not wanted is None."""
    width = len(is_wanted)
    text = BufferSpan(U8, pa.py_buffer(chunk))
    starts = BufferSpan(U32, pa.allocate_buffer(4 * (len(chunk) + SLACK)))
    rows = _find_cells(text, ord(delimiter), width, starts)
    if not rows:
        return []
    size = 4 * (rows + 1)
    offsets, cells = map(pa.allocate_buffer, (size * width, len(chunk) + SLACK * width))
    wanted = BufferSpan(U8, pa.py_buffer(is_wanted))
    _gather(text, starts, wanted, BufferSpan(U32, offsets), BufferSpan(U8, cells))
    columns, bounds = [], memoryview(offsets).cast("I")
    for at in range(width):
        # Some of Arrow's functions misread a column whose first offset is not 0.
        start, bounds[at * (rows + 1)] = bounds[at * (rows + 1)], 0
        own = offsets.slice(at * size, size), cells.slice(start)
        columns.append(pa.StringArray.from_buffers(rows, *own) if is_wanted[at] else None)
    return columns


def _without_empty_rows(columns: list[Column]) -> tuple[list[Column], int]:
    is_filled = pa.py_buffer(bytearray(len(columns[0])))
    for column in columns:
        empty = _mark_filled(cells_of(column), BufferSpan(U8, is_filled))
        if not empty:
            return columns, 0
    keep = pa.array(map(bool, is_filled.to_pybytes()), pa.bool_())
    return [compute("filter", column, keep) for column in columns], empty
