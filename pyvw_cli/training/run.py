"""A run: its passes, early stopping, and the files that it writes."""

import contextlib
import os
from typing import TYPE_CHECKING

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import (
    Output,
    committing_together,
    is_special,
    scratch_output,
    would_replace,
)
from pyvw_cli.options import rules, statistics
from pyvw_cli.readers.passes import Passes
from pyvw_cli.readers.sources import Job
from pyvw_cli.training import predictions, row_order
from pyvw_cli.training.bar import ProgressBar
from pyvw_cli.training.hints import Hints
from pyvw_cli.training.trainer import Trainer

if TYPE_CHECKING:
    from pyvw_cli.training.pre_pass import PrePass


class Run:
    """One learner's. `parallel.run.ShardedRun` replaces the steps that pass and save."""

    def __init__(self, trainer: Trainer, passes: Passes) -> None:
        self._trainer, self._passes, self._options = trainer, passes, trainer.model.options
        trainer.model.weights.expect_input(passes.size)
        self._hints = Hints(trainer)
        self._reads_ahead = rules.shuffles(self._options) or statistics.counts_first(self._options)
        self._bar = ProgressBar(
            passes.size and passes.size * (self._options.passes + self._reads_ahead)
        )
        self._is_rereadable = passes.is_rereadable or passes.is_cached
        self._pre_pass: PrePass | None = None
        self._prediction_files: list[Output] = []
        self._best: Output | None = None  # the model after its best pass
        trainer.on_job, trainer.on_save = self._watch, self._obey_save

    def to_the_end(self) -> bool:
        """Returns whether the holdout stopped the run early."""
        trainer, options = self._trainer, self._options
        with contextlib.ExitStack() as outputs:
            outputs.callback(self._bar.close)
            self._prediction_files = predictions.write_files(trainer, outputs)
            readable = None
            if options.audit or options.readable_model or options.invert_hash:
                from pyvw_cli.training.readable.outputs import ReadableOutputs

                readable = ReadableOutputs(trainer, self._passes, outputs)
            counts = None
            if options.extra_metrics:
                from pyvw_cli.training.call_counts import CallCounts

                counts = CallCounts(trainer.model)
                trainer.listeners.append(counts.count)
            trainer.labels.preview(self._passes.preview())
            trainer.progress.print_settings(self._passes.describe())
            if self._reads_ahead:
                from pyvw_cli.training import pre_pass

                self._pre_pass = pre_pass.PrePass(trainer, self._passes)
                outputs.callback(self._pre_pass.close)
            stopped_early = self._run_passes()
            self._bar.close()
            if stopped_early and self._best:
                self._return_to_best(self._best)
            with committing_together():
                self._save_results()
                if readable:
                    readable.save()
                if counts and options.extra_metrics:
                    counts.save(options.extra_metrics)
                outputs.close()
        trainer.progress.print_summary()
        self._hints.print()
        return stopped_early

    def _watch(self, job: Job) -> None:
        self._bar.advance(job.input_bytes)
        if not (self._pre_pass and self._pre_pass.has_read):
            self._hints.watch(job)

    def _run_pass(self) -> None:
        self._trainer.run_pass((self._pre_pass or self._passes).next_source())

    def _run_passes(self) -> bool:
        """Returns whether the holdout stopped the run early."""
        trainer, options, progress = self._trainer, self._options, self._trainer.progress
        repeats_learning = options.passes > 1 and trainer.model.is_training
        wants_holdout = repeats_learning or options.holdout_after > 0
        progress.has_holdout = wants_holdout and not options.holdout_off
        trainer.labels.hold_out(progress.has_holdout)
        passes_since_best = 0
        for number in range(1, options.passes + 1):
            self._run_pass()
            if number == 1 and not self._is_harmlessly_empty():
                self._check_first_pass()
            self._passes.end_pass()
            self._hints.end_pass()
            holdout = progress.stats.pass_holdout_loss if progress.has_holdout else None
            has_converged = trainer.model.end_pass(holdout)
            is_best = progress.end_pass()
            if options.save_per_pass:
                self._save(f"{options.final_regressor}.{progress.stats.pass_count}")
            passes_since_best = 0 if is_best else passes_since_best + 1
            if progress.has_holdout and passes_since_best == options.early_terminate:
                return not is_best
            if has_converged:
                break
            may_stop_early = number + options.early_terminate <= options.passes
            if is_best and may_stop_early:
                self._remember_best()
        return False

    def _is_harmlessly_empty(self) -> bool:
        """An empty input is refused only where its results would replace others."""
        trainer, options = self._trainer, self._options
        if trainer.has_model or trainer.labels.validation.position:
            return False
        outputs = [options.final_regressor, options.readable_model, options.invert_hash]
        outputs += [options.predictions, options.raw_predictions]
        if options.save_per_pass:
            outputs += [f"{options.final_regressor}.{n + 1}" for n in range(options.passes)]
        if would_replace(*outputs):
            return False
        messages.warn("the input is empty, so nothing was learned")
        trainer.progress.has_holdout = False
        return True

    def _check_first_pass(self) -> None:
        trainer, validation = self._trainer, self._trainer.labels.validation
        if trainer.model.is_training and not trainer.has_model:
            hint = ""
            if validation.tagged_without_label:
                hint = "\na label needs a space before the bar: in `1| a`, the 1 is a tag"
            what = "labelled example" if validation.position else "examples: it is empty"
            raise DataError(f"the input has no {what}{hint}")
        if trainer.progress.has_holdout and not trainer.progress.stats.holdout_loss.weight:
            trainer.progress.has_holdout = False
            messages.warn("too few labelled rows to hold any out, so the holdout is off")
        elif trainer.progress.has_holdout and not trainer.progress.stats.loss.weight:
            raise DataError("the holdout took every labelled row; add --holdout_off")
        models = filter(None, (self._options.initial_regressor, self._options.feature_mask))
        can_restart = self._is_rereadable and not any(map(is_special, models))
        row_order.check(trainer, can_restart=can_restart)

    def _remember_best(self) -> None:
        options = self._options
        if path := options.final_regressor or options.readable_model or options.invert_hash:
            from pyvw_cli.model import file

            if self._best:
                self._best.discard()
            self._best = scratch_output(near=path)
            file.write(self._trainer.model, self._trainer.progress.stats, self._best)

    def _return_to_best(self, best: Output) -> None:
        from pyvw_cli.model.file import ModelFile

        self._trainer.model.forget_weights()
        with open(best.descriptor, "rb", closefd=False) as saved:
            saved.seek(0)
            ModelFile("of the best pass", saved).load(self._trainer.model)
        best.discard()

    def _save_results(self) -> None:
        if self._options.final_regressor:
            self._save(self._options.final_regressor)
        if self._trainer.model.optimizer.saves_regularizer:
            from pyvw_cli.training import regularizers

            regularizers.save(self._trainer.model)

    def _obey_save(self, name: str) -> None:
        """A `save` or `save_NAME` line in the data."""
        if os.path.isfile(name) and not self._trainer.is_final_model(name):
            from pyvw_cli.model.file import ModelFile

            try:
                ModelFile(name)
            except DataError:
                raise DataError(
                    f"the line save_{name} would overwrite a file that is no model"
                ) from None
        if self._trainer.has_model and (path := name or self._options.final_regressor):
            messages.report(f"saving regressor to {path}")
            self._save(path)

    def _save(self, path: str) -> None:
        self._trainer.model.save(path, self._trainer.progress.stats)
