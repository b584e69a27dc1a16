"""The text of -p and -r."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from pyvw_cli.core.files import Output
from pyvw_cli.core.native.loader import Kernel
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.learning import BEST_CLASS, MULTILABEL, ONE_AGAINST_ALL, Task
from pyvw_kernels.records.table import Block

if TYPE_CHECKING:
    from pyvw_cli.training.trainer import Trainer

_format = Kernel("formatting.format_lines")
_format_lists = Kernel("classes.lists.format_lines")
UNIT = _format.unit

_LONGEST_NUMBER = 48
Writer = Callable[[memoryview], None]


def longest_item(task: Task) -> int:
    """The most bytes that one class takes, with its score."""
    starts = task.name_starts
    lengths = (starts[slot + 1] - starts[slot] for slot in range(len(starts) - 1))
    return _LONGEST_NUMBER + max(lengths, default=0)


class Formatter:
    def __init__(self, task: Task, *, is_raw: bool) -> None:
        self._task, self._is_raw = task, is_raw
        self._text: Span[int] = Span(U8)
        has_many = is_raw or task.class_output != BEST_CLASS or task.kind == MULTILABEL
        self.longest_line = longest_item(task) * (task.classes if has_many else 1)  # but its tag
        self._format = _format if task.kind <= ONE_AGAINST_ALL else _format_lists

    def lines(self, batch: Batch, block: Block, first: int, stop: int) -> memoryview:
        """The lines for this judged range of the block. They last until the next call."""
        task = self._task
        tag_bytes = batch.examples[batch.count].first_tag_byte
        size = (stop - first) * self.longest_line + tag_bytes + SLACK
        if len(self._text) < size:
            self._text = Span(U8, 2 * size)
        size = self._format(task, batch, block, first, stop, self._is_raw, self._text)
        return self._text.first(size)


def write_files(trainer: "Trainer", outputs: ExitStack) -> list[Output]:
    """Write -p and -r as the trainer goes, until `outputs` closes."""
    files = []

    def open_file(path: str) -> Writer:
        files.append(outputs.enter_context(Output(path, durable=False)))
        return files[-1].write

    send_lines(trainer, open_file)
    return files


def send_lines(trainer: "Trainer", writer_for: Callable[[str], Writer]) -> None:
    """Hand the text of -r and of -p to a writer each, which is asked for by the path."""

    def send(write: Writer, is_raw: bool) -> None:
        formatter = Formatter(trainer.model.task, is_raw=is_raw)
        trainer.listeners.append(lambda *judged: write(formatter.lines(*judged)))

    options = trainer.model.options
    for path, is_raw in ((options.raw_predictions, True), (options.predictions, False)):
        if path:
            send(writer_for(path), is_raw)
