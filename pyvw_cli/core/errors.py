"""Failures that end a run with a message of one or two lines, and no traceback."""

import importlib
from collections.abc import Iterable
from types import ModuleType


class DataError(Exception):
    """The data, a model or the machine stops the run."""

    exit_code = 1


class UsageError(DataError):
    """The command line is wrong."""

    exit_code = 2


def unknown_option(flag: str, known: Iterable[str], command: str) -> UsageError:
    """Suggests a flag only if this one is a slip for it, or the start of no other."""
    import difflib

    def bare(flag: str) -> str:
        return flag.lstrip("-").lower().replace("-", "_")

    name, flags = bare(flag), {bare(flag): flag for flag in known}
    near = [other for other in flags if len(name) > 2 and other.startswith(name)]
    near = [other for other in near if other.startswith(f"{name}_")] or near
    if len(near) != 1:
        near = difflib.get_close_matches(name, flags, 1, cutoff=0.8)
    advice = f"did you mean {flags[near[0]]}?" if near else f"see: {command} --help"
    return UsageError(f"unknown option {flag}; {advice}")


class DamagedModelError(Exception):
    """Says what is wrong with a model's file. The caller adds its name."""


def require(module: str, extra: str) -> ModuleType:
    """Import a library that only an extra installs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise UsageError(
            f"this needs {module.partition('.')[0]}, from the extra '{extra}'\n"
            f"install it from pyvw's source folder with: pip install '.[{extra}]'"
        ) from error
