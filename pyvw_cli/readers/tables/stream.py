"""A file or pipe as blocks of UTF-8, whatever its compression and encoding."""

import codecs
import contextlib
import ctypes
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import BinaryIO, Self

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import pa
from pyvw_cli.readers.tables.rows import excerpt
from pyvw_cli.readers.text import LONGEST_LINE, decoded, display_name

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
        self.name = display_name(path)
        self._raw = sys.stdin.buffer if path == "-" else open(path, "rb")  # noqa: SIM115
        with self._naming_errors():
            self._file = decoded(self._raw, encoding)
        first = self._read()
        self.head, self.head_is_all = first.removeprefix(codecs.BOM_UTF8), len(first) < BLOCK_SIZE

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._raw.close()

    def seekable_file(self) -> BinaryIO | None:
        return self._raw if self._file is self._raw and self._raw.seekable() else None

    @contextlib.contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # each decompressor and codec has errors of its own
            raise DataError(f"cannot read {self.name}: {error}") from error

    def _read(self) -> bytes:
        with self._naming_errors():
            return self._file.read(BLOCK_SIZE)

    def blocks(self) -> Iterator[bytes]:
        return itertools.chain([self.head], iter(self._read, b""))

    def _continued(self, start: bytearray) -> bytearray:
        """A copy with the next block after it."""
        text = bytearray(len(start) + BLOCK_SIZE)
        text[: len(start)] = start
        with self._naming_errors(), memoryview(text) as room:
            size = self._file.readinto(room[len(start) :])
        del text[len(start) + size :]
        return text

    def chunks(self, rows_end: Callable[[bytearray], int]) -> Iterator[bytearray]:
        """Whole rows at a time. The last row gets a line end if it has none."""
        text, is_last = bytearray(self.head), False
        while True:
            end = rows_end(text)
            rest = text[end:]
            if end:
                del text[end:]
                yield text
            if is_last or len(rest) > LONGEST_LINE:
                break
            text = self._continued(rest)
            is_last = len(text) == len(rest)
            text += b"\n" * (is_last and bool(rest))
        if rest:
            start = excerpt(rest[:200].decode(errors="replace"))
            raise DataError(
                f"{self.name}: a quote is never closed, or a row is over {LONGEST_LINE >> 20} MB,"
                f" at {start}\nif quotes are plain text here, use --no-quotes"
            )


def lines_end(text: bytearray) -> int:
    return max(text.rfind(b"\n"), text.rfind(b"\r", max(0, text.rfind(b"\n")))) + 1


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
