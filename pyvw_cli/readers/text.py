"""Reads a file or pipe as chunks of whole lines, in UTF-8, whatever it was saved as."""

import codecs
import contextlib
import fcntl
import io
import os
import select
import stat
from collections.abc import Iterator
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.machine import setting
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import SLACK

LONGEST_LINE = 64 << 20
USUAL_CHUNK = 1_000_000  # bytes

# Importing xopen takes longer than a small run, so plain text goes without it.
_COMPRESSED = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")
_WIDE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def chunk_bytes(bytes_so_far: int = 1 << 25, most: int = USUAL_CHUNK) -> int:
    """Large chunks cost less to pass around, but a small input is done sooner with small ones."""
    return setting("PYVW_CHUNK_BYTES", min(most, max(250_000, bytes_so_far >> 5)))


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


def is_plain(start: bytes) -> bool:
    """Whether a file that begins so needs no decoding, and can be read from any line."""
    return not start.startswith((*_COMPRESSED, *_WIDE_ENCODINGS))


def _descriptor_of(path: str) -> int:
    if isinstance(path, CopiedStream):
        os.lseek(path.descriptor, 0, os.SEEK_SET)
        return os.dup(path.descriptor)
    if os.path.isdir(path) and path != "-":
        raise DataError(f"{path} is a folder, not a file")
    return os.dup(0) if path == "-" else os.open(path, os.O_RDONLY)


class LineTooLongError(DataError):
    """The line after those read so far is past the limit."""


class Chunk:
    """Whole lines, each with its line end, and `SLACK` bytes after them for vector loops."""

    def __init__(self) -> None:
        self.text: Span[int] = Span(U8)
        self.size = 0
        self.has_empty_scale = False  # the parser met a namespace such as `|price:3.5`

    def reserve(self, size: int) -> None:
        """Make room, keeping the content."""
        if len(self.text) < size + SLACK:
            content, self.text = self.text.first(self.size), Span(U8, 4 * size + SLACK)
            self.text.first(self.size)[:] = content

    def fill(self, content: bytes) -> None:
        self.size = 0
        self.reserve(len(content))
        self.size = len(content)
        self.text.first(self.size)[:] = content


class TextReader:
    """`path` is a file, or `-` for standard input."""

    def __init__(self, path: str) -> None:
        self.name = display_name(path)
        self._file = open(_descriptor_of(path), "rb")  # noqa: SIM115
        self._stream: Any = None
        self._rest = b""
        self._is_pipe = not self._file.seekable()
        self._start, self._left = 0, 1 << 62
        if isinstance(path, Piece) and path.stop - path.start < path.file_size:
            self._start, self._left = self._file.seek(path.start), path.stop - path.start
            self._stream = self._file
        if self._is_pipe:
            with contextlib.suppress(OSError, AttributeError):
                fcntl.fcntl(self._file, fcntl.F_SETPIPE_SZ, 1 << 20)

    def is_empty(self) -> bool:
        return not self._file.peek(1)

    def position(self) -> int:
        """Bytes of the file read so far, or 0 for a pipe."""
        return 0 if self._is_pipe else os.lseek(self._file.fileno(), 0, os.SEEK_CUR) - self._start

    def close(self) -> None:
        self._file.close()

    def read(self, chunk: Chunk, wanted: int) -> bool:
        """Read about `wanted` bytes, or what a pipe has now. Gives False at the end."""
        chunk.fill(self._rest)
        searched, end = 0, 0
        while not end or (chunk.size < wanted and self._has_more_now()):
            if not end and chunk.size > LONGEST_LINE:
                raise LineTooLongError(f"the line is longer than {LONGEST_LINE >> 20} MiB")
            room = wanted - chunk.size if end else max(wanted, chunk.size // 4)
            chunk.reserve(chunk.size + room + 1)
            count = self._read_into(chunk.text.bytes[chunk.size : chunk.size + room])
            chunk.size += count
            if count == 0:
                if chunk.size and chunk.text[chunk.size - 1] != ord("\n"):
                    chunk.text[chunk.size] = ord("\n")
                    chunk.size += 1
                end = chunk.size
                break
            end = _after_last_line(chunk, searched) or end
            searched = chunk.size - 1
        self._rest, chunk.size = bytes(chunk.text.bytes[end : chunk.size]), end
        return end > 0

    def _has_more_now(self) -> bool:
        return bool(select.select([self._file], [], [], 0)[0])

    def _read_into(self, room: memoryview) -> int:
        try:
            if self._stream is None:
                self._stream = decoded(self._file)
            if self._is_pipe and not self._has_more_now():
                # `readinto1` would wait for more, even with whole lines in its buffer.
                content = self._stream.read1(len(room))
                room[: len(content)] = content
                return len(content)
            count = self._stream.readinto1(room[: self._left])
            self._left -= count
            return count
        except (MemoryError, ImportError):
            raise
        except Exception as error:  # every decompressor has its own kinds
            raise DataError(f"{self.name}: damaged or cut short: {error}") from error


def _after_last_line(chunk: Chunk, start: int) -> int:
    """Where the last whole line ends, or 0. A final CR may be half of a CRLF, so it waits."""
    for first in (max(start, chunk.size - 4096), start):
        tail = bytes(chunk.text.bytes[first : chunk.size])
        if (found := max(tail.rfind(b"\n"), tail.rfind(b"\r", 0, -1))) >= 0:
            return first + found + 1
    return 0


def decoded(file: Any, encoding: str | None = None) -> Any:
    """The file's content as UTF-8. `encoding` is for a file with no byte-order mark."""
    if file.peek(8).startswith(_COMPRESSED):
        from xopen import xopen

        file = xopen(file, "rb", threads=0)
    start = file.peek(4)
    marked = (name for mark, name in _WIDE_ENCODINGS.items() if start.startswith(mark))
    encoding = next(marked, None if start.startswith(codecs.BOM_UTF8) else encoding)
    if encoding is None:
        return file
    pieces = codecs.iterdecode(iter(lambda: file.read1(1 << 16), b""), encoding)
    return io.BufferedReader(_Encoded(pieces))


class _Encoded(io.RawIOBase):
    """Pieces of text as a stream of UTF-8."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces, self._rest = pieces, b""

    def readable(self) -> bool:
        return True

    def readinto(self, room: Any) -> int:
        data = self._rest or next(self._pieces, "").encode()
        count = min(len(room), len(data))
        room[:count], self._rest = data[:count], data[count:]
        return count
