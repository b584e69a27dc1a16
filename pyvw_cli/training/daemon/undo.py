"""Keeps one line from ruining a daemon's model: an update that overflows is undone."""

import ctypes
import math

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.batch import FOLLOWING, LABELLED, UNLABELLED, Batch
from pyvw_kernels.records.progress import LabelValidation, LossStatistics
from pyvw_kernels.records.table import Block

_copy_rows, _restore_rows = Kernel("weights.undo.copy_rows"), Kernel("weights.undo.restore_rows")
_count_overflows = Kernel("weights.undo.count_overflows")
UNIT = _copy_rows.unit

_MAX_WINDOW = 256  # examples between two checks


class OverflowGuard:
    """Stands in for `Model.run`."""

    def __init__(self, model: Model, validation: LabelValidation, stats: LossStatistics) -> None:
        self._stats = stats
        self._model, self._run = model, model.run
        self._validation, self._window = validation, _MAX_WINDOW
        self._rows: Span[float] = Span(F32)
        size = model.table.slot_size
        cells = (cell for layer in model.stack.layers for cell in layer.own_cells())
        self._outputs = [cell * size + field for cell in cells for field in range(size)]

    def run(self, batch: Batch, block: Block, first: int, stop: int, learns: bool) -> int:
        table, shared, classes = self._model.table, self._model.shared, block.score_stride
        normalizers = self._model.optimizer.normalizers.bytes
        stop = _event_start(batch, block, min(stop, first + self._window), stop)
        size = (block.starts[stop] - block.starts[first]) * table.row_size
        if len(self._rows) < size:
            self._rows = Span(F32, 2 * size)
        _copy_rows(table, block, first, stop, self._rows)
        old_shared, old_normalizers = bytes(shared), bytes(normalizers)
        outputs = [table.weights[at] for at in self._outputs]

        try:
            reached = self._run(batch, block, first, stop, learns)
            sums = shared.time + shared.gravity + sum(normalizers.cast("d"))
            sums += sum(table.weights[at] for at in self._outputs)
        except DataError:  # an example has too many features for --lrq
            reached, sums = stop, math.nan
        if math.isfinite(sums) and not _count_overflows(table, block, first, reached, classes):
            self._window = min(2 * self._window, _MAX_WINDOW)
            return reached

        _restore_rows(table, block, first, stop, self._rows)
        ctypes.memmove(ctypes.byref(shared), old_shared, len(old_shared))
        normalizers[:] = old_normalizers
        for at, value in zip(self._outputs, outputs, strict=True):
            table.weights[at] = value
        if reached > _event_start(
            batch, block, first + 1, reached
        ):  # try again with fewer, until the example to blame is alone
            self._window = (reached - first) // 2
            return first
        example = batch.examples[block.first + first]
        self._validation.labelled -= example.role == LABELLED
        example.role, block.scores[first * classes] = UNLABELLED, math.nan
        self._stats.not_a_number += 1
        return reached


def _event_start(batch: Batch, block: Block, at: int, stop: int) -> int:
    """The first from this index of the block on."""
    while at < stop and batch.examples[block.first + at].role == FOLLOWING:
        at += 1
    return at
