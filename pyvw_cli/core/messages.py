"""Everything but errors that goes to standard error. Each run has its own verbosity."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import NamedTuple


def _print(text: str) -> None:
    sys.stderr.write(text + "\n")


class Verbosity(NamedTuple):
    report: bool = True
    level: str = "info"
    write_line: Callable[[str], None] = _print
    reports_to_stdout: bool = False


_current = ContextVar("verbosity", default=Verbosity())  # noqa: B039, as it is immutable


def adopt(verbosity: Verbosity) -> None:
    """For the rest of this thread's work."""
    _current.set(verbosity)


def configure(*, report: bool, level: str) -> None:
    adopt(Verbosity(report, level))


@contextlib.contextmanager
def using(verbosity: Verbosity) -> Iterator[None]:
    token = _current.set(verbosity)
    try:
        yield
    finally:
        _current.reset(token)


def current() -> Verbosity:
    return _current.get()


def writing_with(write_line: Callable[[str], None]) -> contextlib.AbstractContextManager[None]:
    return using(_current.get()._replace(write_line=write_line))


def inheritor() -> Callable[[], object]:
    """Returns what another thread calls to take this one's verbosity."""
    return functools.partial(_current.set, _current.get())


def is_reporting() -> bool:
    return _current.get().report


def is_informing() -> bool:
    return _current.get().level == "info"


def write_line(text: str) -> None:
    _current.get().write_line(text)


def report(text: str) -> None:
    """A line of what vw prints: settings, the progress table or the summary."""
    if is_reporting() and _current.get().reports_to_stdout:
        print(text, flush=True)
    elif is_reporting():
        write_line(text)


def inform(text: str) -> None:
    if is_informing():
        write_line(f"pyvw: {text}")


def warn(text: str) -> None:
    if _current.get().level in ("info", "warn"):
        write_line(f"pyvw: warning: {text}")
