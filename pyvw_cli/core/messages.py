"""Everything but errors that goes to standard error, and the switches that silence it."""

import sys
from collections.abc import Callable

_shown = {"report": True, "info": True, "warn": True}


def configure(*, report: bool, level: str) -> None:
    _shown.update(report=report, info=level == "info", warn=level in ("info", "warn"))


def is_reporting() -> bool:
    return _shown["report"]


def is_informing() -> bool:
    return _shown["info"]


def _print(text: str) -> None:
    sys.stderr.write(text + "\n")


# A progress bar replaces this, to print above itself.
write_line: Callable[[str], None] = _print


def report(text: str) -> None:
    """A line of what vw prints: settings, the progress table or the summary."""
    if _shown["report"]:
        write_line(text)


def inform(text: str) -> None:
    if _shown["info"]:
        write_line(f"pyvw: {text}")


def warn(text: str) -> None:
    if _shown["warn"]:
        write_line(f"pyvw: warning: {text}")
