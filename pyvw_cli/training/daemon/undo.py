"""Keeps one line from ruining a daemon's model: an update that overflows is undone."""

import math

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_cli.reductions.inner import Layered
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.batch import LABELLED, UNLABELLED, Batch
from pyvw_kernels.records.progress import Gate
from pyvw_kernels.records.table import Block

_copy_rows, _restore_rows = Kernel("undo.copy_rows"), Kernel("undo.restore_rows")
_count_overflows = Kernel("undo.count_overflows")
UNIT = _copy_rows.unit

_LEARNER_FIELDS = ("time", "lowest", "highest", "gravity", "contraction")
_MAX_WINDOW = 256  # examples between two checks


class OverflowGuard:
    """Stands in for `Rule.learn`."""

    def __init__(self, model: Model, gate: Gate) -> None:
        self._gate, self._window = gate, _MAX_WINDOW
        self._rows: Span[float] = Span(F32)
        self._outputs: list[int] = []  # the floats of --nn's last layer, in no example's rows
        if isinstance(model.rule, Layered):
            inner, size = model.rule.inner, model.table.slot_size
            cells = (*inner.outputs.bytes.cast("I"), *inner.spares.bytes.cast("I"))
            self._outputs = [cell * size + field for cell in cells for field in range(size)]

    def learn(self, model: Model, batch: Batch, block: Block, first: int, stop: int) -> int:
        table, learner, classes = model.table, model.learner, model.task.classes
        stop = min(stop, first + self._window)
        size = (block.starts[stop] - block.starts[first]) * table.row_size
        if len(self._rows) < size:
            self._rows = Span(F32, 2 * size)
        _copy_rows(table, block, first, stop, self._rows)
        state = [getattr(learner, name) for name in _LEARNER_FIELDS]
        normalisers = bytes(learner.normalisers.bytes)
        outputs, notes = [table.weights[at] for at in self._outputs], model.rule.notes()

        try:
            reached = model.rule.learn(model, batch, block, first, stop)
            sums = learner.time + learner.gravity + sum(learner.normalisers.bytes.cast("d"))
            sums += sum(table.weights[at] for at in self._outputs)
        except DataError:  # an example has too many features for --lrq
            reached, sums = stop, math.nan
        if math.isfinite(sums) and not _count_overflows(table, block, first, reached, classes):
            self._window = min(2 * self._window, _MAX_WINDOW)
            return reached

        _restore_rows(table, block, first, stop, self._rows)
        for name, value in zip(_LEARNER_FIELDS, state, strict=True):
            setattr(learner, name, value)
        learner.normalisers.bytes[:] = normalisers
        for at, value in zip(self._outputs, outputs, strict=True):
            table.weights[at] = value
        if notes:
            model.rule.restore({name: str(note) for name, note in notes.items()}, model.options)
        if reached - first > 1:  # try again with fewer, until the example to blame is alone
            self._window = (reached - first) // 2
            return first
        example = batch.examples[block.first + first]
        self._gate.labelled -= example.role == LABELLED
        example.role, block.scores[first * classes] = UNLABELLED, math.nan
        return reached
