"""The weight table's memory, and the kernels that find rows in it."""

import contextlib
import ctypes
import math
import mmap
import sys
import threading
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.machine import memory_size
from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.options.declared import MAX_BITS
from pyvw_kernels.memory import F32, U8, U32, Span
from pyvw_kernels.records.batch import LANES, SLACK, Batch
from pyvw_kernels.records.features import Features
from pyvw_kernels.records.table import MIN_BUCKETS, Block, Table

_group, _group_events = Kernel("weights.grouping.group"), Kernel("weights.grouping.group_events")
_touch, _look_up = Kernel("weights.table.touch"), Kernel("weights.table.look_up")
_fill, _shrink = Kernel("weights.table.fill"), Kernel("weights.table.shrink")
_add_rows, _find_repeats = Kernel("weights.table.add_rows"), Kernel("weights.table.find_repeats")
_clear_low_bits = Kernel("weights.folding.clear_low_bits")
_find_cell = Kernel("weights.starting.find_cell")
UNIT, GROUPING_UNIT = _touch.unit, _group.unit

CLASS_LANES = 2 * LANES  # classes updated at once, where there are more than `LANES`
_PAGE, _HUGE_PAGE = 4096, 2 << 20
_MADV_POPULATE_WRITE = 23  # Linux 5.14
_MADV_COLLAPSE = 25  # Linux 6.1: gather pages already in use into huge ones
_MAX_DIRECT_BITS, _MIN_SPARSE_BITS = 24, 26
_DENSE_SHARE = 1 / 2  # of pages in use; huge pages then cost at most twice the memory
_INPUT_BYTES_A_ROW = 64  # a guess at how soon an input brings a new feature


class Weights:
    def __init__(
        self,
        bits: int,
        width: int,
        slot_size: int,
        *,
        in_planes: bool,
        is_frozen: bool,
        is_sparse: bool,
        is_direct: bool,
        spare_slots: int = 0,
        row_padding: int = 0,
    ) -> None:
        """`is_sparse` says that only the rows of the input's features will be used.

        `is_direct` keeps each row at its own index.
        """
        plane = width + -width % (LANES if width <= LANES else CLASS_LANES)  # whole vectors
        width_bits = (width - 1).bit_length()
        rows = 1 << (bits - width_bits)
        self.table = table = Table(
            row_count=rows,
            width=width,
            width_bits=width_bits,
            slot_size=slot_size,
            row_size=(plane if in_planes else width) * slot_size + row_padding,
            slot_step=1 if in_planes else slot_size,
            field_step=plane if in_planes else 1,
            is_frozen=is_frozen,
        )
        is_wide = width > 4 or width == 3
        if is_direct:
            is_packed = False
        elif is_frozen:  # scoring is faster without a directory, as long as the table is small
            is_packed = is_wide and bits > _MAX_DIRECT_BITS
        else:
            has_room = 4 * rows * (table.row_size + 1) <= memory_size()
            is_packed = is_wide or (is_sparse and bits >= _MIN_SPARSE_BITS and has_room)
        index_row_bytes = 4 if is_packed else 4 * table.row_size
        table.page_bits = max(_PAGE // index_row_bytes, 1).bit_length() - 1
        size = 4 * rows * (table.row_size + is_packed)
        too_large = DataError(
            f"-b {bits} needs {size / 2**30:.1f} GiB of memory, more than is available; lower it"
        )
        if size > memory_size():
            raise too_large
        try:
            spare = 2 * table.row_size + spare_slots * slot_size + SLACK
            table.weights = _whole_huge_pages(F32, rows * table.row_size + spare)
            table.directory = _whole_huge_pages(U32, rows + SLACK) if is_packed else Span(U32)
        except MemoryError:
            raise too_large from None
        table.touched = Span(U8, (rows >> table.page_bits) + 1)
        self.free_bits = 0  # the low ones of a hash, where a layer puts something else
        self._index = table.directory if is_packed else table.weights
        self._lock, self._is_dense, self._in_planes = threading.Lock(), False, in_planes
        if is_packed:
            use_huge_pages(table.weights, is_in_use=False)
        self.expect_rows(0)

    def expect_input(self, size: int | None) -> None:
        """Huge pages are cheaper to start with than to switch to."""
        if not self.table.is_frozen:
            self.expect_rows((size or 0) // _INPUT_BYTES_A_ROW)

    def expect_rows(self, count: int) -> None:
        """Switch to huge pages once enough of the table is, or is about to be, in use."""
        table, pages = self.table, len(self.table.touched)
        is_small = pages * _PAGE < 3 * _HUGE_PAGE
        if self._is_dense or not (
            is_small or max(count, table.pages_touched) > pages * _DENSE_SHARE
        ):
            return
        self._is_dense = True
        use_huge_pages(self._index, is_in_use=table.pages_touched > 0)
        if not is_small and not table.is_frozen and sys.platform == "linux":
            threading.Thread(target=_fault_in, args=(self._index,), daemon=True).start()
        table.touched.bytes[:] = b"\1" * pages

    def place(self, features: Features, block: Block, events: Batch | None) -> None:
        """Make a block of the features. Any thread may, while another learns."""
        table = self.table
        reserve_block(block, features.count, features.starts[features.count])
        self.fold(features)
        if events is None:
            _group(table, features, block)
        else:
            _group_events(table, events, features, block)
        self.find_rows(block)

    def find_rows(self, block: Block) -> None:
        """Finish a block whose features are grouped."""
        table = self.table
        if not (self._is_dense or table.is_frozen):
            with self._lock:
                _touch(table, block)
                self.expect_rows(0)
        if table.directory:
            block.reserve(lasts=len(block.rows))
            if _look_up(table, block):
                with self._lock:
                    _add_rows(table, block)
        if self._in_planes and not table.is_frozen:  # whose rule needs each row's last lane
            _reserve_repeats(block, block.longest)
            _find_repeats(block)

    def prepare_calls(
        self, features: Features, block: Block, events: Batch | None
    ) -> list[PreparedCall]:
        """Those of `place`, for up to `block.count` lines. They take no lock."""
        table = self.table
        reserve_block(block, block.count, features.room)
        calls = [_clear_low_bits.prepare(features, self.free_bits)] if self.free_bits else []
        if events is None:
            calls.append(_group.prepare(table, features, block))
        else:
            calls.append(_group_events.prepare(table, events, features, block))
        if table.directory:
            block.reserve(lasts=len(block.rows))
            calls += _look_up.prepare(table, block), _add_rows.prepare(table, block)
        elif not (self._is_dense or table.is_frozen):
            calls.append(_touch.prepare(table, block))
        if self._in_planes and not table.is_frozen:
            _reserve_repeats(block, len(block.rows))
            calls.append(_find_repeats.prepare(block))
        return calls

    def fold(self, features: Features) -> None:
        if self.free_bits:
            _clear_low_bits(features, self.free_bits)

    def find_cell(self, index: int) -> int:
        """Which of all the table's slots holds the weight that vw has at this index."""
        with self._lock:
            return _find_cell(self.table, index)

    def as_cells(self, shift: int = 0) -> Table:
        """A view with every slot as a row of its own, starting this many floats in."""
        table, size = self.table, self.table.slot_size
        cells = Table(width=1, slot_size=size, slot_step=size, row_size=size, field_step=1)
        cells.row_count, cells.is_frozen = table.row_count * table.width, table.is_frozen
        cells.padding = 0 if table.directory else cells.row_count
        cells.weights = Span(F32, over=table.weights.bytes[4 * shift :])
        cells.touched, cells.page_bits = table.touched, table.page_bits + table.width_bits
        return cells

    def fill(self, field: int, value: float) -> None:
        self.expect_rows(self.table.row_count)
        _fill(self.table, field, value)

    def shrink(self, gravity: float, contraction: float) -> None:
        with self._lock:
            _shrink(self.table, gravity, contraction)

    def rotate_slots(self) -> None:
        """Make each row's last slot its first."""
        import numpy as np

        table = self.table
        with self._lock:
            count = table.rows_used + 1 if table.directory else table.row_count
            shape = count, table.width, table.slot_size
            strides = [4 * step for step in (table.row_size, table.slot_step, table.field_step)]
            rows = np.ndarray(shape, np.float32, table.weights.bytes, strides=strides)
            for start in range(0, count, 256):
                if (part := rows[start : start + 256]).any():
                    part[:] = np.roll(part, 1, axis=1)


def reserve_block(block: Block, lines: int, features: int) -> None:
    # At worst every feature repeats the one before, and takes a group to itself.
    lines, lanes = 1 << lines.bit_length(), (LANES << features.bit_length()) + SLACK
    block.reserve(starts=lines, outcomes=lines, shared=2 * lines, rows=lanes, values=lanes)


def _reserve_repeats(block: Block, longest: int) -> None:
    block.reserve(lasts=len(block.rows), buckets=max(4 * longest, MIN_BUCKETS))


def features_behind(share_in_use: float) -> float:
    """How many features a row it takes to fill this share of a table, given collisions."""
    return -math.log(1 - min(share_in_use, 0.99))


def bits_for(features: float, width: int) -> int:
    """The -b with eight rows for each feature, so that few features share one."""
    row_bits = math.ceil(math.log2(8 * max(features, 1)))
    return min(row_bits + (width - 1).bit_length(), MAX_BITS)


def _whole_huge_pages(element: Any, length: int) -> Span[Any]:
    """Linux aligns such a mapping, so that all of it can be huge pages."""
    return Span(element, length + -length % (_HUGE_PAGE // 4))


def use_huge_pages(span: Span[Any], *, is_in_use: bool) -> None:
    _advise(span, getattr(mmap, "MADV_HUGEPAGE", None))
    if is_in_use and sys.platform == "linux":
        _advise(span, _MADV_COLLAPSE)


def _advise(span: Span[Any], advice: int | None) -> None:
    if advice is not None and isinstance(span.memory, mmap.mmap):
        with contextlib.suppress(OSError):
            span.memory.madvise(advice)


def _fault_in(span: Span[Any]) -> None:
    """Clear pages on a spare core, to spare the learner. Unlike mmap, ctypes frees the GIL."""
    madvise = ctypes.CDLL(None).madvise
    madvise.argtypes = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int
    for start in range(0, len(span.bytes), _HUGE_PAGE):
        madvise(span.address + start, _HUGE_PAGE, _MADV_POPULATE_WRITE)
