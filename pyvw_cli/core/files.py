"""Writing files so that a failure or a kill leaves the old content whole."""

import contextlib
import errno
import os
import stat
import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.streams import descriptor_number, write_all

# Opening these by name would truncate a file that the shell appends to.
_DESCRIPTORS = {"-": 1, "stdout": 1, "/dev/stdout": 1, "/dev/stderr": 2}
_SYNC_BYTES = 4 << 20
# A file can be writable and yet not replaceable: it is a mount point, or its folder is closed.
_NOT_REPLACEABLE = (errno.EBUSY, errno.EXDEV, errno.EROFS, errno.EACCES, errno.EPERM)
_this_thread = threading.local()


def descriptor_named(path: str) -> int | None:
    return _DESCRIPTORS.get(path) or descriptor_number(path)


def is_special(path: str) -> bool:
    """Whether the path is a stream or device, which is written in place."""
    return descriptor_named(path) is not None or (os.path.exists(path) and not os.path.isfile(path))


def file_mark(path: str) -> tuple[int, ...] | None:
    """What differs once the file has been written or replaced. None if there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def would_replace(*paths: str | None) -> bool:
    """Whether writing these outputs would lose any content."""
    files = (path for path in paths if path and not is_special(path))
    return any(os.path.exists(path) and os.path.getsize(path) for path in files)


def check_outputs(outputs: Mapping[str, str | None], inputs: Iterable[str | None]) -> None:
    """Refuse, before any work, outputs (keyed by flag) that cannot be written or would clobber.

    Creates their missing folders.
    """
    taken = {_identity(0 if path == "-" else path): "an input" for path in inputs if path}
    for flag, path in outputs.items():
        if path is None:
            continue
        if not path or os.path.isdir(path) or path.endswith(os.sep):
            raise UsageError(f"{flag} needs the name of a file, and '{path}' is a folder or empty")
        descriptor = descriptor_named(path)
        identity = _identity(path if descriptor is None else descriptor)
        if identity is not None and taken.get(identity, flag) != flag:
            raise UsageError(f"{flag} {path} would overwrite {taken[identity]}")
        if descriptor is None:
            taken[identity] = f"the output of {flag}"
    for path in outputs.values():
        if path is not None and not is_special(path):
            Output(path).discard()


def _identity(file: str | int) -> object:
    """Equal for two names of one regular file, whether or not it exists yet."""
    try:
        status = os.stat(file)
    except OSError:
        return os.path.realpath(file) if isinstance(file, str) else None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


class Output:
    """A file that takes its name only when complete: use it in `with`, or `commit` it.

    Streams and devices are written in place, and so is any file given `in_place`. With
    `durable`, the content reaches the disk before it replaces the old.
    """

    def __init__(
        self, path: str, *, in_place: bool = False, durable: bool = True, mode: int = 0o666
    ) -> None:
        self.path, self._durable, self._synced = path, durable, 0
        self._temporary: str | None = None
        self._is_beside_target = True
        self.in_place = in_place or is_special(path)
        with self._naming_errors():
            if (descriptor := descriptor_named(path)) is not None:
                self.descriptor = os.dup(descriptor)
            elif self.in_place:
                self.descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode)
            else:
                self._open_temporary(mode)

    def _open_temporary(self, mode: int) -> None:
        self._target = os.path.realpath(self.path)  # keep a symbolic link, and replace its file
        folder = os.path.dirname(self._target)
        with contextlib.suppress(FileExistsError):
            os.makedirs(folder)
        if os.path.exists(self._target) and not os.access(folder, os.W_OK):
            folder, mode, self._is_beside_target = _temporary_folder(), 0o600, False
        self._name = os.path.join(folder, f".pyvw-{os.urandom(6).hex()}.tmp")
        try:
            # A file with no name yet vanishes with its process, even after kill -9.
            os.stat("/proc/self/fd")
            self.descriptor = os.open(folder, getattr(os, "O_TMPFILE", 0) | os.O_RDWR, mode)
        except OSError:
            self.descriptor = os.open(self._name, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)
            self._temporary = self._name
        with contextlib.suppress(FileNotFoundError):
            old_mode = stat.S_IMODE(os.stat(self._target).st_mode)
            os.fchmod(self.descriptor, old_mode if self._is_beside_target else mode)
            if not os.access(self._target, os.W_OK):
                self.discard()
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    def write(self, data: bytes | bytearray | memoryview, at: int | None = None) -> None:
        """Append the data, or put it at a byte offset."""
        with self._naming_errors():
            write_all(self.descriptor, data, at)

    def start_syncing(self) -> None:
        """Let the disk take what is written so far, so that `commit` waits less."""
        if not self.in_place and hasattr(os, "posix_fadvise"):
            end = os.lseek(self.descriptor, 0, os.SEEK_CUR)
            if end - self._synced >= _SYNC_BYTES:
                with contextlib.suppress(OSError):  # it is only a hint
                    os.posix_fadvise(self.descriptor, self._synced, 0, os.POSIX_FADV_DONTNEED)
                self._synced = end

    def commit(self) -> None:
        """Inside `committing_together`, the file takes its name at the end of that."""
        with committing_together() as waiting:
            waiting.append(self)

    def _finish(self) -> None:
        """The steps that a full disk can fail. The old file is not touched."""
        if self._durable:
            os.fsync(self.descriptor)
        if self._temporary is None and self._is_beside_target:
            self._temporary = self._name
            # Naming a folder descriptor makes Python follow the link; an absolute path ignores it.
            os.link(f"/proc/self/fd/{self.descriptor}", self._name, src_dir_fd=self.descriptor)

    def _replace_target(self) -> None:
        if not self._is_beside_target:
            return self._overwrite_target()
        try:
            os.replace(self._name, self._target)
        except OSError as error:
            if error.errno not in _NOT_REPLACEABLE:
                raise
            return self._overwrite_target()
        self._temporary = None
        if self._durable:
            with contextlib.suppress(OSError):  # not every file system syncs a folder
                folder = os.open(os.path.dirname(self._target), os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)

    def _overwrite_target(self) -> None:
        with open(self._target, "r+b", buffering=0) as target:
            old_size, size = target.seek(0, os.SEEK_END), os.fstat(self.descriptor).st_size
            try:  # what makes the file longer goes first, so a full disk can be undone
                self._copy_to(target.fileno(), old_size, size)
            except BaseException:
                target.truncate(old_size)
                raise
            try:
                self._copy_to(target.fileno(), 0, min(old_size, size))
            except KeyboardInterrupt:  # the old content is gone, so the new must be whole
                self._copy_to(target.fileno(), 0, min(old_size, size))
                target.truncate(size)
                raise
            target.truncate(size)
            if self._durable:
                os.fsync(target.fileno())

    def _copy_to(self, target: int, start: int, stop: int) -> None:
        for at in range(start, stop, _SYNC_BYTES):
            write_all(target, os.pread(self.descriptor, min(_SYNC_BYTES, stop - at), at), at)

    def discard(self) -> None:
        if self._temporary is not None:
            with contextlib.suppress(OSError):
                os.unlink(self._temporary)
        if self.descriptor >= 0:
            os.close(self.descriptor)
        self._temporary, self.descriptor = None, -1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            self.commit()
        else:
            self.discard()

    @contextlib.contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise DataError(f"cannot write {self.path}: {error.strerror}") from error


@contextlib.contextmanager
def committing_together() -> Iterator[list[Output]]:
    """Outputs that this thread commits inside replace their files at the end, or none does."""
    if hasattr(_this_thread, "waiting"):
        yield _this_thread.waiting
        return
    waiting: list[Output] = []
    _this_thread.waiting = waiting
    try:
        yield waiting
        files = [output for output in waiting if not output.in_place]
        for step in (Output._finish, Output._replace_target):
            for output in files:
                with output._naming_errors():
                    step(output)
    finally:
        del _this_thread.waiting
        for output in waiting:
            output.discard()


def scratch_output(near: str | None = None) -> Output:
    """A private file that is never committed, beside the file `near` or in the temporary folder."""
    if not near or is_special(near) or not os.access(os.path.dirname(near) or ".", os.W_OK):
        near = os.path.join(_temporary_folder(), "pyvw")
    return Output(f"{near}.{os.urandom(6).hex()}", mode=0o600)


def _temporary_folder() -> str:
    import tempfile

    return tempfile.gettempdir()
