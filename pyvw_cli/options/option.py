"""How one option is declared, and the readers of its values."""

import math
import os
import re
from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")

# Whether a model keeps an option.
RUN_ONLY = 0
FOR_RESUMING = 1  # unless the model is only for predicting
KEPT = 2  # the command line may override it
ADDED_TO = 3  # the command line's values follow the model's, and the later one wins
FIXED = 4  # the weights mean nothing under another value


class Option(Generic[T]):
    """A field of `Options`, or of a layer.

    `read` turns a word into a value, or raises ValueError saying what it expected. An option
    without it is a switch, and one whose default is a tuple may repeat.
    """

    def __init__(
        self,
        read: Callable[[str], Any] | None,
        default: T,
        help: str,
        *,
        short: str = "",
        kept: int = RUN_ONLY,
        family: str = "",
        needs_layer: bool = False,
        counts_classes: bool = False,
    ) -> None:
        self.read, self.default, self.help, self.short, self.kept = read, default, help, short, kept
        self.family = family  # giving one of a family replaces all that the model has of it
        self.repeats = isinstance(default, tuple)
        self.needs_layer = needs_layer  # a stack must have one that declares or `takes` it
        self.counts_classes, self.section = counts_classes, _section[0]

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.owner, LOADED[name] = name, owner, self
        if own_section := getattr(owner, "section", ""):  # so it is a layer's own
            self.section, self.needs_layer = own_section, True

    def __get__(self, options: Any, _owner: type) -> T:
        return options.given.get(self.name, self.default)

    @property
    def flag(self) -> str:
        return f"-{self.short}" if self.short else f"--{self.name}"


LOADED: dict[str, Option[Any]] = {}  # those whose modules have been imported
_section = [""]


def section(title: str) -> None:
    """The heading in --help for the options declared next."""
    _section[0] = title


def switch(help: str, **keywords: Any) -> Option[bool]:
    return Option(None, False, help, **keywords)


def optional(read: Callable[[str], T], help: str, **keywords: Any) -> Option[T | None]:
    return Option(read, None, help, **keywords)


def repeated(read: Callable[[str], T], help: str, **keywords: Any) -> Option[tuple[T, ...]]:
    return Option(read, (), help, **keywords)


def path(word: str) -> str:
    if not word:
        raise ValueError("a file name")
    return word


def address(word: str) -> str:
    if not re.fullmatch(r"[\w.:%-]+", word):  # an empty one would mean every interface
        raise ValueError("an IP address or a host name")
    return word


def endpoint(word: str) -> str:
    if not re.fullmatch(r"((tcp|tls)://)?[^\s/]+:[0-9]{1,5}", word):
        raise ValueError("an address such as tcp://HOST:8786 or tls://HOST:8786")
    return word


def one_word(word: str) -> str:
    if re.search(r"\s", word):
        raise ValueError("a name without spaces, or vw could not load the model")
    return word


def whole(lowest: int, highest: int = 2**63 - 1) -> Callable[[str], int]:
    def integer(word: str) -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,20}", word) or not lowest <= int(word) <= highest:
            top = f"to {highest}" if highest < 2**63 - 1 else "up"
            raise ValueError(f"a whole number from {lowest} {top}")
        return int(word)

    return integer


def real(lowest: float = -3e38, highest: float = 3e38) -> Callable[[str], float]:
    def number(word: str) -> float:
        try:
            value = float(word)
        except ValueError:
            value = math.nan
        if not lowest <= value <= highest:
            top = f"to {highest:g}" if highest < 3e38 else "up"
            raise ValueError(f"a number from {lowest:g} {top}" if lowest > -3e38 else "a number")
        return value

    return number


class choice:
    def __init__(self, *words: str) -> None:
        self.words, self.__name__ = words, "|".join(words)

    def __call__(self, word: str) -> str:
        if word not in self.words:
            raise ValueError(f"one of {', '.join(self.words)}")
        return word


def letters(word: str) -> bytes:
    r"""Namespaces by their first bytes, which may be written as `\x20`."""
    return re.sub(
        rb"\\x([0-9a-fA-F]{2})", lambda code: bytes([int(code[1], 16)]), os.fsencode(word)
    )


def spell(value: object) -> str:
    """A value as a single word that its reader, and vw's, take back."""
    if isinstance(value, bytes):
        return "".join(chr(b) if 32 < b < 127 and b not in b"-\\" else f"\\x{b:02x}" for b in value)
    return str(value)


def interaction(fewest: int, most: int) -> Callable[[str], bytes]:
    def namespaces(word: str) -> bytes:
        if not fewest <= len(letters(word)) <= most:
            count = str(most) if fewest == most else f"{fewest} to {most}"
            raise ValueError(f"the first letters of {count} namespaces (a letter is one byte)")
        return letters(word)

    return namespaces


def per_namespace(highest: int) -> Callable[[str], bytes]:
    def count(word: str) -> bytes:
        match = re.fullmatch(rb"[^0-9]?([0-9]{1,10})", letters(word))
        if not match or int(match[1]) > highest:
            raise ValueError(f"a number up to {highest}, alone or after a namespace's letter")
        return match[0]

    return count


def counts_by_namespace(settings: tuple[bytes, ...], default: int = 0) -> list[int]:
    """What a `per_namespace` option says for each of the 256 namespaces."""
    counts = [default] * 256
    for setting in settings:
        if setting.isdigit():
            counts = [int(setting)] * 256
        else:
            counts[setting[0]] = int(setting[1:])
    return counts


def count_or_fraction(word: str) -> int | float:
    """A whole number counts examples, and any other is a fraction of them, as in scikit-learn."""
    try:
        return whole(1)(word) if word.isdecimal() else real(0, 1)(word)
    except ValueError:
        raise ValueError("a count such as 5, or a fraction such as 0.01") from None


def interval(word: str) -> int | float:
    """A whole number adds, and one with a point multiplies, as in vw."""
    try:
        return whole(1)(word) if "." not in word else real(1e-6)(word)
    except ValueError:
        raise ValueError("a count such as 1000, or a factor such as 1.5") from None
