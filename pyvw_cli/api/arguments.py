"""A workspace's options, from the forms that vowpalwabbit takes them in."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.options import arguments
from pyvw_cli.options.classes import AUTO, BALANCED
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.tools.fitting.signature import is_fitted_file

_COMMAND_LINE_ONLY = (
    "daemon",
    "port",
    "pid_file",
    "workers",
    "scheduler",
    "dry_run",
    "audit_regressor",
)
_NEED_DATA = ("examples", "holdout_after", "save_per_pass", "shuffle", "hogwild", "report", "plot")
_IGNORED_WITHOUT_DATA = ("passes", "cache", "cache_file", "kill_cache")


def parse(text: str | None, words: Iterable[str] | None, keywords: Mapping[str, Any]) -> Options:
    if not isinstance(text, str | None) or isinstance(words, str):
        raise TypeError("give options as one string, or as a list of words in arg_list")
    line = [*(text or "").split(), *map(_spell, words or ())]
    for name, given in keywords.items():
        flag = f"-{name}" if len(name) == 1 else f"--{name}"
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is True:
                line.append(flag)
            elif value is not False and value is not None:
                line.append(f"{flag}={_spell(value)}")
    return arguments.parse(line)


def _spell(value: Any) -> str:
    return os.fsdecode(value) if isinstance(value, bytes | os.PathLike) else str(value)


def check(command: Options) -> None:
    """Refuse what no workspace can do."""
    for name in command.changed(_COMMAND_LINE_ONLY):
        raise UsageError(f"{DECLARED[name].flag} works only on the command line")
    if is_fitted_file(command.initial_regressor):
        raise UsageError(
            f"{command.initial_regressor} is a model from pyvw fit; open it with pyvw_cli.load"
        )


def without_data(command: Options) -> Options:
    """The options of a workspace that reads no file of its own."""
    for name in command.changed(_NEED_DATA):
        raise UsageError(f"{DECLARED[name].flag} needs a whole input: name one with -d")
    if BALANCED in command.classweight:
        raise UsageError(f"--classweight {BALANCED} needs a whole input: name one with -d")
    if command.classes == AUTO and not (command.initial_regressor or command.class_names):
        raise UsageError("auto finds the classes in the file of -d; or give --named_labels")
    if command.passes > 1:
        messages.warn("--passes has no effect without -d, as in vw")
    return Options(command.without(*_IGNORED_WITHOUT_DATA).given | {"no_stdin": True})


def for_copy(options: Options) -> Options:
    """Those of a pickled workspace, which touches none of the original's files."""
    files = (
        "data", "initial_regressor", "final_regressor", "predictions", "raw_predictions",
        "readable_model", "invert_hash",
    )  # fmt: skip
    return options.without(*files, "random_seed", *_NEED_DATA, *_IGNORED_WITHOUT_DATA)
