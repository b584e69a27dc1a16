"""Sparse copies of a weight table, and the three things done with them: take, unite and put."""

import contextlib
import ctypes
from collections.abc import Callable, Iterable

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import in_order, make_jobs
from pyvw_cli.model.model import Model
from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.optimizers.gd import GRADIENTS, SCALE
from pyvw_cli.reductions.optimizers.optimizer import WEIGHT
from pyvw_cli.reductions.stack import Stack
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.merging import SlotEntry
from pyvw_kernels.records.table import Transfer

_write_records, _read_records = (
    Kernel("weights.table.write_records"),
    Kernel("weights.table.read_records"),
)
_list_changes, _unite = Kernel("weights.merging.list_changes"), Kernel("weights.merging.unite")
_dilute = Kernel("weights.merging.dilute")
UNIT = _unite.unit

# Lists of entries, each for one stretch of the table and keyed by its first row.
Sparse = dict[int, bytearray]

_ENTRY_BYTES = ctypes.sizeof(SlotEntry)
_STRETCH_SLOTS = 1 << 15  # so that a list stays in the processor's cache
_NO_FIELD = 1 << 20


def check_mergeable(options: Options) -> None:
    """Other state is not a weight with a measure of confidence, so its average means nothing."""
    for layer in Stack(options).layers:
        if not layer.is_mergeable:
            raise UsageError(
                f"models trained with {layer.flag} cannot be merged\n"
                "only gradient descent's can: the default, or --sgd, --adaptive or --normalized"
            )


class _Stretch:
    def __init__(self) -> None:
        self.first_row = self.count = 0
        self.entries: Span[SlotEntry] = Span(SlotEntry)
        self.transfer = Transfer(index_size=4)
        self.result = bytearray()

    def room(self, count: int) -> Span[SlotEntry]:
        if len(self.entries) <= count:
            self.entries = Span(SlotEntry, 2 * count + 1)
        return self.entries


def _for_each(first_rows: Iterable[int], fill: Callable[[_Stretch], int]) -> Sparse:
    """Make these stretches' lists, on the cores that are free. `fill` gives a list's length."""
    remaining = iter(first_rows)

    def take(stretch: _Stretch) -> bool:
        stretch.first_row = next(remaining, -1)
        return stretch.first_row >= 0

    def make(stretch: _Stretch) -> None:
        count = fill(stretch)
        stretch.result = bytearray(stretch.entries.first(count))

    with contextlib.closing(in_order(make_jobs(_Stretch), take, make, may_stall=False)) as done:
        return {stretch.first_row: stretch.result for stretch in done if stretch.result}


def _entries(sparse: Sparse, first_row: int) -> Span[SlotEntry]:
    return Span(SlotEntry, over=sparse.get(first_row, bytearray()))


def take(model: Model, since: Sparse, share: float = 0) -> Sparse:
    """The slots that differ from `since`. They count for `share`, or else for their gradients."""
    model.apply_penalties()
    table = model.table
    rows = max(_STRETCH_SLOTS // table.width, 1)
    fields = Span.of(U32, [WEIGHT, GRADIENTS, SCALE, WEIGHT])  # the last holds the share's place

    def fill(stretch: _Stretch) -> int:
        transfer, stop_row = stretch.transfer, min(stretch.first_row + rows, table.row_count)
        transfer.fields = fields
        transfer.reserve(records=(rows * table.width + SLACK) * _ENTRY_BYTES)
        count = _write_records(table, stretch.first_row, stop_row, transfer) // _ENTRY_BYTES
        old = _entries(since, stretch.first_row)
        new: Span[SlotEntry] = Span(SlotEntry, over=transfer.records.bytes)
        return _list_changes(old, new, count, float(share), stretch.room(len(old) + count))

    return _for_each(range(0, table.row_count, rows), fill)


def average(left: Sparse, right: Sparse) -> Sparse:
    """A slot that only one of them has keeps its value."""
    return _united(left, right, averages=True)


def overlay(under: Sparse, over: Sparse) -> Sparse:
    return _united(under, over, averages=False)


def _united(left: Sparse, right: Sparse, *, averages: bool) -> Sparse:
    def fill(stretch: _Stretch) -> int:
        one, other = _entries(left, stretch.first_row), _entries(right, stretch.first_row)
        return _unite(one, other, averages, stretch.room(len(one) + len(other)))

    return left | right | _for_each(left.keys() & right.keys(), fill)


def dilute(sparse: Sparse, total_share: float) -> None:
    for first_row in sparse:
        _dilute(_entries(sparse, first_row), total_share)


def put(sparse: Sparse, model: Model) -> bool:
    """Set these slots of the model. Returns False if a weight is not finite."""
    model.optimizer.expect_any_state()
    model.weights.expect_rows(size(sparse) // _ENTRY_BYTES // model.table.width)
    transfer = Transfer(index_size=4, fields=Span.of(U32, [WEIGHT, GRADIENTS, SCALE, _NO_FIELD]))
    for _, entries in sorted(sparse.items()):
        transfer.records, count = Span(U8, over=entries), len(entries) // _ENTRY_BYTES
        if _read_records(model.table, transfer, count) < count:
            return False
    return True


def size(sparse: Sparse) -> int:
    """In bytes."""
    return sum(map(len, sparse.values()))
