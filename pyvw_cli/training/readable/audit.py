"""--audit: each score that the optimizer makes, and the features and weights that gave it."""

import contextlib
import ctypes
import sys
from collections.abc import Iterator
from typing import Any

from pyvw_cli.core.files import Output
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_cli.readers.features.detail import DetailedExpander
from pyvw_cli.readers.sources import Job
from pyvw_cli.reductions.audit import AuditLayer
from pyvw_cli.reductions.optimizers.gd import GRADIENTS
from pyvw_cli.training.readable.buffers import written
from pyvw_cli.training.readable.names import TRACED_ROOM
from pyvw_cli.training.trainer import tag_of
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.audit import Audit
from pyvw_kernels.records.batch import FOLLOWING, SHARED, SLACK, Batch
from pyvw_kernels.records.detail import SORTING_KEYS
from pyvw_kernels.records.readable import Text
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.table import Block

_spell_all, _write_terms, _count_lanes, _list_cells = (
    Kernel(f"readable.auditing.{name}")
    for name in ("spell_all", "write_terms", "count_lanes", "list_cells")
)
UNIT = _write_terms.unit

_MAX_TRACED_LINES, _MAX_WAITING_BYTES = 1024, 1 << 16


class Auditor:
    """The audit layer calls it from inside a kernel, where no exception can pass."""

    def __init__(self, model: Model, output: Output) -> None:
        self._model, self._output = model, output
        layer = next(layer for layer in model.stack.layers if isinstance(layer, AuditLayer))
        layer.note, layer.show = self._note, self._show
        self._expander = DetailedExpander(model.options, TRACED_ROOM, True)
        field = GRADIENTS * (model.is_training and model.optimizer.is_adaptive)
        self._traced, self._made = (
            Audit(shared=model.shared, gradients_field=field) for _ in range(2)
        )
        self._traced_names, self._made_names, self._text = Text(), Text(), Text()
        # A linear model's example is shown once for each class, however often it is scored.
        self._is_linear = not (model.label_type.is_multiline or model.stack.has("makes_features"))
        self._pending: dict[int, list[bytes]] = {}  # by copy: the score, the tag and the terms
        self._head = -1  # of the event at hand, in the block
        self._waiting = bytearray()
        self._error: BaseException | None = None

    @contextlib.contextmanager
    def catching(self) -> Iterator[None]:
        """Keep what a callback raises, such as Ctrl-C or a closed pipe, for `end_range`."""

        def keep(caught: Any) -> None:
            self._error = self._error or caught.exc_value

        usual, sys.unraisablehook = sys.unraisablehook, keep
        try:
            yield
        finally:
            sys.unraisablehook = usual

    def watch(self, job: Job) -> None:
        self._batch, self._block = job.batch, job.block
        self._lines = range(0)  # those of the batch that are traced
        self._traced.table = self._made.table = self._model.table

    def end_range(self, _batch: Batch, _block: Block, _first: int, _stop: int) -> None:
        if self._error:
            raise self._error
        self._end_scores(0)
        self._head = -1

    def _note(self, ec: Instance) -> None:
        if self._error:
            return
        if ec.head != self._head:
            self._end_scores(_MAX_WAITING_BYTES)
            self._enter(ec.head)
        if ec.offset in self._pending:
            return
        tag, offset = self._tag(ec), ec.offset
        if ec._block == ctypes.addressof(self._block):
            starts, line = self._features.starts, self._block.first + ec.line - self._lines.start
            terms = self._traced, self._traced_names, starts[line], starts[line + 1]
            offset -= ec.origin
        else:
            count, has_words = self._name_cells(ec)
            terms, tag = (self._made, self._made_names, 0, count), tag * has_words
        line_text = bytes(written(_write_terms, self._text, *terms, offset))
        self._pending[ec.offset] = [b"", b" " + tag + b"\n" if tag else b"\n", line_text]

    def _tag(self, ec: Instance) -> bytes:
        """As in vw, a shared line's tag goes to the line after it."""
        batch, head = self._batch, self._block.first + ec.head
        if ec.source == ec.head or not self._model.label_type.is_multiline:
            return self._head_tag
        takes_shared = ec.source == ec.head + 1 and batch.examples[head].kind == SHARED
        return self._head_tag * takes_shared or tag_of(batch, self._block.first + ec.source)

    def _show(self, ec: Instance, score: bytes) -> None:
        self._note(ec)
        if not self._error:
            self._pending[ec.offset][0] = score
            if not self._is_linear:
                self._end_scores(_MAX_WAITING_BYTES)

    def _end_scores(self, max_waiting: int) -> None:
        for parts in self._pending.values():
            self._waiting += b"".join(parts)
        self._pending.clear()
        if len(self._waiting) > max_waiting:
            self._output.write(bytes(self._waiting))
            self._waiting.clear()

    def _enter(self, head: int) -> None:
        first = self._block.first + head
        self._head, self._head_tag = head, tag_of(self._batch, first)
        self._words: dict[int, bytes] | None = None
        if first not in self._lines:
            self._trace(first)

    def _event_end(self, line: int) -> int:
        line += 1
        while line < self._batch.count and self._batch.examples[line].role == FOLLOWING:
            line += 1
        return line

    def _trace(self, first: int) -> None:
        """Expand some events again, this time with names."""
        batch, expander = self._batch, self._expander
        stop = self._event_end(min(first + _MAX_TRACED_LINES, batch.count) - 1)
        self._features = features = expander.expand(batch, first, stop)
        if self._model.statistics:
            self._model.statistics.weigh(features, features, expander.detail.origin_of)
        self._model.weights.fold(features)
        _reserve(self._traced, features.room)
        traced = expander.config, batch, features, expander.detail
        written(_spell_all, self._traced_names, self._traced, *traced)
        self._lines = range(first, first + features.count)

    def _event_words(self) -> dict[int, bytes]:
        """The names of the event's own features, by their index."""
        if self._words is None:
            mask, text = (1 << self._model.options.bit_precision) - 1, self._traced_names.bytes
            head, starts = self._block.first + self._head, self._features.starts
            bounds = (starts[line - self._lines.start] for line in (head, self._event_end(head)))
            terms = (self._traced.terms[at] for at in reversed(range(*bounds)))
            self._words = {
                term.index & mask: bytes(text.bytes[term.name_start : term.name_end])
                for term in terms
            }
        return self._words

    def _own_names(self) -> Iterator[bytes]:
        """Those of the example at hand, in its features' order."""
        line, text = self._block.first + self._head - self._lines.start, self._traced_names.bytes
        for at in range(self._features.starts[line], self._features.starts[line + 1]):
            yield bytes(
                text.bytes[self._traced.terms[at].name_start : self._traced.terms[at].name_end]
            )

    def _name_cells(self, ec: Instance) -> tuple[int, bool]:
        """List a made-up example. Returns its size, and whether it has features of the event."""
        _reserve(self._made, 1 << _count_lanes(ec).bit_length())
        terms = [self._made.terms[at] for at in range(_list_cells(self._made, ec))]
        indices, words = [term.index for term in terms], self._event_words()
        if self._model.stack.has("copies_features"):
            words = dict(zip(indices, self._own_names(), strict=False))
        names: dict[int, bytes] = {}
        for layer in reversed(self._model.stack.layers):
            names |= layer.name_features(indices, words)
        text = bytearray()
        for term in terms:
            term.name_start = len(text)
            text += names.get(term.index) or words.get(term.index, b"")
            term.name_end = len(text)
        self._made_names.bytes = Span(U8, over=text + bytes(SLACK))
        return len(terms), any(index in words and index not in names for index in indices)


def _reserve(audit: Audit, count: int) -> None:
    audit.reserve(terms=count + SLACK, entries=2 * count + SLACK, keys=SORTING_KEYS)
