"""The text of -p and -r."""

from pyvw_cli.labels.label_type import LabelType
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.table import Block


class Formatter:
    def __init__(self, label_type: LabelType, *, is_raw: bool) -> None:
        self._task, self._is_raw = label_type.task, is_raw
        self._format = label_type.kernel("format_lines")
        self._text: Span[int] = Span(U8)
        self.longest_line = label_type.max_line_bytes(is_raw=is_raw)

    def lines(self, batch: Batch, block: Block, first: int, stop: int) -> memoryview:
        """The lines for this evaluated range of the block. They last until the next call."""
        # An event may repeat its first tag on each of its lines.
        tag_bytes = batch.examples[batch.count].first_tag_byte * max(block.max_lines, 1)
        size = (stop - first) * self.longest_line + tag_bytes + SLACK
        if len(self._text) < size:
            self._text = Span(U8, 2 * size)
        size = self._format(self._task, batch, block, first, stop, self._is_raw, self._text)
        return self._text.first(size)
