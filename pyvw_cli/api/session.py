"""A model that a program feeds: each call is a small run, and `finish` writes the outputs."""

import contextlib
import os
import threading
from collections.abc import Callable, Iterable
from typing import Any

from pyvw_cli.api import arguments
from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.files import committing_together, file_mark
from pyvw_cli.options import statistics
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.parser import LineError
from pyvw_cli.readers.passes import Passes
from pyvw_cli.readers.sources import Source
from pyvw_cli.tools import training
from pyvw_cli.training import predictions
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.serving.responder import OVERFLOW, Responder, explain
from pyvw_cli.training.serving.undo import clear_overflows
from pyvw_cli.training.trainer import Listener
from pyvw_kernels.records.batch import FOLLOWING, SAVE_COMMAND
from pyvw_kernels.records.progress import LossStatistics

_TOTALS = ("unlabelled_weight", "label_sum", "example_count", "feature_count")


class Session:
    """Threads may share one: its calls take turns."""

    def __init__(self, command: Options, log: list[str] | None = None) -> None:
        """Messages go to `log`, if there is one."""
        self.verbosity = training.verbosity_of(command)
        if log is not None:
            self.verbosity = self.verbosity._replace(write_line=lambda t: log.extend(t.split("\n")))
        self.lock, self._process = threading.RLock(), os.getpid()
        self._outputs = contextlib.ExitStack()
        self._save_readable: Callable[[], None] | None = None
        self._is_finished = False
        with messages.using(self.verbosity):
            self._open(command)
            if not command.data:
                self._open_outputs()
                self.learner.progress.print_settings([])

    def _open(self, command: Options) -> None:
        arguments.check(command)
        command = command if command.data else arguments.without_data(command)
        training.check_options(command)
        training.check_paths(command)
        stats: LossStatistics | None
        if command.data:
            trainer = training.train(command)
            assert trainer
            model, stats = trainer.model, trainer.progress.stats
            model.options.given.pop("examples", None)
        else:
            trainer, (model, stats) = None, open_model(command)
        self.model, self.stats = model, stats or LossStatistics()
        self.learner = self.predictor = Responder(model, self.stats, learns=True)
        if model.is_training:
            self.predictor = Responder(model, self.stats, learns=False)
        self._saved_count = -1  # of labelled examples, when a run over -d wrote the files
        if trainer:
            self.learner.labels.go_on_from(trainer.labels)
            self._saved_count = trainer.labels.validation.labelled
        self._source_mark = file_mark(model.options.initial_regressor or "")
        self._value_of = model.label_type.value
        self._needs_passes = statistics.counts_first(model.options) or model.optimizer.needs_passes

    def _open_outputs(self) -> None:
        learner, options = self.learner, self.model.options
        predictions.write_files(learner, self._outputs)
        if options.audit or options.readable_model or options.invert_hash:
            from pyvw_cli.training.readable.outputs import ReadableOutputs

            passes = Passes(options, repeats=False)
            self._save_readable = ReadableOutputs(learner, passes, self._outputs).save
        self.predictor.share_listeners(learner)

    def answer(self, text: bytes, learns: bool, returns: bool) -> Any:
        """Learn from or predict one example or event. With `returns`, returns its prediction."""
        responder = self.learner if learns else self.predictor
        if learns and self._needs_passes:
            self._check_learning()
        with self.lock:
            if chain := responder.run_chain(text):
                batch, block = chain.batch, chain.block
            else:
                self._answer_slowly(responder, text)
                batch, block = responder.job.batch, responder.job.block
            if self.stats.not_a_number:
                self.stats.not_a_number = 0
                clear_overflows(block, 0, block.count)
                raise DataError(OVERFLOW)
            return self._value_of(batch, block, 0) if returns else None

    def _answer_slowly(self, responder: Responder, text: bytes) -> None:
        job = responder.job
        with messages.using(self.verbosity):
            responder.parse(text if text.strip() else b"|")
            try:
                if job.fault:
                    raise job.fault.error("", 1)
                roles = [job.batch.examples[at].role for at in range(job.batch.count)]
                if SAVE_COMMAND in roles:
                    raise DataError("the line is a command to save; call save() instead")
                if (count := len(roles) - roles.count(FOLLOWING)) != 1:
                    raise DataError(
                        f"the text holds {count} examples, not one; see learn_many and predict_many"
                    )
                responder.labels.first_skipped = ""
                responder.consume_parsed()
                if responder.labels.first_skipped:
                    raise DataError(responder.labels.first_skipped.partition(" ")[2])
            except LineError as error:
                first_line = 0 if self.model.label_type.spans_lines else None
                raise DataError(explain(error.fault, first_line)) from None

    def run(self, sources: Iterable[Source], learns: bool, listeners: Iterable[Listener]) -> None:
        """As a run over a file does. The lock is free while the next source is made."""
        responder = self.learner if learns else self.predictor
        if learns:
            self._check_learning()
        for source in sources:
            with self.lock, messages.using(self.verbosity):
                try:
                    responder.run_unguarded(source, listeners)
                finally:
                    self.stats.not_a_number = 0

    def _check_learning(self) -> None:
        if self._needs_passes and self.model.is_training:
            raise UsageError("this learner reads all of its input first: name a file with -d")

    def save(self, path: str) -> None:
        with self.lock, messages.using(self.verbosity):
            source = self.model.options.initial_regressor
            options = self.model.options
            is_read_again = options.testonly and not (
                options.final_regressor or options.predict_only_model
            )
            if is_read_again and file_mark(source or "") != self._source_mark:
                raise DataError(f"not saved: -t keeps only the weights, and {source} has changed")
            self.model.save(path, self.stats)

    def totals(self) -> list[float]:
        """The figures that each example adds to."""
        stats = self.stats
        return [stats.loss.total, stats.loss.weight, *(getattr(stats, name) for name in _TOTALS)]

    def set_totals(self, totals: list[float]) -> None:
        self.stats.loss.total, self.stats.loss.weight, *others = totals
        for name, total in zip(_TOTALS, others, strict=True):
            setattr(self.stats, name, total)

    def finish(self) -> None:
        """A forked process leaves the files to its parent."""
        with self.lock, messages.using(self.verbosity):
            is_saved = self.learner.labels.validation.labelled == self._saved_count
            was_finished, self._is_finished = self._is_finished, True
            if was_finished or is_saved or os.getpid() != self._process:
                return
            path = self.model.options.final_regressor
            with committing_together(), self._outputs:
                if path and self.learner.has_model:
                    self.save(path)
                if self._save_readable:
                    self._save_readable()
            self.learner.listeners.clear()
            self.learner.progress.print_summary()
