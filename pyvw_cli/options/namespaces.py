"""Readers of the options that treat whole namespaces, and what they add up to."""

import re

from pyvw_cli.options.option import letters

WILDCARD, UNNAMED = b": "
MAX_AFFIXES = 16  # of one namespace


def namespaces(word: str) -> bytes:
    if not word:
        raise ValueError("the first letters of namespaces")
    return letters(word)


def redefinition(word: str) -> bytes:
    if not re.fullmatch(rb".?:=.*", letters(word), re.S):
        raise ValueError("N:=S, where N is one letter and S is the letters that become it")
    return letters(word)


def affixes(word: str) -> bytes:
    forms = affix_forms(letters(word))
    if not forms or any(len(own) > MAX_AFFIXES for own in forms.values()):
        raise ValueError(
            f"a list such as +2a,-3b,+1: lengths of 1 to 7, at most {MAX_AFFIXES} for a namespace"
        )
    return letters(word)


def affix_forms(setting: bytes) -> dict[int, list[int]]:
    """For each namespace, its affixes as twice the length, plus 1 for a prefix. Empty if bad."""
    forms: dict[int, list[int]] = {}
    for item in filter(None, setting.split(b",")):
        match = re.fullmatch(rb"([-+]?)([1-7])([^:|]?)", item)
        if not match:
            return {}
        letter = match[3][0] if match[3] else UNNAMED
        forms.setdefault(letter, []).append(2 * int(match[2]) + (match[1] != b"-"))
    return forms


def spelled(settings: tuple[bytes, ...]) -> set[int]:
    return {UNNAMED if setting.startswith(b"_") else setting[0] for setting in settings}


def redefined_sources(setting: bytes) -> bytes:
    return setting.partition(b":=")[2] or bytes([UNNAMED])


def redefined(settings: tuple[bytes, ...]) -> list[int]:
    """The letter that each of the 256 namespaces goes by. vw never moves the unnamed one."""
    result = list(range(256))
    for setting in settings:
        sources = redefined_sources(setting)
        for source in range(256) if WILDCARD in sources else sources:
            result[source] = UNNAMED if setting.startswith(b":=") else setting[0]
    result[UNNAMED] = UNNAMED
    return result


def dropped(ignore: tuple[bytes, ...], keep: tuple[bytes, ...]) -> set[int]:
    """As in vw, --keep overrules --ignore."""
    return set(range(256)) - set(b"".join(keep)) if keep else set(b"".join(ignore))
