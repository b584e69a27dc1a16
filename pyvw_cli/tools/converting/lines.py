"""Writing vw lines in which the user's text never becomes syntax.

A byte that vw would act on is written as in a URL (`:` is `%3A`), so distinct texts stay distinct.
"""

import re
from typing import Any, NamedTuple

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import (
    Column,
    addresses,
    cells_of,
    column_from,
    compute,
    new_cells,
    pa,
    text_of,
)
from pyvw_cli.tools.converting.unicode import composed
from pyvw_kernels.memory import Span
from pyvw_kernels.records.cells import SLACK, ColumnPiece

_is_plain = Kernel("convert.cells.is_plain")
_escape = Kernel("convert.cells.escape")
_join = Kernel("convert.cells.join")
_joined_size = Kernel("convert.cells.joined_size")
_SYNTAX = re.compile(r"[\x00-\x20%:|\x7f]")


def percent(match: re.Match[str]) -> str:
    return f"%{ord(match[0]):02X}"


def escape(text: str) -> str:
    return _SYNTAX.sub(percent, text)


def word(text: str) -> str:
    """A whole feature or namespace name. vw would take digits alone as a place in its table."""
    if not text.isascii() or not text.lstrip("#").isdigit():
        return escape(text)
    return "#" + text


def is_plain(column: Column) -> bool:
    return bool(_is_plain(cells_of(column)))


def tidied(column: Column) -> Column:
    """Without padding, and with one spelling for each accented letter."""
    return column if is_plain(column) else composed(compute("utf8_trim_whitespace", column))


def escaped(column: Column) -> Column:
    if is_plain(column):
        return column
    out = new_cells(len(column), 3 * len(text_of(column)))
    _escape(cells_of(column), out)
    return column_from(out)


class LinePart(NamedTuple):
    """A part of every line: the prefix alone, or the prefix and a cell unless that is empty."""

    prefix: str
    column: Column = None
    codes: Any = None  # each row's cell, if not its own


def _piece(part: LinePart, prefix: Any) -> ColumnPiece:
    codes, nothing = part.codes, (0, 0)
    return ColumnPiece(
        (prefix.address, prefix.size),
        prefix.size - SLACK,
        *((nothing, nothing) if part.column is None else addresses(part.column)),
        nothing if codes is None else (codes.buffers()[1].address + 4 * codes.offset, len(codes)),
    )


def join(parts: list[LinePart], rows: int) -> Column:
    """For each row, the parts one after another."""
    prefixes = [pa.py_buffer(part.prefix.encode() + bytes(SLACK)) for part in parts]
    pieces = Span.of(ColumnPiece, map(_piece, parts, prefixes))
    size = _joined_size(pieces, rows)
    if size >= 1 << 31:
        raise DataError("the rows are too wide: one batch of them would take over 2 GB")
    out = new_cells(rows, size)
    _join(pieces, out)
    return column_from(out)
