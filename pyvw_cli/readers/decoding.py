"""Hands an input to the decompressor and the codec that its first bytes name."""

import codecs
import io
from collections.abc import Callable, Collection, Iterator
from typing import Any

_COMPRESSIONS = {
    b"\x1f\x8b": "gz",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zst",
    **{b"%c\x2a\x4d\x18" % low: "zst" for low in range(0x50, 0x60)},  # a skippable frame
    **{b"BZh%d" % level: "bz2" for level in range(1, 10)},
}
_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, which is its start
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_PIECE_BYTES = 1 << 20

# Fills the start of a buffer with at most one wait, and returns the count: 0 at the end.
ReadInto = Callable[[memoryview], int]


def is_plain(start: bytes) -> bool:
    """Whether a file that begins so needs no decoding, and can be read from any line."""
    return not start.startswith((*_COMPRESSIONS, *_ENCODINGS))


class PeekableStream(io.RawIOBase):
    """Unlike a BufferedReader, it can look further than one read, and never waits needlessly."""

    def __init__(self, read_into: ReadInto) -> None:
        self._read_into, self._start = read_into, b""

    def readable(self) -> bool:
        return True

    def readinto(self, room: Any) -> int:
        if not self._start:
            return self._read_into(room)
        count = min(len(room), len(self._start))
        room[:count], self._start = self._start[:count], self._start[count:]
        return count

    def is_empty(self) -> bool:
        self._start = self._start or self.read(1)
        return not self._start

    def first_of(self, marks: Collection[bytes]) -> bytes:
        """The mark that the stream starts with, if any. A slow pipe is read until that is clear."""
        room = memoryview(bytearray(8))
        while any(mark.startswith(self._start) and mark != self._start for mark in marks):
            if not (count := self._read_into(room)):
                break
            self._start += room[:count]
        return next(filter(self._start.startswith, marks), b"")


def decoded(stream: PeekableStream, encoding: str | None = None) -> PeekableStream:
    """The content as UTF-8. `encoding` is for a stream with no byte-order mark."""
    if mark := stream.first_of(_COMPRESSIONS):
        stream = PeekableStream(_decompressing(stream, _COMPRESSIONS[mark]))
    if mark := stream.first_of([*_ENCODINGS, codecs.BOM_UTF8]):
        encoding = _ENCODINGS.get(mark)
    if encoding is None:
        return stream
    texts = codecs.iterdecode(iter(lambda: stream.read(1 << 16), b""), encoding)
    return PeekableStream(_joined(map(str.encode, texts)))


def _decompressing(stream: PeekableStream, format: Any) -> ReadInto:
    # Through xopen, bz2 and lzma take padding or a damaged member for the end of the file.
    if format == "bz2":
        from bz2 import BZ2Decompressor

        return _joined(_members(stream, BZ2Decompressor))
    if format == "xz":
        from lzma import FORMAT_XZ, LZMADecompressor

        return _joined(_members(stream, lambda: LZMADecompressor(FORMAT_XZ)))
    from xopen import xopen  # its import takes longer than a small run

    file: Any = xopen(io.BufferedReader(stream, _PIECE_BYTES), "rb", threads=0, format=format)
    return file.readinto1


def _members(stream: PeekableStream, start_member: Callable[[], Any]) -> Iterator[bytes]:
    """The content of every member. Only NUL bytes may stand between or after them."""
    data = b""
    while data := data or stream.read(_PIECE_BYTES):
        if not (data := data.lstrip(b"\0")):
            continue
        member = start_member()
        yield member.decompress(data, _PIECE_BYTES)
        while not member.eof:
            data = stream.read(_PIECE_BYTES) if member.needs_input else b""
            if member.needs_input and not data:
                raise EOFError("the compressed data ends before its end marker")
            yield member.decompress(data, _PIECE_BYTES)
        data = member.unused_data


def _joined(pieces: Iterator[bytes]) -> ReadInto:
    filled, rest = filter(None, pieces), memoryview(b"")

    def read_into(room: memoryview) -> int:
        nonlocal rest
        data = rest or memoryview(next(filled, b""))
        count = min(len(room), len(data))
        room[:count], rest = data[:count], data[count:]
        return count

    return read_into
