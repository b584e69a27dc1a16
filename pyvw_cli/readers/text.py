"""Reads a file or pipe as chunks of whole lines, in UTF-8, whatever it was saved as."""

import os
import stat
from collections.abc import Callable
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.machine import setting
from pyvw_cli.core.streams import InputFile
from pyvw_cli.readers.decoding import PeekableStream, decoded
from pyvw_cli.readers.events import events_end
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import SLACK

LONGEST_LINE = 64 << 20
SMALL_CHUNK, USUAL_CHUNK = 250_000, 1_000_000  # bytes
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of .xlsx, which is a zip, and .xls
_END_BYTES = 1 << 14  # searched for the end of a chunk that is yet to be read


def chunk_bytes(input_bytes: int = 1 << 25, most: int = USUAL_CHUNK) -> int:
    """Large chunks cost less to pass around, but a small input is done sooner with small ones."""
    return setting("PYVW_CHUNK_BYTES", min(most, max(SMALL_CHUNK, input_bytes >> 5)))


def display_name(path: str) -> str:
    return path.name if isinstance(path, Piece) else "<stdin>" if path == "-" else path


def is_regular(path: str) -> bool:
    """Whether the input can be read again, and never keeps a reader waiting."""
    is_descriptor = path == "-" or path.startswith(("/dev/std", "/dev/fd/"))
    return not is_descriptor and stat.S_ISREG(os.stat(path).st_mode)


class CopiedStream(str):
    """The path of a pipe that has been used up, with the temporary file that stands in for it."""

    descriptor: int

    @staticmethod
    def of(path: str, descriptor: int) -> "CopiedStream":
        stream = CopiedStream(path)
        stream.descriptor = descriptor
        return stream


class Piece(str):
    """The path of a file, standing for the lines between two of its byte offsets."""

    name: str
    start: int
    stop: int
    file_size: int

    @staticmethod
    def of(path: str, name: str, start: int, stop: int, file_size: int) -> "Piece":
        piece = Piece(path)
        piece.name, piece.start, piece.stop, piece.file_size = name, start, stop, file_size
        return piece


def _open(path: str) -> InputFile:
    if isinstance(path, CopiedStream):
        os.lseek(path.descriptor, 0, os.SEEK_SET)
        return InputFile(path.descriptor, display_name(path))
    if os.path.isdir(path) and path != "-":
        raise DataError(f"{path} is a folder, not a file")
    file = InputFile(path, display_name(path))
    if isinstance(path, Piece):
        file.limit(path.start, path.stop)
    return file


class LineTooLongError(DataError):
    """The line after those read so far is past the limit."""


class Chunk:
    """Whole lines, each with its line end, and `SLACK` bytes after them for vector loops."""

    def __init__(self) -> None:
        self._text: Span[int] = Span(U8)
        self.size = 0
        self.has_empty_scale = False  # the parser met a namespace such as `|price:3.5`
        self.csv_lines: Any = None  # if --csv wrote the text
        self.unread: tuple[InputFile, int] | None = None  # the file and offset of the text

    @property
    def text(self) -> Span[int]:
        """After `TextReader.claim`, the first thread to want the text reads it."""
        if self.unread:
            (file, offset), self.unread = self.unread, None
            file.read_at(self._text.first(self.size), offset)
        return self._text

    def hold(self, text: Span[int], size: int) -> None:
        """Use this buffer from now on."""
        self._text, self.size, self.unread = text, size, None

    def reserve(self, size: int) -> None:
        """Make room, keeping the content."""
        if len(self.text) < size + SLACK:
            content, self._text = self.text.first(self.size), Span(U8, 4 * size + SLACK)
            self.text.first(self.size)[:] = content

    def fill(self, content: bytes) -> None:
        self.size, self.unread = 0, None
        self.reserve(len(content))
        self.size = len(content)
        self.text.first(self.size)[:] = content


class TextReader:
    """`path` is a file, or `-` for standard input. A byte-order mark overrides `encoding`."""

    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.path, self.name, self.file = path, display_name(path), _open(path)
        self._encoding, self._bytes = encoding, PeekableStream(self.file.readinto)
        is_inner = isinstance(path, Piece) and path.start > 0
        self._text = self._bytes if is_inner else None  # found on the first read, which may wait
        self._start = self.file.tell() if self.file.is_regular else 0
        self.rest = b""  # what the next chunk starts with

    @property
    def is_plain(self) -> bool:
        """Whether what has been read needed no decoding."""
        return self._text is self._bytes

    def is_empty(self) -> bool:
        return self._bytes.is_empty()

    def position(self) -> int:
        """Bytes of the file read so far, or 0 for a pipe."""
        return self.file.tell() - self._start if self.file.is_regular else 0

    def close(self) -> None:
        self.file.close()

    def claim(self, chunk: Chunk, wanted: int, *, in_events: bool) -> bool:
        """As `read`, but inside a plain file it only finds the chunk's end, and reads no more."""
        file, ahead = self.file, wanted - len(self.rest)
        if self.is_plain and file.is_regular and ahead > _END_BYTES and file.has_more_than(ahead):
            position, tail = file.tell(), memoryview(bytearray(_END_BYTES))
            file.read_at(tail, position + ahead - _END_BYTES)
            if end := events_end(tail) if in_events else lines_end(tail):
                chunk.fill(b"")
                chunk.reserve(wanted)
                chunk.size, chunk.unread = (
                    wanted - _END_BYTES + end,
                    (file, position - len(self.rest)),
                )
                file.skip(ahead - _END_BYTES + end)
                self.rest = b""
                return True
        return self.read(chunk, wanted, in_events=in_events)

    def read(
        self,
        chunk: Chunk,
        wanted: int,
        rows_end: Callable[[memoryview], int] | None = None,
        *,
        in_events: bool = False,
    ) -> bool:
        """Read about `wanted` bytes, or what a pipe has now. Returns False at the end.

        With `rows_end`, which finds the end of the last whole row, a pipe is cut as a file is.
        With `in_events`, a chunk ends at a blank line.
        """
        chunk.fill(self.rest)
        end, has_ended = 0, False
        while not end and not has_ended and chunk.size <= LONGEST_LINE:
            searched = max(chunk.size - 1, 0)
            room = max(wanted - chunk.size, chunk.size // 4, 1)
            chunk.reserve(chunk.size + room + 1)
            count, has_ended = self.fill(
                chunk.text.bytes[chunk.size : chunk.size + room], waits=bool(rows_end)
            )
            chunk.size += count
            if has_ended and chunk.size and chunk.text[chunk.size - 1] != ord("\n"):
                chunk.text[chunk.size] = ord("\n")
                chunk.size += 1
            text = chunk.text.first(chunk.size)
            if in_events:
                end = chunk.size if has_ended else events_end(text, searched)
            else:
                end = rows_end(text) if rows_end else lines_end(text, searched)
        if chunk.size and not end:
            raise LineTooLongError(
                f"the {'event' if in_events else 'line'} is longer than {LONGEST_LINE >> 20} MiB"
            )
        self.rest, chunk.size = bytes(chunk.text.bytes[end : chunk.size]), end
        return end > 0

    def fill(self, room: memoryview, *, waits: bool) -> tuple[int, bool]:
        """Returns the count of bytes, and whether the input ended. Only `waits` fills it all."""
        size = 0
        try:
            self._text = self._text or self._decoded()
            while size < len(room) and (waits or not size or self.file.is_ready()):
                if not (count := self._text.readinto(room[size:])):
                    return size, True
                size += count
        except (DataError, MemoryError, ImportError):
            raise
        except Exception as error:  # every decompressor and codec has its own kinds
            is_content = getattr(error, "errno", None) is None
            cause = "it is damaged or cut short: " * is_content + str(error)
            raise DataError(f"cannot read {self.name}: {cause}") from error
        return size, False

    def _decoded(self) -> PeekableStream:
        text = decoded(self._bytes, self._encoding)
        if text.first_of(_WORKBOOK_MARKS):
            raise DataError(
                f"{self.name} is an Excel workbook, or another archive\n"
                "save it as CSV for pyvw table, or unpack it"
            )
        return text


def lines_end(text: memoryview, start: int = 0) -> int:
    """Where the last whole line ends, or 0. A final CR may be half of a CRLF, so it waits."""
    for first in (max(start, len(text) - 4096), start):
        tail = bytes(text[first:])
        if (found := max(tail.rfind(b"\n"), tail.rfind(b"\r", 0, -1))) >= 0:
            return first + found + 1
    return 0
