"""The text of -p and -r."""

from pyvw_cli.native.loader import Kernel
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.learning import BEST_CLASS, MULTILABEL, ONE_AGAINST_ALL, Task
from pyvw_kernels.records.table import Block

_format = Kernel("formatting.format_lines")
_format_lists = Kernel("classes.lists.format_lines")
UNIT = _format.unit

_LONGEST_NUMBER = 48


def longest_item(task: Task) -> int:
    """The most bytes that one class takes, with its score."""
    starts = task.name_starts
    lengths = (starts[slot + 1] - starts[slot] for slot in range(len(starts) - 1))
    return _LONGEST_NUMBER + max(lengths, default=0)


class Formatter:
    def __init__(self, task: Task, *, is_raw: bool) -> None:
        self._task, self._is_raw = task, is_raw
        self._text: Span[int] = Span(U8)
        self._longest_item = longest_item(task)
        self._format = _format if task.kind <= ONE_AGAINST_ALL else _format_lists

    def lines(self, batch: Batch, block: Block, first: int, stop: int) -> memoryview:
        """The lines for this judged range of the block. They last until the next call."""
        task = self._task
        has_many = self._is_raw or task.class_output != BEST_CLASS or task.kind == MULTILABEL
        numbers = task.classes if has_many else 1
        tag_bytes = batch.examples[batch.count].first_tag_byte
        size = (stop - first) * numbers * self._longest_item + tag_bytes + SLACK
        if len(self._text) < size:
            self._text = Span(U8, 2 * size)
        size = self._format(task, batch, block, first, stop, self._is_raw, self._text)
        return self._text.first(size)
