"""Opens a source as a table, in the format that the user, its name or its first bytes give."""

import os
import re

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.documents import FolderTable, LinesTable
from pyvw_cli.readers.tables.rows import ReadOptions, Table
from pyvw_cli.readers.tables.stream import Stream

_EXTENSIONS = {"csv": "csv", "tsv": "tsv", "jsonl": "jsonl", "ndjson": "jsonl", "json": "jsonl"}


def open_table(path: str, options: ReadOptions) -> Table:
    if options.allow_documents and os.path.isdir(path):
        return FolderTable(path, options)
    stream = Stream(path, options.encoding)
    if options.format == "parquet" or stream.head.startswith(b"PAR1\x15"):
        from pyvw_cli.readers.tables.parquet import ParquetTable

        return ParquetTable(stream)
    if stream.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise DataError(f"{stream.name} is a workbook or a zip archive; save or unpack it as CSV")
    if b"\0" in stream.head[:2]:
        raise DataError(f"{stream.name} is not UTF-8 text; try --encoding utf-16-le or utf-16-be")
    extension = re.sub(r"\.(gz|bz2|xz|zst)$", "", path.lower()).rpartition(".")[2]
    format = options.format or _EXTENSIONS.get(extension)
    if format == "jsonl" or (format is None and re.match(rb'[\s\[]*\{\s*"', stream.head)):
        from pyvw_cli.readers.tables.json_lines import JsonLinesTable

        if not options.allow_documents:  # a later row may have any key, so the columns are unknown
            raise DataError(f"{stream.name} is JSON; a table is CSV, TSV or Parquet")
        return JsonLinesTable(stream)
    if format == "lines":
        return LinesTable(stream)
    return _delimited_or_lines(stream, options, format, extension)


def _delimited_or_lines(
    stream: Stream, options: ReadOptions, format: str | None, extension: str
) -> Table:
    from pyvw_cli.readers.tables.delimited import DelimitedTable, sniff_delimiter

    chosen = options.delimiter or ("\t" if options.format == "tsv" else None)
    delimiter = chosen or sniff_delimiter(stream.head)
    table = DelimitedTable(stream, options, delimiter or ("\t" if format == "tsv" else ","))
    if format or chosen or options.no_header or not options.allow_documents:
        return table
    if any(map(table.find, options.expected)):
        return table
    is_prose = delimiter != "\t" and (extension == "txt" or stream.head.count(b"\n") < 3)
    if delimiter and not is_prose:
        raise DataError(
            f"{stream.name} looks like a table, but has no column '{options.expected[-1]}'\n"
            "name the columns with --text and --label (see --no-header), or use --format lines"
        )
    return LinesTable(stream)
