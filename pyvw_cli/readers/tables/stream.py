"""A file or pipe as blocks of UTF-8, whatever its compression and encoding."""

import codecs
import ctypes
import io
import itertools
from collections.abc import Callable, Iterator
from typing import BinaryIO, Self

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import pa
from pyvw_cli.readers.tables.rows import excerpt
from pyvw_cli.readers.text import LONGEST_LINE, Chunk, LineTooLongError, TextReader, lines_end

BLOCK_SIZE = 2 << 20
_ENCODING_HINT = "name its encoding with --encoding, such as cp1252 or cp1251"


def _keep_freed_blocks() -> None:
    """Otherwise glibc returns each block to the system, and takes it back a page at a time."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        trim_threshold, mmap_threshold = -1, -3
        mallopt(trim_threshold, 32 * BLOCK_SIZE)
        mallopt(mmap_threshold, 8 * BLOCK_SIZE)


_keep_freed_blocks()


class Stream:
    def __init__(self, path: str, encoding: str | None) -> None:
        self._reader = TextReader(path, encoding)
        self.name, first = self._reader.name, self._read()
        self.head, self.head_is_all = first.removeprefix(codecs.BOM_UTF8), len(first) < BLOCK_SIZE

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._reader.close()

    def position(self) -> int:
        return self._reader.position()

    def seekable_file(self) -> BinaryIO | None:
        reader = self._reader
        return (
            io.BufferedReader(reader.file) if reader.is_plain and reader.file.is_regular else None
        )

    def _read(self) -> bytes:
        room = memoryview(pa.allocate_buffer(BLOCK_SIZE)).cast("B")
        return bytes(room[: self._reader.fill(room, waits=True)[0]])

    def blocks(self) -> Iterator[bytes]:
        return itertools.chain([self.head], () if self.head_is_all else iter(self._read, b""))

    def chunks(self, rows_end: Callable[[memoryview], int] = lines_end) -> Iterator[bytearray]:
        """Whole rows at a time. The last row gets a line end if it has none."""
        chunk, self._reader.rest = Chunk(), self.head
        try:
            while self._reader.read(chunk, BLOCK_SIZE, rows_end):
                yield bytearray(chunk.text.first(chunk.size))
        except LineTooLongError:
            start = excerpt(str(chunk.text.first(min(chunk.size, 200)), errors="replace"))
            raise DataError(
                f"{self.name}: a quote is never closed, or a row is over {LONGEST_LINE >> 20} MB,"
                f" at {start}\nif quotes are plain text here, use --no-quotes"
            ) from None


def decode(text: bytes | bytearray, source: str) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError as error:
        near = text[max(0, error.start - 30) : error.end + 10].decode(errors="replace")
        raise DataError(
            f"{source} is not UTF-8 text, near {excerpt(near)}\n{_ENCODING_HINT}"
        ) from error


def check_utf8(text: bytearray, source: str) -> None:
    """Like `decode`, but faster, and other threads run meanwhile."""
    bounds = pa.array([0, len(text)], pa.int32()).buffers()[1]
    try:
        pa.StringArray.from_buffers(1, bounds, pa.py_buffer(text)).validate(full=True)
    except pa.ArrowInvalid:
        decode(text, source)
