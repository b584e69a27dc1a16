"""Corpora with no columns of their own: a document on each line, or in each file."""

import os
import re
from collections.abc import Iterator

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.readers.tables.arrow import Column, column_of, list_cell
from pyvw_cli.readers.tables.rows import ReadOptions, TableReader, note
from pyvw_cli.readers.tables.stream import BLOCK_SIZE, Stream, decode
from pyvw_cli.readers.text import LONGEST_LINE

_UNLABELLED_FOLDER = "unsup"  # aclImdb keeps it beside the classes
_LABEL = re.compile(r"__label__(?<![^\s\ufeff]__label__)(\S*)")


def is_fasttext(head: bytes) -> bool:
    """Whether the first line has a label, and so is no header."""
    return bool(re.match(rb"\s*(?:[^\r\n]*[ \t])?__label__", head))


class LinesTable(TableReader):
    """As in fastText, a word that starts with `__label__` is a label, wherever it stands."""

    has_open_schema = True

    def __init__(self, stream: Stream) -> None:
        self.source, self._stream = stream.name, stream
        self.names = ["text", "label"] if b"__label__" in stream.head else ["text"]

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        for chunk in self._stream.chunks():
            text = decode(chunk, self.source).replace("\r\n", "\n").replace("\r", "\n")
            lines = text.split("\n")[:-1]
            cells = {"text": lines}
            if "__label__" in text:
                cells["label"] = [_label_cell(_LABEL.findall(line)) for line in lines]
                cells["text"] = [_LABEL.sub("", line) for line in lines]
            yield [column_of(cells.get(name, [""] * len(lines))) for name in names]


def _label_cell(labels: list[str]) -> str:
    return list_cell(labels) if len(labels) > 1 else "".join(labels)


class FolderTable(TableReader):
    """Each subfolder is a class. In a folder with none, the files have no label."""

    def __init__(self, path: str, options: ReadOptions) -> None:
        self.source, self._encoding = path, options.encoding
        entries = _visible(path)
        folders = [entry.name for entry in entries if entry.is_dir()]
        for name in options.classes:
            if name not in folders:
                raise DataError(f"{path} has no folder '{name}'")
        self._classes = sorted(set(options.classes or set(folders) - {_UNLABELLED_FOLDER}))
        self.names = ["id", "text", "label"] if self._classes else ["id", "text"]
        skipped = [entry.name for entry in entries if entry.name not in self._classes]
        if self._classes and skipped and not options.classes:
            more = f" and {len(skipped) - 5} more" if len(skipped) > 5 else ""
            note(f"{path}: not read, since they are no class: {', '.join(skipped[:5])}{more}")

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        rows, size = [], 0
        for label in self._classes or [""]:
            for path in files_under(os.path.join(self.source, label)):
                row = {"label": _readable(label), "text": read_document(path, self._encoding)}
                if "id" in names:
                    row["id"] = _readable(os.path.relpath(path, self.source))
                rows.append(row)
                size += len(row["text"]) + 100
                if size > BLOCK_SIZE:
                    yield [column_of(row[name] for row in rows) for name in names]
                    rows, size = [], 0
        yield [column_of(row[name] for row in rows) for name in names]


def check_outside(flag: str, output: str, source: str) -> None:
    """Refuse an output that would be read as part of the source."""
    if output == "-" or not os.path.isdir(source):
        return
    parts = os.path.relpath(os.path.realpath(output), os.path.realpath(source)).split(os.sep)
    if any(part.startswith(".") for part in parts):  # outside it, or hidden
        return
    if len(parts) > 1 or not any(entry.is_dir() for entry in _visible(source)):
        raise UsageError(f"{flag} {output} would lie among the documents; put it elsewhere")


def read_document(path: str, encoding: str | None) -> str:
    content = bytearray()
    with Stream(path, encoding) as stream:
        for block in stream.blocks():
            content += block
            if len(content) > LONGEST_LINE:
                raise DataError(f"{path} is over {LONGEST_LINE >> 20} MB, the limit for a document")
    return decode(content, path)


def _visible(folder: str) -> list[os.DirEntry[str]]:
    entries = (entry for entry in os.scandir(folder) if not entry.name.startswith("."))
    return sorted(entries, key=lambda entry: entry.name)


def files_under(folder: str) -> Iterator[str]:
    for entry in _visible(folder):
        if entry.is_dir():
            yield from files_under(entry.path)
        else:
            yield entry.path


def _readable(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")
