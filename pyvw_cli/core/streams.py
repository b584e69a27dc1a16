"""Reading and writing descriptors, in whatever state the caller has left them."""

import contextlib
import fcntl
import io
import os
import select
import stat
import sys
from typing import Any

from pyvw_cli.core.errors import DataError

_TAIL_BYTES = 256
_PIPE_BYTES = 1 << 20


def descriptor_number(path: str) -> int | None:
    """The N of /dev/fd/N."""
    parent, _, number = path.rpartition("/")
    return int(number) if parent in ("/dev/fd", "/proc/self/fd") and number.isdecimal() else None


def _poll(descriptor: int, event: int, timeout: int | None = None) -> bool:
    poller = select.poll()  # `select.select` fails on descriptors over 1,023
    poller.register(descriptor, event)
    return any(found != select.POLLNVAL for _, found in poller.poll(timeout))


def write_all(descriptor: int, data: bytes | bytearray | memoryview, at: int | None = None) -> None:
    rest = memoryview(data).cast("B")
    while rest:
        try:
            written = os.write(descriptor, rest) if at is None else os.pwrite(descriptor, rest, at)
        except BlockingIOError:
            _poll(descriptor, select.POLLOUT)
            continue
        rest = rest[written:]
        at = None if at is None else at + written


class BlockingWriter(io.FileIO):
    """Waits for room, even on a non-blocking descriptor."""

    def write(self, data: Any) -> int:
        write_all(self.fileno(), data)
        return memoryview(data).nbytes


def prepare_standard_streams() -> None:
    """Fill the closed ones, whose numbers a file could take, and wait on non-blocking ones."""
    # Messages may be dropped, but reading or writing data must still fail.
    for number, flags in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_WRONLY)):
        try:
            os.fstat(number)
        except OSError:
            os.set_inheritable(os.open(os.devnull, flags), True)
    for number, name in ((1, "stdout"), (2, "stderr")):
        old = getattr(sys, name)
        if old is None or not os.get_blocking(number):
            file = BlockingWriter(number, "w", closefd=False)
            encoding, errors = (old.encoding, old.errors) if old else ("utf-8", "backslashreplace")
            setattr(sys, name, io.TextIOWrapper(file, encoding, errors, write_through=True))


class InputFile(io.FileIO):
    """A file or pipe that reports its end only at its true end. `-` is standard input."""

    # Those of FileIO would bypass `readinto`.
    read, readall = io.RawIOBase.read, io.RawIOBase.readall  # type: ignore[assignment]

    def __init__(self, source: str | int, name: str | None = None) -> None:
        if isinstance(source, int):
            number: int | None = source
        elif source == "-":
            number = 0
        else:
            number = 0 if source == "/dev/stdin" else descriptor_number(source)
            if number is not None and os.path.isfile(source):  # a socket cannot be reopened
                number = None
        super().__init__(source if number is None else os.dup(number))
        self._label, self._has_ended = name or source, False
        self._left: int | None = None
        self._opened = os.fstat(self.fileno())
        self.is_regular = stat.S_ISREG(self._opened.st_mode)
        if self.is_regular:
            self._tail = self._read_tail()
        else:
            with contextlib.suppress(OSError, AttributeError):
                fcntl.fcntl(self, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    def limit(self, start: int, stop: int) -> None:
        """Read only these bytes, which must all be there."""
        self._left = stop - self.seek(start)

    def is_ready(self) -> bool:
        """Whether a read would return without waiting for a writer."""
        return self.is_regular or _poll(self.fileno(), select.POLLIN, 0)

    def readinto(self, room: Any) -> int:
        if self._has_ended or not len(room):  # a terminal says so only once
            return 0
        room = memoryview(room)[: self._left]
        while (count := super().readinto(room)) is None:
            _poll(self.fileno(), select.POLLIN)
        if self._left:
            self._left -= count
        if not count:
            self._has_ended = not self.is_regular
            if self._left or self._has_changed():
                raise self._changed_error()
        return count

    def skip(self, count: int) -> None:
        """Leave these bytes to `read_at`."""
        self.seek(count, os.SEEK_CUR)
        self._left = self._left and self._left - count

    def has_more_than(self, count: int) -> bool:
        left = self._opened.st_size - self.tell() if self._left is None else self._left
        return left > count

    def read_at(self, room: memoryview, offset: int) -> None:
        """Fill the room. Any thread may."""
        while room and (count := os.preadv(self.fileno(), [room], offset)):
            room, offset = room[count:], offset + count
        if room or self._has_changed():
            raise self._changed_error()

    def _changed_error(self) -> DataError:
        return DataError(f"{self._label} was cut short or changed while it was read")

    def __del__(self) -> None:
        self.close()  # without a warning: the last chunk to be read lets go of it

    def _has_changed(self) -> bool:
        """Whether the file was cut or rewritten since it was opened. It may grow, as logs do."""
        old, new = self._opened, os.fstat(self.fileno())
        if not self.is_regular or (new.st_size, new.st_mtime_ns) == (old.st_size, old.st_mtime_ns):
            return False
        return new.st_size <= old.st_size or self._read_tail() != self._tail

    def _read_tail(self) -> bytes:
        size = min(self._opened.st_size, _TAIL_BYTES)
        return os.pread(self.fileno(), size, self._opened.st_size - size)
