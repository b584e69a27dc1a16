"""A shard's predictions, while they wait for those of the shards before it."""

import tempfile
import weakref
from typing import Any

from pyvw_cli.core.files import Output

_MAX_IN_MEMORY = 1 << 18  # bytes


class Spool:
    """Bytes in a temporary file. A copy on another machine makes its own."""

    def __init__(self, content: bytes = b"") -> None:
        self._file = tempfile.SpooledTemporaryFile(_MAX_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._file.write(content)

    def __reduce__(self) -> tuple[Any, ...]:
        self._file.seek(0)
        return Spool, (self._file.read(),)

    def write(self, data: memoryview) -> None:
        self._file.write(data)

    def move_to(self, output: Output) -> None:
        with self._file:
            self._file.seek(0)
            while piece := self._file.read(_MAX_IN_MEMORY):
                output.write(piece)
