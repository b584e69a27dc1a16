"""Reads a vw command line. Click cannot: vw has options of many values, as in `-q ab bb`."""

import os
import re
from typing import Any

from pyvw_cli.core.errors import UsageError, unknown_option
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.options.option import LOADED, Option, path, spell
from pyvw_cli.options.registry import CHOSEN_BY

_BY_LETTER = {option.short: option for option in LOADED.values() if option.short}


def parse(arguments: list[str]) -> Options:
    given: dict[str, Any] = {}
    words = arguments[::-1]
    while words:
        word = words.pop()
        if word == "--":
            while words:
                _store(given, DECLARED["data"], words.pop())
        elif word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            name = name.replace("math-mode", "math_mode")
            if name not in DECLARED:
                raise _unknown(f"--{name}")
            _take(given, DECLARED[name], value if equals else None, words)
        elif word.startswith("-") and word != "-":
            _take_letters(given, word, words)
        else:
            _store(given, DECLARED["data"], word)
    if Options(given).is_daemon and set(given.get("data", ())) <= {"", os.devnull}:
        given.pop("data", None)  # wrappers pass these for no data
    elif "" in given.get("data", ()):
        raise UsageError("-d needs a file name, not ''")
    return Options(given)


def unparse(given: dict[str, Any]) -> list[str]:
    """The arguments that `parse` reads back as these options."""
    arguments = []
    for name, values in given.items():
        for value in values if DECLARED[name].repeats else [values]:
            arguments += [f"--{name}"] if value is True else [f"--{name}", spell(value)]
    return arguments


def named(word: str) -> Option[Any]:
    """The option with this name or letter, given without dashes."""
    if option := _BY_LETTER.get(word) or DECLARED.get(word):
        return option
    raise _unknown(f"--{word}")


def _take_letters(given: dict[str, Any], word: str, words: list[str]) -> None:
    """One dash: letters may be joined, and the last one's value attached, as in `-kcb28`."""
    name = word[1:].partition("=")[0]
    # `-l1` alone sets the rate to 1; before a number, it is surely a slip for `--l1`.
    is_rate = name in ("l1", "l2") and "=" not in word and not (words and _is_number(words[-1]))
    if len(name) > 1 and not is_rate and name.isidentifier() and _is_known(name):
        raise UsageError(f"{word} needs two dashes: did you mean -{word}?")
    for at, letter in enumerate(word[1:], start=2):
        if letter not in _BY_LETTER:
            raise _unknown(f"-{letter}" if len(word) == 2 else word)
        option = _BY_LETTER[letter]
        if option.read:
            return _take(given, option, word[at:].removeprefix("=") if word[at:] else None, words)
        _take(given, option, None, words)


def _take(given: dict[str, Any], option: Option[Any], value: str | None, words: list[str]) -> None:
    if option.read is None:
        if value is not None:
            raise UsageError(f"--{option.name} takes no value")
        given[option.name] = True
        return
    if value is None:
        if not words or _is_flag(words[-1]):
            raise UsageError(f"{option.flag} needs a value")
        value = words.pop()
    _store(given, option, value)
    while option.repeats and words and _is_another_value(option, words[-1]):
        _store(given, option, words.pop())


def _store(given: dict[str, Any], option: Option[Any], word: str) -> None:
    assert option.read
    try:
        value = word if option.name == "data" else option.read(word)
    except ValueError as expected:
        raise UsageError(f"{option.flag} needs {expected}, not '{word}'") from None
    if option.repeats:
        value = (*given.get(option.name, ()), value)
    elif given.get(option.name, value) != value:
        raise UsageError(f"{option.flag} is given twice: {spell(given[option.name])} and {word}")
    given[option.name] = value


def _is_another_value(option: Option[Any], word: str) -> bool:
    assert option.read
    if word.startswith("-") and not word[1:2].isdigit():
        return False
    if option.read is not path and (os.path.isfile(word) or re.search(r"/|.\.[a-z]{2}", word)):
        return False
    try:
        option.read(word)
    except ValueError:
        return False
    return True


def _is_flag(word: str) -> bool:
    return bool(re.match(r"--?[A-Za-z]", word))


def _is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9.]+(e-?[0-9]+)?", word, re.I)) and not os.path.exists(word)


def _is_known(name: str) -> bool:
    """Without loading every layer, as `-qab` and `-b24` come here too."""
    from pyvw_cli.options.unsupported import VW_FLAGS

    return name in LOADED or name in CHOSEN_BY or name in VW_FLAGS


def _vw_only() -> set[str]:
    from pyvw_cli.options.unsupported import VW_FLAGS

    return VW_FLAGS - DECLARED.keys()


def _unknown(flag: str) -> UsageError:
    if flag.lstrip("-") in _vw_only():
        from pyvw_cli.options.unsupported import advice

        message = f"{flag} is a vw option that pyvw does not support"
        return UsageError("\n".join([message, *advice(flag.lstrip("-"))]))
    return unknown_option(flag, [f"--{name}" for name in DECLARED], "pyvw")
