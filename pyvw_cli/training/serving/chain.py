"""Sets up the kernel that answers a request in one call.

Python's own steps take ten times as long as the work for one line. So each part of a run prepares
its calls once, over buffers that are large enough for any usual request.
"""

import ctypes
import functools

from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.labels.formatting import Formatter
from pyvw_cli.labels.label_type import LabelType
from pyvw_cli.model.model import Model
from pyvw_cli.readers.features import making
from pyvw_cli.readers.parser import ChunkParser
from pyvw_cli.readers.text import Chunk
from pyvw_cli.reductions.runner import Runner
from pyvw_cli.training.labels import Labels
from pyvw_cli.training.progress import Progress
from pyvw_cli.training.serving.undo import make_undo
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import NAMESPACE_SEEN, Batch
from pyvw_kernels.records.calls import Call
from pyvw_kernels.records.serving import Chain
from pyvw_kernels.records.table import Block

_answer = Kernel("serving.chain.answer")
UNIT = _answer.unit

_MAX_BYTES, _MAX_LINES = (1 << 16) - 1, (1 << 10) - 1
_MAX_FEATURES, _MAX_LANES = (1 << 16) - 1, (1 << 14) - 1  # of a request, and of one of its lines
_MAX_UNDONE = 1 << 22  # floats

# It keeps the GIL: handing that over would take longer than the call.
_Signature = ctypes.PYFUNCTYPE(
    ctypes.c_int32, *[ctypes.c_void_p] * 3, ctypes.c_char_p, ctypes.c_int64
)


def can_chain(model: Model) -> bool:
    """Not if a step looks at the request in Python."""
    options = model.options
    has_fixed_stride = type(model.label_type).score_stride is LabelType.score_stride
    is_traced = options.audit or options.invert_hash
    is_resized = model.stack.has("needs_namespaces") or model.stack.has("grows")
    return has_fixed_stride and not (is_traced or is_resized or options.reads_json)


class CallChain:
    """`answer(request, len(request))` leaves its status in `record`."""

    def __init__(self, labels: Labels, progress: Progress, met: set[int], formats: bool) -> None:
        """`met` has the first bytes of the namespaces that wildcards must stand for."""
        model, self._calls = labels.model, list[PreparedCall]()
        lines = _MAX_LINES if model.label_type.is_multiline else 1
        self.block = block = Block(count=lines, max_lines=lines, longest=_MAX_LANES)
        self.record = chain = Chain(max_bytes=_MAX_BYTES, max_lines=lines, max_lanes=_MAX_LANES)
        chain.block, chain.shared, chain.stats = block, model.shared, progress.stats
        self.batch = batch = self._add_parsing(model)
        for letter in met:
            batch.namespaces[letter] = NAMESPACE_SEEN
        self._add_features(model)
        self._add_labels(labels)
        runner = Runner(model.stack, model.parameters)
        chain.run = self._keep(runner.prepare_call(batch, block, labels.learns))
        chain.learns, chain.undo = labels.learns, make_undo(model)
        chain.undo.reserve(old_rows=_MAX_UNDONE * labels.learns)
        chain.evaluate = self._keep(progress.prepare_call(batch, block))
        if formats:
            call, self.reply = Formatter(model.label_type, is_raw=False).prepare_call(batch, block)
            chain.format = self._keep(call)
        function = _Signature(_answer.prepare(chain, chain.text).record.code)
        unread = ctypes.byref(ctypes.c_int64())  # Numba's result and exception
        self.answer = functools.partial(function, unread, unread, ctypes.byref(chain))

    def _add_parsing(self, model: Model) -> Batch:
        chain, parser, chunk = self.record, ChunkParser(model.options), Chunk()
        chunk.reserve(_MAX_BYTES)
        chunk.size = _MAX_BYTES
        calls, chain.batch = parser.prepare_calls(chunk, chain.parsed)
        chain.parse, chain.text, chain.parser = self._keep(*calls), chunk.text, parser.state
        return chain.batch

    def _add_features(self, model: Model) -> None:
        chain, expander = (
            self.record,
            making.make_expander(model.optimizer.feature_options(), _MAX_FEATURES),
        )
        call, chain.features = expander.prepare_call(self.batch, chain.max_lines)
        chain.expand, self.unmet = self._keep(call), expander.unmet_namespaces()
        chain.unmet_namespaces = Span.of(U8, self.unmet)
        calls = model.statistics.prepare_calls(chain.features) if model.statistics else []
        events = self.batch if model.label_type.is_multiline else None
        calls += model.weights.prepare_calls(chain.features, self.block, events)
        chain.place = self._keep(*calls)
        model.reserve_scores(self.block)

    def _add_labels(self, labels: Labels) -> None:
        chain, model = self.record, labels.model
        chain.validation, chain.seen = labels.validation, labels.seen
        chain.validate = self._keep(*labels.prepare_calls(self.batch))
        chain.is_unsettled = labels.is_unsettled
        if chain.is_unsettled:
            scan = model.label_type.kernel("scan_labels")
            chain.scan_labels = self._keep(scan.prepare(model.task, self.batch, chain.scanned))

    def _keep(self, *calls: PreparedCall) -> Span[Call]:
        self._calls += calls
        return Span.of(Call, (call.record for call in calls))
