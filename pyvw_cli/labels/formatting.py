"""The text of -p and -r."""

from pyvw_cli.core.native.loader import PreparedCall
from pyvw_cli.labels.label_type import LabelType
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.calls import VARYING
from pyvw_kernels.records.table import Block


class Formatter:
    def __init__(self, label_type: LabelType, *, is_raw: bool) -> None:
        self._label_type, self._task, self._is_raw = label_type, label_type.task, is_raw
        self._format = label_type.kernel("format_lines")
        self._text: Span[int] = Span(U8)
        self.longest_line = label_type.max_line_bytes(is_raw=is_raw)

    def lines(self, batch: Batch, block: Block, first: int, stop: int) -> memoryview:
        """The lines for this evaluated range of the block. They last until the next call."""
        self._reserve(block, stop - first, batch.examples[batch.count].first_tag_byte)
        size = self._format(self._task, batch, block, first, stop, self._is_raw, self._text)
        return self._text.first(size)

    def prepare_call(self, batch: Batch, block: Block) -> tuple[PreparedCall, memoryview]:
        """For whole blocks no larger than this one says it is. Also returns where the text goes."""
        self._reserve(block, block.count, len(batch.tags))
        call = self._format.prepare(self._task, batch, block, 0, VARYING, self._is_raw, self._text)
        return call, self._text.bytes

    def _reserve(self, block: Block, lines: int, tag_bytes: int) -> None:
        size = self._label_type.max_block_bytes(block, lines, is_raw=self._is_raw)
        # An event may repeat its first tag on each of its lines.
        size += tag_bytes * max(block.max_lines, 1) + SLACK
        if len(self._text) < size:
            self._text = Span(U8, 2 * size)
