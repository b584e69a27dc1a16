"""The table of counts, and its section of a model file.

Layout: `_START`, each class's weight as a double, then pieces until an empty one. A piece is a
length and that many `Cell`s. A class's column is its label modulo the number of classes, and the
last column is the document frequency, if that is needed.
"""

import struct
from collections.abc import Callable, Iterator

from pyvw_cli.core.errors import DamagedModelError, DataError
from pyvw_cli.core.machine import memory_size
from pyvw_cli.core.native.loader import Kernel
from pyvw_kernels.memory import F64, U32, Span
from pyvw_kernels.records.statistics import Cell, Counts

_list_cells = Kernel("features.counting.list_cells")
_add_cells = Kernel("features.counting.add_cells")

FORMAT_VERSION = 1
_START = struct.Struct("<IIId")  # format version, classes, columns, examples
_LENGTH = struct.Struct("<I")
_PIECE_CELLS = 1 << 16


def new_counts(row_count: int, classes: int, has_frequencies: bool) -> Counts:
    counts = Counts(row_count=row_count, classes=classes, columns=classes + has_frequencies)
    size = 8 * row_count * counts.columns
    if size > memory_size() // 2:
        raise DataError(f"the counts need {size / 2**30:.1f} GiB beside the weights; lower -b")
    counts.cells = Span(F64, row_count * counts.columns)
    counts.seen, counts.class_weights = Span(U32, row_count // 32 + 1), Span(F64, classes)
    return counts


def _pieces(counts: Counts) -> Iterator[tuple[Span[Cell], int]]:
    step = max(_PIECE_CELLS // counts.columns, 1)
    cells: Span[Cell] = Span(Cell, step * counts.columns + 1)
    for first in range(0, counts.row_count, step):
        if size := _list_cells(counts, first, min(first + step, counts.row_count), cells):
            yield cells, size


def section(counts: Counts) -> Iterator[bytes | memoryview]:
    yield _START.pack(FORMAT_VERSION, counts.classes, counts.columns, counts.examples)
    yield counts.class_weights.bytes
    for cells, size in _pieces(counts):
        yield _LENGTH.pack(size)
        yield cells.first(size)
    yield _LENGTH.pack(0)


def read_section(counts: Counts, read: Callable[[int], bytes]) -> None:
    """Add the stored counts to these."""
    version, classes, columns, examples = _START.unpack(read(_START.size))
    if version != FORMAT_VERSION:
        raise DamagedModelError("it is damaged, or a later version of pyvw wrote its counts")
    if (classes, columns) != (counts.classes, counts.columns) or not 0 <= examples < 2**63:
        raise DamagedModelError("it is damaged: its counts do not fit its options")
    counts.examples += examples
    for column, weight in enumerate(struct.unpack(f"<{classes}d", read(8 * classes))):
        counts.class_weights[column] += weight
    cells: Span[Cell] = Span(Cell, max(_PIECE_CELLS, columns))
    while size := _LENGTH.unpack(read(_LENGTH.size))[0]:
        if size > len(cells):
            raise DamagedModelError("it is damaged")
        cells.first(size)[:] = read(size * cells.item_size)
        if _add_cells(counts, cells, size) < size:
            raise DamagedModelError("it is damaged: a count is impossible")
