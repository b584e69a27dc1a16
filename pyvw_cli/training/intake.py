"""A first reading of the input that learns nothing, for runs that must see all of it first."""

import contextlib
from collections.abc import Generator

from pyvw_cli.inputs.passes import Passes
from pyvw_cli.inputs.shuffling import Shuffler
from pyvw_cli.inputs.sources import Job, Source, example_error
from pyvw_cli.pipeline import in_order, make_jobs
from pyvw_cli.training.labels import Labels
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.progress import ADMITTED, LIMIT_REACHED, SAVE_REQUESTED


class Intake:
    """Reads the input when the first pass is asked for, and then supplies every pass. Close it."""

    def __init__(self, trainer: Trainer, passes: Passes) -> None:
        self._trainer, self._passes, self._has_read = trainer, passes, False
        self._shuffler = Shuffler(trainer.model.options.random_seed)

    def next_source(self) -> Source:
        if not self._has_read:
            self._read()
        return self._shuffler.next_source()

    def _read(self) -> None:
        trainer, self._has_read = self._trainer, True
        with contextlib.closing(admitted(self._passes.next_source(), trainer.labels)) as jobs:
            for job, count in jobs:
                trainer.on_job(job)
                self._shuffler.add(job, count)
        self._passes.end_pass()

    def close(self) -> None:
        self._shuffler.close()


def admitted(source: Source, labels: Labels) -> Generator[tuple[Job, int], None, None]:
    """Each job in input order, and how many of its examples passed. Labels are checked and the
    holdout is picked as in any pass. Close the generator to stop early.
    """
    gate = labels.gate
    labels.start_pass()
    jobs = in_order(make_jobs(Job), source.fetch, source.load, may_stall=source.may_stall)
    with contextlib.closing(jobs):
        for job in jobs:
            source.finish(job)
            count = labels.admit(job, 0, job.batch.count)
            if gate.stop == SAVE_REQUESTED:
                raise example_error(
                    job,
                    count,
                    "a save command cannot be obeyed in a run that shuffles or counts first\n"
                    "remove it, and use -f or --save_per_pass",
                )
            if gate.stop not in (ADMITTED, LIMIT_REACHED):
                raise labels.error(job, count)
            yield job, count
            if gate.position == gate.example_limit:
                return
            if job.fault and not labels.model.options.skip_bad_lines:
                raise job.fault.error(job.name, job.first_line)
