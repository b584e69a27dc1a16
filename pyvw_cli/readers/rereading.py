"""Lets a command read a pipe more than once."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.streams import InputFile
from pyvw_cli.readers.text import display_name, is_regular


@contextlib.contextmanager
def rereadable(path: str) -> Iterator[str]:
    """The path itself, or a copy of the pipe that it names."""
    if is_regular(path):
        yield path
        return
    with tempfile.NamedTemporaryFile(prefix="pyvw-") as copy:
        with InputFile(path, display_name(path)) as pipe:
            shutil.copyfileobj(pipe, copy)
        copy.flush()
        try:
            yield copy.name
        except DataError as error:
            raise type(error)(str(error).replace(copy.name, display_name(path))) from None
