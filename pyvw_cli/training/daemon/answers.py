"""Returns each line its reply, by the same steps as a run over a file."""

import math
import os

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native import loader
from pyvw_cli.labels.formatting import Formatter
from pyvw_cli.model.model import Model
from pyvw_cli.readers.parser import ChunkParser, LineError
from pyvw_cli.readers.sources import Job
from pyvw_cli.training.daemon import undo
from pyvw_cli.training.daemon.logs import log_error
from pyvw_cli.training.trainer import Trainer, tag_of
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Block


def error_reply(message: str) -> bytes:
    return f"error: {'; '.join(message.splitlines())}\n".encode(errors="replace")


class Answerer(Trainer):
    """A trainer that goes on after a bad line."""

    def __init__(self, model: Model, stats: LossStatistics | None) -> None:
        super().__init__(model, stats)
        self._parser, self._job = ChunkParser(model.options), Job()
        self.formatter = Formatter(model.label_type, is_raw=False)
        self._replies: list[bytes] = []
        self.listeners.append(self._collect)
        if model.is_training:
            loader.load(undo.UNIT)
            model.run = undo.OverflowGuard(model, self.labels.validation).run

    def answer(self, lines: list[bytes]) -> list[bytes]:
        """One reply for each line. It is empty for a blank line, a comment or a good `save`."""
        replies: list[bytes] = []
        count = len(lines)
        while len(replies) < len(lines):
            answered = self._answer_to_first_error(lines[len(replies) : len(replies) + count])
            replies += answered
            count = 2 * len(answered)  # or many bad lines would each have the rest parsed again
        return replies

    def _answer_to_first_error(self, lines: list[bytes]) -> list[bytes]:
        job, self._replies = self._job, [b""] * len(lines)
        job.chunk.fill(b"\n".join(lines) + b"\n")
        job.fault = self._parser.parse(job.chunk, job.batch)
        self.prepare(job)
        try:
            self.consume(job)
        except LineError as error:
            # Replies are in order, so they need no line numbers. Skipping is no choice here.
            message = error.fault.message.replace(", or pass --skip_bad_lines", "")
            reply = error_reply(f"column {error.fault.column}: {message}")
            self._replies[error.fault.line :] = [reply]
        return self._replies

    def _collect(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        texts = bytes(self.formatter.lines(batch, block, first, stop)).splitlines(keepends=True)
        if self.progress.stats.not_a_number:
            self._replace_overflows(texts, block, first)
        start = block.first + first
        if batch.count == batch.line_count and not self._job.fault:
            self._replies[start : start + len(texts)] = texts
        else:
            for position, text in enumerate(texts, start):
                self._replies[batch.examples[position].line] = text

    def check_scores(self, job: Job) -> None:
        """`_collect` blames single lines instead."""

    def _replace_overflows(self, texts: list[bytes], block: Block, first: int) -> None:
        self.progress.stats.not_a_number, classes = 0, self.model.task.classes
        for offset in range(len(texts)):
            for at in range((first + offset) * classes, (first + offset + 1) * classes):
                if math.isnan(block.scores[at]):
                    block.scores[at], texts[offset] = 0, error_reply("the score overflowed")

    def obey_save(self, batch: Batch, position: int) -> None:
        name = os.fsdecode(tag_of(batch, position)[len("save_") :])
        try:
            if name and not self.is_final_model(name):
                raise DataError(f"not saved: a client asked for {name!r}, and -f is not that file")
            self.save()
        except DataError as error:
            if name:  # vw's clients expect no reply, and would take it for the next line's
                log_error(str(error))
            else:
                self._replies[batch.examples[position].line] = error_reply(str(error))

    def save(self) -> None:
        path = self.model.options.final_regressor
        if not path:
            raise DataError("not saved: the daemon was started without -f")
        if not self.has_model:
            raise DataError("not saved: nothing has been learned yet")
        messages.report(f"saving regressor to {path}")
        self.model.save(path, self.progress.stats)
