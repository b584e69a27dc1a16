"""Answers each request, by the same steps as a run over a file."""

import bisect
import itertools
import os
from collections.abc import Sequence

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.labels.formatting import Formatter
from pyvw_cli.model.model import Model
from pyvw_cli.readers.parser import LineError
from pyvw_cli.training.daemon.logs import log_error
from pyvw_cli.training.serving.responder import OVERFLOW, Responder, explain
from pyvw_cli.training.serving.undo import clear_overflows
from pyvw_cli.training.trainer import tag_of
from pyvw_kernels.records.batch import FOLLOWING, Batch
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Block

_MAX_SINGLY = 64  # more requests are answered sooner as one batch


def error_reply(message: str) -> bytes:
    return f"error: {'; '.join(message.splitlines())}\n".encode(errors="replace")


class Answerer(Responder):
    def __init__(self, model: Model, stats: LossStatistics | None) -> None:
        super().__init__(model, stats, learns=True, formats=True)
        self.formatter = Formatter(model.label_type, is_raw=False)
        self._replies: list[bytes] = []
        self._first_lines: Sequence[int] = ()  # of the requests at hand

    def answer(self, requests: list[bytes]) -> list[bytes]:
        """One reply for each. It is empty for a blank line, a comment or a good `save`."""
        if len(requests) <= _MAX_SINGLY and self.chain:
            return [self._answer_one(request) for request in requests]
        replies: list[bytes] = []
        count = len(requests)
        while len(replies) < len(requests):
            answered = self._answer_to_first_error(requests[len(replies) : len(replies) + count])
            replies += answered
            count = 2 * len(answered)  # or many bad lines would each have the rest parsed again
        return replies

    def _answer_one(self, request: bytes) -> bytes:
        if not (chain := self.run_chain(request)):
            return self._answer_to_first_error([request])[0]
        if self.progress.stats.not_a_number:
            self.progress.stats.not_a_number = 0
            clear_overflows(chain.block, 0, chain.block.count)
            return self._error_reply(OVERFLOW)
        return chain.reply[: chain.record.reply_size].tobytes()

    def _answer_to_first_error(self, requests: list[bytes]) -> list[bytes]:
        self._replies = [b""] * len(requests)
        self._first_lines = range(len(requests))
        if self.model.label_type.spans_lines:
            sizes = (event.count(b"\n") + 1 for event in requests)
            self._first_lines = list(itertools.accumulate(sizes, initial=0))
        self.parse(b"\n".join(requests))
        try:
            self.consume_parsed()
        except LineError as error:
            request, first_line = self._request_at(error.fault.line), None
            if self.model.label_type.spans_lines:
                first_line = self._first_lines[request]
            self._replies[request:] = [self._error_reply(explain(error.fault, first_line))]
        return self._replies

    def _request_at(self, line: int) -> int:
        return bisect.bisect_right(self._first_lines, line) - 1

    def _error_reply(self, message: str) -> bytes:
        """An event's reply ends with a blank line, which its client waits for."""
        return error_reply(message) + b"\n" * self.model.label_type.ends_with_blank

    def report(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        super().report(batch, block, first, stop)
        stats, start = self.progress.stats, block.first + first
        is_plain = batch.count == batch.line_count and not self.job.fault
        if is_plain and not stats.not_a_number and not self.model.label_type.ends_with_blank:
            text = bytes(self.formatter.lines(batch, block, first, stop))
            self._replies[start : block.first + stop] = text.splitlines(keepends=True)
            return
        heads = [
            at for at in range(first, stop) if batch.examples[block.first + at].role != FOLLOWING
        ]
        for head, following in itertools.pairwise([*heads, stop]):
            text = bytes(self.formatter.lines(batch, block, head, following))
            if stats.not_a_number and clear_overflows(block, head, following):
                text = self._error_reply(OVERFLOW)
            self._replies[self._request_at(batch.examples[block.first + head].line)] += text
        stats.not_a_number = 0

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
                request = self._request_at(batch.examples[position].line)
                self._replies[request] = self._error_reply(str(error))

    def save(self) -> None:
        path = self.model.options.final_regressor
        if not path:
            raise DataError("not saved: the daemon was started without -f")
        if not self.has_model:
            raise DataError("not saved: nothing has been learned yet")
        messages.report(f"saving regressor to {path}")
        self.model.save(path, self.progress.stats)
