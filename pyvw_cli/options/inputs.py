"""The values of the options of --csv, and of interactions between whole namespaces."""

import re

from pyvw_cli.options.option import real

FULL_NAMES = "experimental_full_name_interactions"


def separator(word: str) -> str:
    if not re.fullmatch(r"[\t -~]", word := word.replace("\\t", "\t")) or word in '"|:+-.':
        raise ValueError(r"one character, or \t, but none of \"|:+-.")
    return word


def scales(word: str) -> tuple[tuple[str, float], ...]:
    try:
        pairs = (pair.split(":") for pair in word.split(","))
        return tuple((name, real()(scale)) for name, scale in pairs)
    except ValueError:
        raise ValueError("namespaces and their scales, as in a:0.5,b:2,:8") from None


def full_names(word: str) -> str:
    if not re.fullmatch(r"[^\s:|]+(\|[^\s:|]+){1,31}", word):
        raise ValueError("two or more namespaces' names between bars, with no wildcard")
    return word
