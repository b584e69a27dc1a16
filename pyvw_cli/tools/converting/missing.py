"""How people write that a cell has no value."""

import re

_MISSING = re.compile(r"(?i)|na|n/a|nan|null|none|[-?.–—]|\\N|<na>|#n/a|#[a-z/0]+[!?]")


def is_missing(cell: str) -> bool:
    """Whether the cell stands for no value, in a column of numbers or dates."""
    return bool(_MISSING.fullmatch(cell.strip()))
