"""Failures that end a run with a message of one or two lines, and no traceback."""

import importlib
from types import ModuleType


class DataError(Exception):
    """The data, a model or the machine stops the run."""

    exit_code = 1


class UsageError(DataError):
    """The command line is wrong."""

    exit_code = 2


def require(module: str, extra: str) -> ModuleType:
    """Import a library that only an extra installs."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise UsageError(
            f"this needs {module.partition('.')[0]}, from the extra '{extra}'\n"
            f"install it from pyvw's source folder with: pip install '.[{extra}]'"
        ) from error
