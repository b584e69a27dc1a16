"""Checking, escaping and joining columns of text."""

from pyvw_kernels.convert.characters import (
    CYRILLIC_LEAD,
    DELETE,
    SPACE,
    WIDTH,
    copy,
    is_syntax,
    load_bytes,
    read_character,
    write_escaped,
)
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import Vector, lane_bits, prefetch, trailing_zeros
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.cells import Cells, ColumnPiece


@export
def join(pieces: Span[ColumnPiece], out: Cells) -> None:
    """Make each cell of `out` from that row's pieces."""
    text, at = out.text, 0
    out.offsets[0] = 0
    for row in range(len(out.offsets) - 1):
        for index in range(len(pieces)):
            piece = pieces[index]
            after_prefix = copy(text, at, piece.prefix, 0, piece.prefix_size)
            if not len(piece.offsets):
                at = after_prefix
                continue
            cell = piece.codes[row] if len(piece.codes) else row
            start, end = piece.offsets[cell], piece.offsets[cell + 1]
            prefetch(piece.text, end + 128)  # the CPU follows only a few columns on its own
            prefetch(piece.offsets, cell + 32)
            # Writing first and deciding afterwards spares a branch that cannot be predicted.
            at += (copy(text, after_prefix, piece.text, start, end) - at) * (end > start)
        out.offsets[row + 1] = at


@export
def joined_size(pieces: Span[ColumnPiece], rows: int) -> int:
    """At least the size that `join` needs."""
    size = 0
    for index in range(len(pieces)):
        piece = pieces[index]
        size += piece.prefix_size * rows
        if len(piece.codes):
            for row in range(rows):
                size += piece.offsets[piece.codes[row] + 1] - piece.offsets[piece.codes[row]]
        elif len(piece.offsets):
            size += piece.offsets[rows] - piece.offsets[0]
    return size


@export
def is_plain(cells: Cells) -> int:
    """Whether the column is all ASCII, with nothing to trim or escape."""
    at, end = cells.offsets[0], cells.offsets[len(cells.offsets) - 1]
    while at + WIDTH <= end:
        block = load_bytes(cells.text, at)
        if lane_bits(is_syntax(block) | (block > DELETE)):
            return 0
        at += WIDTH
    for place in range(at, end):
        if is_syntax(cells.text[place]) or cells.text[place] > DELETE:
            return 0
    return 1


@export
def escape(cells: Cells, out: Cells) -> None:
    at = 0
    out.offsets[0] = 0
    for row in range(len(cells.offsets) - 1):
        for place in range(cells.offsets[row], cells.offsets[row + 1]):
            at = write_escaped(out.text, at, cells.text[place])
        out.offsets[row + 1] = at


@export
def mark_filled(cells: Cells, is_filled: Span[U8]) -> int:
    """Mark the rows whose cell holds more than spaces. Returns how many are still unmarked."""
    unmarked = 0
    for row in range(len(is_filled)):
        at, end = cells.offsets[row], cells.offsets[row + 1]
        while at < end and cells.text[at] <= SPACE:
            at += 1
        is_filled[row] |= at < end
        unmarked += 1 - is_filled[row]
    return unmarked


@inline
def _starts_unusual(byte: Vector) -> Vector:
    """ASCII and plain Cyrillic have every flag."""
    return (byte >= 0xC0) & (byte & 0xFE != CYRILLIC_LEAD)


@export
def find_lacking(cells: Cells, unicode: Span[U32], flag: int, rows: Span[U32]) -> int:
    """List the rows with a character whose entry lacks the flag. Returns the count."""
    text, count = cells.text, 0
    for row in range(len(rows)):
        at, end = cells.offsets[row], cells.offsets[row + 1]
        while at < end:
            if _starts_unusual(text[at]):
                code, at = read_character(text, at)
                if not unicode[code] & flag:
                    rows[count] = row
                    count += 1
                    break
            elif at + WIDTH <= len(text):
                at += trailing_zeros(lane_bits(_starts_unusual(load_bytes(text, at))) | 1 << WIDTH)
            else:
                at += 1
    return count
