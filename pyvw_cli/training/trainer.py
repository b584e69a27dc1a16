"""Feeds batches through a model in order: validate, learn, evaluate, write."""

import contextlib
import itertools
import os
from collections.abc import Callable
from os.path import realpath

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.pipeline import in_order, make_jobs
from pyvw_cli.model.model import BlockRun, Model
from pyvw_cli.readers.features.expander import ExampleError
from pyvw_cli.readers.sources import Job, Source, example_error
from pyvw_cli.training.labels import Labels
from pyvw_cli.training.progress import Progress
from pyvw_kernels.records.batch import FOLLOWING, Batch
from pyvw_kernels.records.progress import LIMIT_REACHED, SAVE_REQUESTED, VALID, LossStatistics
from pyvw_kernels.records.table import Block

# Told of each range of a block, once it has predictions.
Listener = Callable[[Batch, Block, int, int], None]


class Trainer:
    """`run_pass` has each job prepared on any thread, and then consumes them in order."""

    def __init__(
        self, model: Model, stats: LossStatistics | None = None, learns: bool = True
    ) -> None:
        self.model, self.progress = model, Progress(model, stats)
        self.labels = Labels(model, learns)
        self.guard: BlockRun | None = None  # see `Model.learn`
        self.listeners: list[Listener] = []
        self.on_job: Callable[[Job], None] = lambda _job: None
        self.on_save: Callable[[str], None] = lambda _name: None  # "" for a plain `save`
        self.reports_singly = False  # listeners hear of each event before the next is begun
        self._jobs = make_jobs(Job)

    @property
    def has_model(self) -> bool:
        """Whether anything was loaded or learned."""
        return bool(self.model.options.initial_regressor or self.labels.validation.labelled)

    def is_final_model(self, path: str) -> bool:
        """Whether the path names the file of -f."""
        final = self.model.options.final_regressor
        return bool(final and "\0" not in path and realpath(path) == realpath(final))

    def run_pass(self, source: Source) -> None:
        def load(job: Job) -> None:
            source.load(job)
            self.prepare(job)

        self.labels.start_pass()
        jobs = in_order(self._jobs, source.fetch, load, may_stall=source.may_stall)
        try:
            for job in jobs:
                source.finish(job)
                self.on_job(job)
                if not self.consume(job):
                    self._jobs = make_jobs(Job)  # a reader may still be waiting on one of these
                    break
        finally:
            jobs.close()
        self.labels.end_pass()

    def prepare(self, job: Job) -> None:
        """Get the start of a loaded job's batch ready, on any thread."""
        job.block.first = job.block.count = 0
        with contextlib.suppress(ExampleError):  # `consume` meets it again, in order
            self.model.prepare(job.batch, 0, job.block)

    def consume(self, job: Job) -> bool:
        """Learn from and predict a prepared job. Returns False once --examples is reached."""
        batch, block, validation, at = job.batch, job.block, self.labels.validation, 0
        while at < batch.count and validation.position != validation.example_limit:
            self.reach(job, at)
            reached = self.labels.validate(job, at, block.first + block.count)
            self._process(job, at - block.first, reached - block.first)
            at = reached
            if validation.stop == SAVE_REQUESTED:
                self.obey_save(batch, at)
                at += 1
            elif validation.stop not in (VALID, LIMIT_REACHED):
                raise self.labels.error(job, at)
        if validation.position == validation.example_limit:
            return False
        if job.fault and not self.model.options.skip_bad_lines:
            raise job.fault.error(job.name, job.first_line)
        return True

    def reach(self, job: Job, position: int) -> None:
        """Make the next block if this example is past the last: one may not hold a whole batch."""
        if position >= job.block.first + job.block.count:
            try:
                self.model.prepare(job.batch, position, job.block)
            except ExampleError as error:
                raise example_error(job, position, str(error)) from None

    def obey_save(self, batch: Batch, position: int) -> None:
        self.on_save(os.fsdecode(tag_of(batch, position)[len("save_") :]))

    def _process(self, job: Job, first: int, stop: int) -> None:
        if not self.reports_singly:
            return self._process_together(job, first, stop)
        examples, start = job.batch.examples, job.block.first
        heads = [at for at in range(first, stop) if examples[start + at].role != FOLLOWING]
        for head, following in itertools.pairwise([*heads, stop]):
            self._process_together(job, head, following)

    def _process_together(self, job: Job, first: int, stop: int) -> None:
        if self.labels.learns:
            self.model.learn(job.batch, job.block, first, stop, self.guard)
        elif not job.block.is_predicted:
            self.model.predict(job.batch, job.block, first, stop)
        self.evaluate(job, first, stop)

    def evaluate(self, job: Job, first: int, stop: int) -> None:
        """Count in and write the predictions of this range of the block."""
        self.progress.evaluate(job.batch, job.block, first, stop)
        self.conclude(job, first, stop)

    def conclude(self, job: Job, first: int, stop: int) -> None:
        self.check_scores(job)
        self.labels.has_predicted |= stop > first
        self.report(job.batch, job.block, first, stop)

    def report(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        for listener in self.listeners:
            listener(batch, block, first, stop)

    def check_scores(self, job: Job) -> None:
        if self.progress.stats.not_a_number:
            near = "" if job.shuffled_inputs else f", near line {job.first_line}"
            raise DataError(
                f"{job.name}: the scores overflowed{near}\n"
                "lower -l or --l2, or rescale the features"
            )


def tag_of(batch: Batch, index: int) -> bytes:
    start, end = batch.examples[index].first_tag_byte, batch.examples[index + 1].first_tag_byte
    return bytes(batch.tags.bytes[start:end])
