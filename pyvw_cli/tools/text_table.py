"""Aligned tables for the terminal."""

from collections.abc import Iterable, Sequence


def text_table(rows: Iterable[Sequence[str]], left: int = 1) -> str:
    """The first `left` columns are aligned to the left, and the rest to the right."""
    from tabulate import tabulate  # slow to import, and most callers need only `printable`

    cells = [[printable(cell) for cell in row] for row in rows]
    sides = ["left" if column < left else "right" for column in range(len(cells[0]))]
    return tabulate(cells, tablefmt="plain", colalign=sides, disable_numparse=True)


def printable(text: str) -> str:
    """The text with control characters and undecodable bytes spelled out as escapes."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def amount(weight: float) -> str:
    """A count of rows, or a sum of their weights."""
    return f"{weight:,.0f}" if weight == round(weight) or weight >= 1000 else f"{weight:.4g}"
