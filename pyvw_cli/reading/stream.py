"""A file or pipe as blocks of UTF-8, whatever its compression and encoding."""

import codecs
import itertools
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, Self

from pyvw_cli.errors import DataError
from pyvw_cli.reading.arrow import pa
from pyvw_cli.reading.rows import excerpt

BLOCK_SIZE = 2 << 20
LONGEST_ROW = 64 << 20
_COMPRESSED = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_ENCODING_HINT = "name its encoding with --encoding, such as cp1252 or cp1251"


class Stream:
    def __init__(self, path: str) -> None:
        self.name = "standard input" if path == "-" else path
        self._raw = sys.stdin.buffer if path == "-" else open(path, "rb")  # noqa: SIM115
        self._file: BinaryIO = self._raw
        if self._file.peek(8).startswith(_COMPRESSED):  # type: ignore[union-attr]
            from xopen import xopen

            self._file = xopen(self._file, "rb", threads=0)
        self._rest: Iterator[bytes] = iter(self._read, b"")
        self.head = next(self._rest, b"")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._raw.close()

    def seekable_file(self) -> BinaryIO | None:
        return self._raw if self._file is self._raw and self._raw.seekable() else None

    def _read(self) -> bytes:
        try:
            return self._file.read(BLOCK_SIZE)
        except Exception as error:  # each decompressor has errors of its own
            raise DataError(f"cannot read {self.name}: {error}") from error

    def blocks(self) -> Iterator[bytes]:
        return itertools.chain([self.head], self._rest)

    def decode_from(self, encoding: str | None) -> None:
        """From now on give UTF-8 with no byte-order mark."""
        if encoding := encoding_of(self.head, encoding):
            self._rest = self._recoded(self.blocks(), encoding)
            self.head = next(self._rest, b"")

    def _recoded(self, blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
        try:
            yield from map(str.encode, codecs.iterdecode(blocks, encoding))
        except UnicodeError as error:
            raise DataError(f"{self.name} is not {encoding} text: {error}") from error

    def chunks(self, rows_end: Callable[[bytearray], int]) -> Iterator[bytearray]:
        """Whole rows at a time. The last row gets a line end if it has none."""
        pending = bytearray()
        for block in itertools.chain(self.blocks(), [None]):
            if block is None:
                block = b"\n" if pending else b""
            pending += block
            if end := rows_end(pending):
                chunk, pending = pending, pending[end:]
                del chunk[end:]
                yield chunk
            if len(pending) > LONGEST_ROW:
                break
        if pending:
            start = excerpt(pending[:200].decode(errors="replace"))
            raise DataError(
                f"{self.name}: a quote is never closed, or a row is over {LONGEST_ROW >> 20} MB,"
                f" at {start}"
            )


def lines_end(text: bytearray) -> int:
    return max(text.rfind(b"\n"), text.rfind(b"\r", max(0, text.rfind(b"\n")))) + 1


def encoding_of(head: bytes, chosen: str | None) -> str | None:
    """A byte-order mark outranks the option. None stands for plain UTF-8."""
    return next((name for mark, name in _MARKS.items() if head.startswith(mark)), chosen)


def decode(text: bytes | bytearray, source: str, encoding: str | None = None) -> str:
    try:
        return text.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        near = text[max(0, error.start - 30) : error.end + 10].decode(errors="replace")
        raise DataError(
            f"{source} is not {encoding or 'UTF-8'} text, near {excerpt(near)}\n{_ENCODING_HINT}"
        ) from error


def check_utf8(text: bytearray, source: str) -> None:
    """Like `decode`, but faster, and other threads run meanwhile."""
    bounds = pa.array([0, len(text)], pa.int32()).buffers()[1]
    try:
        pa.StringArray.from_buffers(1, bounds, pa.py_buffer(text)).validate(full=True)
    except pa.ArrowInvalid:
        decode(text, source)
