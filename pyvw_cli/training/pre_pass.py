"""A first reading of the input that learns nothing, for runs that must see all of it first."""

import contextlib
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING

from pyvw_cli.core.pipeline import in_order, make_jobs
from pyvw_cli.options.rules import shuffles
from pyvw_cli.options.statistics import counts_first
from pyvw_cli.readers.passes import Passes
from pyvw_cli.readers.shuffling import Shuffler
from pyvw_cli.readers.sources import Job, Source, example_error
from pyvw_cli.training.labels import Labels
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.progress import LIMIT_REACHED, SAVE_REQUESTED, VALID

if TYPE_CHECKING:
    from pyvw_cli.training.counting import CountingPass


class PrePass:
    """Reads the input when the first pass is asked for, and then supplies every pass. Close it."""

    def __init__(self, trainer: Trainer, passes: Passes, *, has_counts: bool = False) -> None:
        self._trainer, self._passes, options = trainer, passes, trainer.model.options
        self._shuffler = Shuffler(options.random_seed) if shuffles(options) else None
        self.has_read = False
        self._readings: list[CountingPass | None] = [None]  # those to come; None counts nothing
        if counts_first(options) and not has_counts:
            from pyvw_cli.training.counting import counters

            self._readings = [*counters(trainer.model)]

    def next_source(self, seed: str | None = None) -> Source:
        """With a seed, the shuffled order does not depend on the passes before."""
        while self._readings:
            self._read(self._readings.pop(0))
        return self._shuffler.next_source(seed) if self._shuffler else self._passes.next_source()

    def _read(self, counter: "CountingPass | None") -> None:
        trainer, labels = self._trainer, self._trainer.labels
        if not self._shuffler:  # the passes will validate every example again
            labels = Labels(trainer.model)
            labels.hold_out(trainer.progress.has_holdout)
        prepare = counter.prepare if counter else lambda _job: None
        with contextlib.closing(validated(self._passes.next_source(), labels, prepare)) as jobs:
            for job, count in jobs:
                if counter:
                    counter.add(job, count)
                if not self.has_read:
                    trainer.on_job(job)
                if self._shuffler:
                    self._shuffler.add(job, count)
        self._passes.end_pass()
        self.has_read = True
        if counter:
            counter.finish()

    def close(self) -> None:
        if self._shuffler:
            self._shuffler.close()


def validated(
    source: Source, labels: Labels, prepare: Callable[[Job], None]
) -> Generator[tuple[Job, int], None, None]:
    """Each job in input order, and how many of its examples passed. Labels are checked and the
    holdout is picked as in any pass. Close the generator to stop early.
    """

    def load(job: Job) -> None:
        source.load(job)
        prepare(job)

    validation = labels.validation
    labels.start_pass()
    jobs = in_order(make_jobs(Job), source.fetch, load, may_stall=source.may_stall)
    with contextlib.closing(jobs):
        for job in jobs:
            source.finish(job)
            count = labels.validate(job, 0, job.batch.count)
            if validation.stop == SAVE_REQUESTED:
                raise example_error(
                    job,
                    count,
                    "a save command cannot be obeyed in a run that shuffles or counts first\n"
                    "remove it, and use -f or --save_per_pass",
                )
            if validation.stop not in (VALID, LIMIT_REACHED):
                raise labels.error(job, count)
            yield job, count
            if validation.position == validation.example_limit:
                break
            if job.fault and not labels.model.options.skip_bad_lines:
                raise job.fault.error(job.name, job.first_line)
    labels.end_pass()
