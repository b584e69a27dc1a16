"""Keeps one request from ruining a model: an update that overflows is undone."""

import math

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_kernels.memory import F32, I64, Span
from pyvw_kernels.records.batch import FOLLOWING, LABELLED, UNLABELLED, Batch
from pyvw_kernels.records.progress import LabelValidation, LossStatistics
from pyvw_kernels.records.serving import Undo
from pyvw_kernels.records.stack import SharedData
from pyvw_kernels.records.table import Block

# The chain's unit imports them, so it has them too.
_remember, _restore, _count_overflows = (
    Kernel(f"serving.chain.{name}") for name in ("remember", "restore", "count_overflows")
)

_MAX_WINDOW = 256  # examples between two checks


def make_undo(model: Model) -> Undo:
    size, normalizers = model.table.slot_size, model.optimizer.normalizers
    cells = (cell for layer in model.stack.layers for cell in layer.own_cells())
    undo = Undo(table=model.table, shared=Span(SharedData, over=model.shared))
    undo.own_floats = Span.of(I64, (cell * size + field for cell in cells for field in range(size)))
    spare_slots = max(layer.spare_slots for layer in model.stack.layers)
    undo.normalizers, undo.lane_size = normalizers, max(model.table.row_size, spare_slots * size)
    undo.reserve(old_floats=len(undo.own_floats), old_normalizers=len(normalizers))
    return undo


class OverflowGuard:
    """Its `run` stands in for `Model.run`."""

    def __init__(self, model: Model, validation: LabelValidation, stats: LossStatistics) -> None:
        self._model, self._validation, self._stats = model, validation, stats
        self._undo, self._window = make_undo(model), _MAX_WINDOW

    def run(self, batch: Batch, block: Block, first: int, stop: int, learns: bool) -> int:
        undo, stop = self._undo, _event_start(batch, block, min(stop, first + self._window), stop)
        size = (block.starts[stop] - block.starts[first]) * undo.lane_size
        if len(undo.old_rows) < size:
            undo.old_rows = Span(F32, 2 * size)
        _remember(undo, block, first, stop)
        try:
            reached = self._model.run(batch, block, first, stop, learns)
            if not _count_overflows(undo, block, first, reached):
                self._window = min(2 * self._window, _MAX_WINDOW)
                return reached
        except DataError:  # an example has too many features for --lrq
            reached = stop

        _restore(undo, block, first, stop)
        clear_overflows(block, first, reached)
        if reached > _event_start(batch, block, first + 1, reached):
            self._window = (reached - first) // 2  # until the one to blame is alone
            return first
        example = batch.examples[block.first + first]
        self._validation.labelled -= example.role == LABELLED
        example.role, block.scores[first * block.score_stride] = UNLABELLED, math.nan
        self._stats.not_a_number += 1
        return reached


def clear_overflows(block: Block, first: int, stop: int) -> bool:
    """Returns whether any score in this range was NaN."""
    places = range(first * block.score_stride, stop * block.score_stride)
    overflows = [at for at in places if math.isnan(block.scores[at])]
    for at in overflows:
        block.scores[at] = 0
    return bool(overflows)


def _event_start(batch: Batch, block: Block, at: int, stop: int) -> int:
    """The first from this index of the block on."""
    while at < stop and batch.examples[block.first + at].role == FOLLOWING:
        at += 1
    return at
