"""A trainer that takes requests one by one, and goes on after a bad one."""

import functools
from collections.abc import Iterable

from pyvw_cli.core import messages
from pyvw_cli.core.native import loader
from pyvw_cli.model.model import Model
from pyvw_cli.readers.parser import ChunkParser, Fault
from pyvw_cli.readers.sources import Job, Source
from pyvw_cli.training.plausibility import PlausibilityChecks
from pyvw_cli.training.serving import chain as chains
from pyvw_cli.training.serving.chain import CallChain
from pyvw_cli.training.serving.undo import OverflowGuard
from pyvw_cli.training.trainer import Listener, Trainer
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.serving import DECLINED, NEEDS_FOLLOW_UP

OVERFLOW = "the score overflowed"


class Responder(Trainer):
    """Try `run_chain` first. If that declines, `parse` and `consume_parsed` do the same slowly."""

    def __init__(
        self, model: Model, stats: LossStatistics | None, *, learns: bool, formats: bool = False
    ) -> None:
        super().__init__(model, stats, learns=learns)
        loader.load(chains.UNIT)
        self.labels.checks = None  # they judge a whole input
        self._verbosity = messages.current()
        self.job, self._parser = Job(), ChunkParser(model.options)
        if self.labels.learns:
            self.guard = OverflowGuard(model, self.labels.validation, self.progress.stats).run
        self._met: set[int] = set()
        self._make_chain = functools.partial(
            CallChain, self.labels, self.progress, self._met, formats
        )
        self.chain = self._make_chain() if chains.can_chain(model) else None

    def run_chain(self, request: bytes) -> CallChain | None:
        """Returns the chain, unless it declined. The caller must check `stats.not_a_number`."""
        if not (chain := self.chain):
            return None
        if chain.answer(request, len(request)) > 0:
            raise IndexError(f"{chains.UNIT} reached outside a span")
        if (status := chain.record.status) == DECLINED:
            return None
        if status == NEEDS_FOLLOW_UP:
            self.model.settle_penalties()
            self.labels.settle_negative()
            with messages.using(self._verbosity):
                self.progress.print_due_row(chain.batch, chain.block, 0)
        for listener in self.listeners:
            listener(chain.batch, chain.block, 0, chain.block.count)
        return chain

    def parse(self, text: bytes) -> None:
        self.job.chunk.fill(text + b"\n")
        self.job.fault = self._parser.parse(self.job.chunk, self.job.batch)

    def consume_parsed(self) -> None:
        self.labels.has_predicted |= self.labels.validation.position > 0  # in the chain
        self.on_job(self.job)
        self.prepare(self.job)
        self.consume(self.job)
        if chain := self.chain:
            chain.record.is_unsettled = self.labels.is_unsettled
            if new := [own for own in chain.unmet if self.job.batch.namespaces[own]]:
                self._met.update(new)
                self.chain = self._make_chain()

    def run_unguarded(self, source: Source, listeners: Iterable[Listener]) -> None:
        """At a command line's speed, and with its checks: so an overflow is not undone."""
        usual = self.guard, self.listeners
        self.labels.has_predicted |= self.labels.validation.position > 0
        self.guard, self.listeners = None, [*self.listeners, *listeners]
        self.labels.checks = PlausibilityChecks(self.model)
        try:
            self.run_pass(source)
        finally:
            (self.guard, self.listeners), self.labels.checks = usual, None

    def check_scores(self, job: Job) -> None:
        """Only in a whole pass: otherwise the caller blames single requests."""
        if job is not self.job:
            super().check_scores(job)

    def share_listeners(self, other: Trainer) -> None:
        self.listeners, self.on_job = other.listeners, other.on_job
        self.reports_singly = other.reports_singly


def explain(fault: Fault, first_line: int | None) -> str:
    """`first_line` is that of the event, if requests are events."""
    line = "" if first_line is None else f"line {fault.line - first_line + 1}, "
    message = fault.message.replace(", or pass --skip_bad_lines", "")  # which is no choice here
    return f"{line}column {fault.column}: {message}"
