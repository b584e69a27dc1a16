"""Splits a block of rows into columns, when it has no quotes and so no dialect to get wrong.

Arrow's parser alone takes longer over a click log than all the other steps together.
"""

from pyvw_kernels.convert.characters import NEWLINE, RETURN, WIDTH, copy, load_bytes
from pyvw_kernels.lang.core import export
from pyvw_kernels.lang.vectors import count_ones, lane, lane_bits, loader, splatter, trailing_zeros
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.cells import SLACK

TILE = 64  # so many rows stay in the nearest cache while each column is taken from them
LANES = 8
_load, _splat = loader(U32, LANES), splatter(U32, LANES)


@export
def find_cells(text: Span[U8], delimiter: int, columns: int, starts: Span[U32]) -> int:
    """List where each cell starts. Returns the number of rows, or 0 unless all are regular.

    A regular row has this many cells and ends in LF or CRLF.
    """
    starts[0] = 0
    count, rows, returns = 1, 0, 0
    whole = len(text) - len(text) % WIDTH
    for at in range(0, whole, WIDTH):
        block = load_bytes(text, at)
        newlines = lane_bits(block == NEWLINE)
        ends = newlines | lane_bits(block == delimiter)
        rows += count_ones(newlines)
        returns += count_ones(lane_bits(block == RETURN))
        found = count_ones(ends)
        for group in range(0, found, 8):  # too many is cheaper than a branch for each
            for offset in range(8):
                starts[count + group + offset] = at + trailing_zeros(ends) + 1
                ends &= ends - 1
        count += found
    for at in range(whole, len(text)):
        starts[count] = at + 1
        count += (text[at] == NEWLINE) | (text[at] == delimiter)
        rows += text[at] == NEWLINE
        returns += text[at] == RETURN
    if count - 1 != rows * columns or not rows or starts[count - 1] != len(text):
        return 0
    for row in range(1, rows + 1):
        end = starts[row * columns] - 1
        if text[end] != NEWLINE:
            return 0
        returns -= end > 0 and text[end - 1] == RETURN
    return 0 if returns else rows


@export
def gather(
    text: Span[U8], starts: Span[U32], is_wanted: Span[U8], offsets: Span[U32], out: Span[U8]
) -> None:
    """Lay the cells of the wanted columns out, column by column.

    Each column has `rows + 1` offsets. The first is its place in `out`; the rest count from there.
    """
    columns = len(is_wanted)
    stride = len(offsets) // columns
    rows = stride - 1
    at = 0
    for column in range(columns):
        offsets[column * stride] = 0
    for first in range(0, rows, TILE):
        for column in range(0, columns, LANES):
            sizes = _splat(0)
            for row in range(first, min(first + TILE, rows)):
                place = row * columns + column
                sizes += _load(starts, place + 1) - _load(starts, place)
            for index in range(min(LANES, columns - column)):
                offsets[(column + index) * stride] += lane(sizes, index)
    for column in range(columns):
        size = offsets[column * stride] - rows + SLACK
        offsets[column * stride] = at
        at += size
    for first in range(0, rows, TILE):
        for column in range(columns):
            if not is_wanted[column]:
                continue
            base = offsets[column * stride]
            at = base + (offsets[column * stride + first] if first else 0)
            for row in range(first, min(first + TILE, rows)):
                start, end = starts[row * columns + column], starts[row * columns + column + 1] - 1
                if column == columns - 1:
                    end -= end > start and text[end - 1] == RETURN
                at = copy(out, at, text, start, end)
                offsets[column * stride + row + 1] = at - base
