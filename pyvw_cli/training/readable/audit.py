"""--audit: each example's score, and its features with the weights that gave it."""

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.lists import listed_slots
from pyvw_cli.model.detail import DetailedExpander
from pyvw_cli.model.model import GRADIENTS, Model
from pyvw_cli.training.readable.buffers import written
from pyvw_cli.training.readable.names import TRACED_ROOM
from pyvw_cli.training.trainer import tag_of
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import SKIPPED, SLACK, Batch
from pyvw_kernels.records.detail import SORTING_KEYS
from pyvw_kernels.records.readable import Audit, Text
from pyvw_kernels.records.table import Block

_write_features = Kernel("readable.auditing.write_features")
_write_score = Kernel("readable.auditing.write_score")
UNIT = _write_features.unit


class Auditor:
    """An example's weights are noted before it is learned from, and printed once it has scores."""

    def __init__(self, model: Model, output: Output) -> None:
        if model.table.width != model.task.classes:
            raise UsageError("--audit needs a linear model; read this one with --invert_hash")
        self._model, self._output = model, output
        self._expander = DetailedExpander(model.options, TRACED_ROOM, True)
        is_adaptive = model.is_training and not model.rule.fields and model.learner.is_adaptive
        self._audit, self._text = Audit(gradients_field=GRADIENTS * is_adaptive), Text()
        self._score: Span[int] = Span(U8, SLACK)
        self._lines: dict[int, bytes] = {}  # by slot

    def note(self, batch: Batch, index: int) -> None:
        self._lines = {}
        if batch.examples[index].role == SKIPPED:
            return
        model, audit, expander = self._model, self._audit, self._expander
        features = expander.expand(batch, index, index + 1)
        if model.statistics:
            model.statistics.weigh(features, features, expander.detail.origin_of)
        audit.reserve(entries=2 * features.room, keys=SORTING_KEYS)
        audit.gravity, audit.contraction = model.learner.gravity, model.learner.contraction
        traced = expander.recipe, batch, features, expander.detail
        for slot in listed_slots(model.task, batch, index) or range(model.table.width):
            line = written(_write_features, self._text, audit, model.table, slot, *traced)
            self._lines[slot] = bytes(line)

    def print(self, batch: Batch, block: Block, index: int, _stop: int) -> None:
        tag, parts = tag_of(batch, block.first + index), []
        for slot, line in self._lines.items():
            size = _write_score(self._score, block, index, self._model.table.width, slot)
            parts += [bytes(self._score.first(size)), b" " + tag if tag else b"", b"\n", line]
        self._output.write(b"".join(parts))
