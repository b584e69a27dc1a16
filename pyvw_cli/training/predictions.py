"""The text of -p and -r."""

from pyvw_cli.native.loader import Kernel
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.learning import BEST_CLASS, Task
from pyvw_kernels.records.table import Block

_format = Kernel("formatting.format_lines")
UNIT = _format.unit

_LONGEST_NUMBER = 48


class Formatter:
    def __init__(self, task: Task, *, is_raw: bool) -> None:
        self._task, self._is_raw = task, is_raw
        self._text: Span[int] = Span(U8)
        starts = task.name_starts
        lengths = (starts[slot + 1] - starts[slot] for slot in range(len(starts) - 1))
        self._longest_item = _LONGEST_NUMBER + max(lengths, default=0)

    def lines(self, batch: Batch, block: Block, first: int, stop: int) -> memoryview:
        """The lines for this judged range of the block. They last until the next call."""
        task = self._task
        numbers = task.classes if self._is_raw or task.class_output != BEST_CLASS else 1
        tag_bytes = batch.examples[batch.count].first_tag_byte
        size = (stop - first) * numbers * self._longest_item + tag_bytes + SLACK
        if len(self._text) < size:
            self._text = Span(U8, 2 * size)
        size = _format(task, batch, block, first, stop, self._is_raw, self._text)
        return self._text.first(size)
