"""Which spellings name the same class."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection

from pyvw_cli.core.errors import DataError
from pyvw_cli.tools.evaluation.task import number_in

_CODE = re.compile(r"[0-9]+(\.0*[1-9][0-9]*)?")  # not +1 or 1.0, which are only ways to write 1


def number_name(value: float) -> str:
    return str(int(value)) if value == int(value) else repr(value)


def canonical_name(text: str) -> str:
    """One spelling for each accent and number, so that `+1`, `1.0` and `01` are all `1`."""
    value = number_in(text)
    return unicodedata.normalize("NFC", text) if value is None else number_name(value)


def written_name(text: str) -> str:
    """As `canonical_name`, but a code such as 007 or 1.10 stays as it is."""
    return text if _CODE.fullmatch(text) else canonical_name(text)


def common_names(labelled: Collection[str], predicted: Collection[str]) -> dict[str, str]:
    """The class of each spelling. 007 and 7 are one, unless a file has both."""
    groups = defaultdict[str, list[str]](list)
    for text in sorted({*labelled, *predicted}):
        groups[canonical_name(text)].append(text)
    labelled, predicted, names = set(labelled), set(predicted), dict[str, str]()
    for canonical, texts in groups.items():
        ours = [text for text in texts if text in labelled and _CODE.fullmatch(text)]
        theirs = [text for text in texts if text in predicted and _CODE.fullmatch(text)]
        if len(ours) <= 1 and len(theirs) <= 1:
            names |= dict.fromkeys(texts, [*ours, *theirs, canonical][0])
        elif set(theirs) - {canonical}:  # which only a model with named classes predicts
            names |= {text: written_name(text) for text in texts}
        else:
            raise DataError(
                f"the classes '{ours[0]}' and '{ours[1]}' read as the same number\n"
                "if they differ, put a letter in their names; if not, spell them alike"
            )
    return names


def class_order(name: str) -> tuple[bool, float, str]:
    """Sorts numbers by value, and names after them."""
    value = number_in(name)
    return value is None, value or 0.0, name
