"""Unicode normalisation in linear time."""

import itertools
import re
import unicodedata
from typing import Literal

# No script stacks more marks than this (Unicode's Stream-Safe Text Format, in UAX #15).
_MAX_MARKS = 30
_POSSIBLE_MARKS = re.compile(rf"(?:[^\w\x00-\xff]|[\uff9e\uff9f]){{{_MAX_MARKS}}}")


def normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Python sorts a run of combining marks in quadratic time, so cut the long runs."""
    if len(text) < 1000 or text.isascii():
        return unicodedata.normalize(form, text)
    cuts = [0, *(run.end() for run in _POSSIBLE_MARKS.finditer(text)), len(text)]
    return "".join(unicodedata.normalize(form, text[a:b]) for a, b in itertools.pairwise(cuts))
