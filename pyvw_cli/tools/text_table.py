"""Aligned tables for the terminal."""

import itertools
from collections.abc import Iterable, Sequence


def text_table(rows: Iterable[Sequence[str]], left: int = 1) -> str:
    """The first `left` columns are aligned to the left, and the rest to the right."""
    cells = [[printable(cell).strip() for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - _width(cell))
        return cell + padding if column < left else padding + cell

    return "\n".join("  ".join(itertools.starmap(padded, enumerate(row))).rstrip() for row in cells)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import

    return wcswidth(text)


def printable(text: str) -> str:
    """The text with control characters and undecodable bytes spelled out as escapes."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def amount(weight: float) -> str:
    """A count of rows, or a sum of their weights."""
    return f"{weight:,.0f}" if weight == round(weight) or weight >= 1000 else f"{weight:.4g}"
