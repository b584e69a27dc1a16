"""Opens a source as a table, in the format that the user, its name or its first bytes give."""

import os
import re
import tempfile

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.documents import FolderTable, LinesTable, files_under, is_fasttext
from pyvw_cli.readers.tables.rows import ReadOptions, TableReader
from pyvw_cli.readers.tables.stream import Stream
from pyvw_cli.readers.text import is_regular

_EXTENSIONS = {"csv": "csv", "tsv": "tsv", "jsonl": "jsonl", "ndjson": "jsonl", "json": "jsonl"}
_QUOTED_NAMES = re.compile(rb'"[^"\s]+"( "[^"\s]+")+[\r\n]')  # as R's write.table starts


def open_table(path: str, options: ReadOptions) -> TableReader:
    if path != "-" and os.path.isdir(path):
        if options.allow_documents and options.format != "parquet" and not _holds_parquet(path):
            return FolderTable(path, options)
        from pyvw_cli.readers.tables.parquet import open_folder

        return open_folder(path)
    stream = Stream(path, options.encoding)
    if options.format == "parquet" or stream.head.startswith(b"PAR1\x15"):
        from pyvw_cli.readers.tables.parquet import open_file

        return open_file(stream)
    if b"\0" in stream.head[:2]:
        raise DataError(f"{stream.name} is not UTF-8 text; try --encoding utf-16-le or utf-16-be")
    extension = re.sub(r"\.(gz|bz2|xz|zst)$", "", path.lower()).rpartition(".")[2]
    format = options.format or _EXTENSIONS.get(extension)
    if format in ("json", "jsonl") or (
        format is None and re.match(rb'[\s\[]*\{\s*"|\s*\[\s*]\s*$', stream.head)
    ):
        return _json_table(path, stream, options)
    if is_fasttext(stream.head) and not (options.format or options.no_header or options.delimiter):
        if not options.allow_documents:
            raise DataError(f"{stream.name} is in fastText's format; convert it with pyvw text")
        format = "lines"
    if format == "lines":
        return LinesTable(stream)
    return _delimited_or_lines(stream, options, format, extension)


def _holds_parquet(folder: str) -> bool:
    for path in files_under(folder):
        if not os.path.basename(path).startswith("_"):
            with open(path, "rb") as file:
                return file.read(5) == b"PAR1\x15"
    return False


def _json_table(path: str, stream: Stream, options: ReadOptions) -> TableReader:
    from pyvw_cli.readers.tables.json_records import JsonTable

    if options.allow_documents and not options.finds_all_keys:
        return JsonTable(stream)
    # Every key of a table is a feature, so a first reading has to find them all.
    if is_regular(path):
        return JsonTable(stream, Stream(path, options.encoding))
    with tempfile.NamedTemporaryFile() as copy:
        copy.writelines(stream.blocks())
        copy.flush()
        rows, scan_labels = Stream(copy.name, None), Stream(copy.name, None)
    rows.name = stream.name
    return JsonTable(rows, scan_labels)


def _delimited_or_lines(
    stream: Stream, options: ReadOptions, format: str | None, extension: str
) -> TableReader:
    from pyvw_cli.readers.tables.delimited import DelimitedTable
    from pyvw_cli.readers.tables.layout import sniff_delimiter

    chosen = options.delimiter or ("\t" if options.format == "tsv" else None)
    may_be_prose = options.allow_documents and not _QUOTED_NAMES.match(stream.head)
    sniffing = options._replace(allow_spaces=False) if may_be_prose else options
    delimiter = chosen or sniff_delimiter(stream.head, sniffing)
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
