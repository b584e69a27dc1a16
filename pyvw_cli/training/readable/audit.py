"""--audit: each example's score, and its features with the weights that gave it."""

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.classes import CostSensitiveLabel, listed
from pyvw_cli.model.model import Model
from pyvw_cli.readers.features.detail import DetailedExpander
from pyvw_cli.reductions.optimizers.gd import GRADIENTS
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
        if model.table.width != model.task.classes or model.label_type.is_multiline:
            raise UsageError("--audit needs a linear model; read this one with --invert_hash")
        self._model, self._output = model, output
        self._expander = DetailedExpander(model.options, TRACED_ROOM, True)
        is_adaptive = model.is_training and model.optimizer.is_adaptive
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
        audit.gravity, audit.contraction = model.shared.gravity, model.shared.contraction
        traced = expander.config, batch, features, expander.detail
        for slot in self._listed_slots(batch, index) or range(model.table.width):
            line = written(_write_features, self._text, audit, model.table, slot, *traced)
            self._lines[slot] = bytes(line)

    def _listed_slots(self, batch: Batch, position: int) -> list[int]:
        """The classes that --csoaa chooses among, if the example lists any."""
        task, has_costs = self._model.task, isinstance(self._model.label_type, CostSensitiveLabel)
        slots = (int(label) - task.first_class for label in listed(batch, position))
        return [slot for slot in slots if has_costs and 0 <= slot < task.classes]

    def print(self, batch: Batch, block: Block, index: int, _stop: int) -> None:
        tag, parts = tag_of(batch, block.first + index), []
        for slot, line in self._lines.items():
            size = _write_score(self._score, block, index, slot)
            parts += [bytes(self._score.first(size)), b" " + tag if tag else b"", b"\n", line]
        self._output.write(b"".join(parts))
