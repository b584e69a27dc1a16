"""--hogwild: every core learns into one table, without locks (Recht et al., 2011).

Each thread takes a chunk through all the steps. Only validation keeps the input's order, so the
holdout and the errors are those of an ordered run.
"""

import contextlib
import itertools
import threading
import time
from collections.abc import Callable, Iterator

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.machine import core_count
from pyvw_cli.model.model import Model
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.features.expander import interaction_terms
from pyvw_cli.readers.sources import Job, Source
from pyvw_cli.training.parallel import state
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.progress import LIMIT_REACHED, SAVE_REQUESTED, VALID, LossStatistics

_PERIOD_BLOCKS = 3  # for each thread, between two measurements of speed
_FIRST_TRIALS, _TRIAL_PERIODS = (2, 8), 24  # after these periods, the slower way is tried again


def learner_count(options: Options) -> int:
    """0 where one learner is as fast: on one core, or on two if parsing fills the second."""
    min_cores = 2 if options.ngram or interaction_terms(options) else 3
    return core_count() if core_count() >= min_cores else 0


class HogwildTrainer(Trainer):
    def __init__(self, model: Model, stats: LossStatistics | None = None) -> None:
        super().__init__(model, stats)
        for layer in model.stack.layers:
            if not layer.allows_hogwild:
                flag = layer.flag or "--l1, --l2, --sparse_l2 or --adax"
                raise UsageError(
                    f"--hogwild cannot be used with {flag}: its updates must come one at a time"
                )
        self._learners = [(model.fork(), Job()) for _ in range(learner_count(model.options))]
        self._pacer = _Pacer(len(self._learners))
        self._totals = threading.Lock()  # over the model's sums, the progress and the outputs

    def run_pass(self, source: Source) -> None:
        def work(learner: Model, job: Job, inherit_verbosity: Callable[[], object]) -> None:
            inherit_verbosity()
            while not turns.is_over:
                with turns.take(lambda: source.fetch(job)) as number:
                    if number is None:
                        return
                    source.load(job)
                    self.prepare(job)
                    turns.await_validation(number)
                    source.finish(job)
                    self._consume(learner, job, turns, number)

        if not self._learners:
            return super().run_pass(source)
        self.labels.start_pass()
        turns = _Turns()
        try:
            for learner, job in self._learners:
                arguments = learner, job, messages.inheritor()
                threading.Thread(target=work, args=arguments, daemon=True).start()
            turns.await_end()
        finally:
            turns.close()
        if turns.is_stalled:  # a reader still waits on the pipe, with one of these jobs
            self._learners = [(learner, Job()) for learner, _ in self._learners]
        self.labels.end_pass()

    def _consume(self, learner: Model, job: Job, turns: "_Turns", number: int) -> None:
        validation, at = self.labels.validation, 0
        with self._totals:
            self.on_job(job)
        if self.labels.is_unsettled:  # a first class 0 moves weights
            turns.await_earlier(number)
        while True:
            reached = self.labels.validate(job, at, job.batch.count)
            if validation.stop != SAVE_REQUESTED:
                break
            self._learn(learner, job, at, reached, lambda: turns.await_earlier(number))
            turns.await_earlier(number)
            self.obey_save(job.batch, reached)
            at = reached + 1
        is_last = validation.position == validation.example_limit
        if validation.stop not in (VALID, LIMIT_REACHED):
            raise self.labels.error(job, reached)
        if job.fault and not is_last and not self.model.options.skip_bad_lines:
            raise job.fault.error(job.name, job.first_line)
        self.labels.has_predicted |= reached > 0
        turns.end_validation(is_last)
        self._learn(learner, job, at, reached, lambda: turns.await_earlier(number))

    def _learn(
        self, learner: Model, job: Job, at: int, stop: int, await_earlier: Callable[[], None]
    ) -> None:
        block = job.block
        with self._totals:
            before = state.of_learner(self.model)
        state.set_learning(learner, before)
        while at < stop:
            self.reach(job, at)
            first, last = at - block.first, min(stop - block.first, block.count)
            with self._pacer.gate:
                learner.learn(job.batch, block, first, last)
            if self.listeners:
                await_earlier()
            part = self.progress.evaluate_apart(job.batch, block, first, last)
            with self._totals:
                if part:
                    state.add_stats(self.progress.stats, part)
                    self.conclude(job, first, last)
                else:
                    self.evaluate(job, first, last)
                self._pacer.count(block.starts[last] - block.starts[first])
            at = block.first + last
        after = state.of_learner(learner)
        with self._totals:
            state.add_learning(self.model, before, after)


class _Pacer:
    """Makes the threads take turns at learning, for as long as that proves the faster way.

    Where most examples have the same few features, their rows bounce between the cores' caches.
    """

    def __init__(self, threads: int) -> None:
        self._gates = contextlib.nullcontext(), threading.Lock()
        self._speeds = [0.0, 0.0]  # lanes a second, through each gate
        self._way = 1  # the first steps are large, and do harm if they land late
        self._period, self._blocks, self._lanes = _PERIOD_BLOCKS * threads, 0, 0
        self._start = time.perf_counter()

    @property
    def gate(self) -> contextlib.AbstractContextManager[object]:
        return self._gates[self._way]

    def count(self, lanes: int) -> None:
        self._blocks, self._lanes = self._blocks + 1, self._lanes + lanes
        periods, rest = divmod(self._blocks, self._period)
        if not rest:
            now = time.perf_counter()
            self._speeds[self._way] = self._lanes / (now - self._start)
            self._start, self._lanes = now, 0
            is_trial = periods in _FIRST_TRIALS or periods % _TRIAL_PERIODS == 0
            self._way = 1 - self._way if is_trial else self._speeds.index(max(self._speeds))


class _AbandonedError(Exception):
    """The pass has ended without this job."""


class _Turns:
    """Numbers a pass's jobs as they are fetched, and lets one wait for those before it."""

    def __init__(self) -> None:
        self._fetching, self._changed = threading.Lock(), threading.Condition()
        self._ended = threading.Event()
        self._numbers, self._validated = itertools.count(), 0
        self._running: set[int] = set()
        self._error: Exception | None = None
        self._is_used_up = False
        self.is_over = False  # no more jobs are validated

    @property
    def is_stalled(self) -> bool:
        return self._fetching.locked()

    @contextlib.contextmanager
    def take(self, fetch: Callable[[], bool]) -> Iterator[int | None]:
        """Run one job, whose failure ends the pass. Its number is None if there is none."""
        number, error = None, None
        with self._fetching:
            try:
                has_job = not (self._is_used_up or self.is_over) and fetch()
            except Exception as failure:
                has_job, error = False, failure
            with self._changed:
                self._is_used_up, self._error = not has_job, self._error or error
                if has_job and not self.is_over:
                    self._running.add(number := next(self._numbers))
        try:
            yield number
        except _AbandonedError:
            pass
        except Exception as failure:
            error = failure
        with self._changed:
            self._running -= {number}
            self._error, self.is_over = self._error or error, self.is_over or bool(error)
            self._changed.notify_all()
            if (self._is_used_up or self.is_over) and not self._running:
                self._ended.set()

    def await_validation(self, number: int) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._validated == number or self.is_over)
            if self.is_over:
                raise _AbandonedError

    def end_validation(self, is_last: bool) -> None:
        with self._changed:
            self._validated, self.is_over = self._validated + 1, self.is_over or is_last
            self._changed.notify_all()

    def await_earlier(self, number: int) -> None:
        with self._changed:
            self._changed.wait_for(lambda: min(self._running) == number)
            if self._error:
                raise _AbandonedError

    def await_end(self) -> None:
        self._ended.wait()
        if self._error:
            raise self._error

    def close(self) -> None:
        """Afterwards no thread touches the model or the outputs."""
        with self._changed:
            self.is_over = True
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._running, timeout=10)
