"""One line for each sign that a run, though right, is not what the user wants."""

from collections.abc import Callable, Iterator
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.sources import Job
from pyvw_cli.reductions.weights import bits_for, features_behind
from pyvw_cli.training import underfitting
from pyvw_cli.training.namespace_hints import NamespaceHints
from pyvw_cli.training.row_order import order_matters
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.learning import CLASSIC, EXPECTILE, QUANTILE, SQUARED
from pyvw_kernels.records.table import WeightStatistics

_count_weights = Kernel("weights.table.count_weights")

_FULL_SHARE = 0.5
_CLIPPED_SHARE = 0.25
_SAMPLED_ROWS = 1 << 14


class Hints:
    """Watches the first pass."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer, self._options = trainer, trainer.model.options
        self._namespaces = NamespaceHints(self._options)
        self._missing_values = 0
        self._first_skipped = ""
        self._warnings: list[str] = []
        self._hints: list[str] = []
        self._is_watching, self._bandit = True, None
        if (
            trainer.model.is_training
            and trainer.model.stack.has("is_bandit")
            and messages.is_informing()
        ):
            from pyvw_cli.training.bandit_hints import BanditHints

            self._bandit = BanditHints(trainer)

    def watch(self, job: Job) -> None:
        if not self._is_watching:
            return
        self._missing_values += job.batch.missing_values
        if job.fault and not self._first_skipped:
            self._first_skipped = str(job.fault.error(job.name, job.first_line)).splitlines()[0]
        self._namespaces.watch(job.batch.namespaces)
        if self._bandit:
            self._bandit.watch(job)

    def observations(self) -> tuple[int, str, dict[int, int]]:
        return self._missing_values, self._first_skipped, self._namespaces.seen

    def absorb(self, observations: Any, relocate: Callable[[str], str]) -> None:
        """Count in what another learner watched."""
        missing_values, first_skipped, namespaces = observations
        self._missing_values += missing_values
        self._first_skipped = self._first_skipped or relocate(first_skipped)
        self._namespaces.watch(namespaces)

    def end_pass(self) -> None:
        if self._is_watching:
            self._warnings, self._hints = list(self._about_losses()), list(self._about_rows())
            self._hints += self._bandit.hints() if self._bandit else ()
        self._is_watching = False

    def print(self) -> None:
        trainer = self._trainer
        for warning in (*self._warnings, *underfitting.warnings(trainer.model, trainer.progress)):
            messages.warn(warning)
        if messages.is_informing():
            for hint in (*self._hints, *self._about_options(), *self._about_weights()):
                messages.inform(f"hint: {hint}")

    def _about_losses(self) -> Iterator[str]:
        """What the run could not use."""
        validation = self._trainer.labels.validation
        if validation.skipped:
            example = self._first_skipped or self._trainer.labels.first_skipped.partition("\n")[0]
            first = f"; one was {example}" if example else ""
            yield f"bad lines skipped: {validation.skipped}{first}"
        if self._missing_values:
            yield f"feature values that are nan, and so left out as missing: {self._missing_values}"
        if (
            validation.tagged_without_label
            and validation.labelled
            and not self._options.predictions
        ):
            count = validation.tagged_without_label
            yield f"rows with a tag but no label, as in `1| a`, and so not learned from: {count}"
        if validation.unknown_classes:
            count = validation.unknown_classes
            yield f"labels that are no class of the model, counted wrong: {count}"

    def _about_rows(self) -> Iterator[str]:
        validation, task = self._trainer.labels.validation, self._trainer.model.task
        counts = self._trainer.labels.class_counts()
        has_classes = not task.is_regression or self._trainer.progress.stats.distinct_labels == 2
        changes = (validation.rises + validation.falls) * order_matters(self._trainer.model)
        is_grouped = has_classes and changes < sum(map(any, counts))
        if (
            validation.labelled >= 20
            and changes
            and (is_grouped or not validation.rises or not validation.falls)
        ):
            yield "the rows are sorted by label, which misleads an online learner; add --shuffle"
        is_lost = any(held_out and not trained for trained, held_out in counts)
        if has_classes and is_lost and not self._trainer.model.label_type.lists_classes:
            yield "the holdout took a whole class; change --holdout_period, or add --holdout_off"

    def _about_options(self) -> Iterator[str]:
        options, model, stats = self._options, self._trainer.model, self._trainer.progress.stats
        if stats.example_count:
            yield from self._namespaces.hints()
        if self._clips_often():
            yield (
                f"{stats.clipped} predictions were clipped to the range of the training labels; "
                "widen it with --min_prediction and --max_prediction"
            )
        if options.predictions and stats.pass_count > 1 and options.passes > 1:
            yield "-p wrote every pass of --passes; save the model, then predict with -t -i"
        if (
            options.initial_regressor
            and model.is_training
            and stats.loss.weight
            and not options.final_regressor
        ):
            yield "-i without -t or -f learns from this data and then forgets it; to test, add -t"

    def _clips_often(self) -> bool:
        options, task, stats = self._options, self._trainer.model.task, self._trainer.progress.stats
        is_on_label_scale = task.loss.kind in (SQUARED, CLASSIC, QUANTILE, EXPECTILE)
        # With two labels, clipping is the classifier being sure.
        is_regression = bool(task.is_regression) and stats.distinct_labels != 2
        is_chosen = options.min_prediction is not None and options.max_prediction is not None
        is_often = stats.clipped > _CLIPPED_SHARE * stats.example_count
        return is_on_label_scale and is_regression and is_often and not is_chosen

    def _about_weights(self) -> Iterator[str]:
        model, options, counted = self._trainer.model, self._options, WeightStatistics()
        if not model.is_training or not model.optimizer.is_linear:
            return
        rows = min(model.table.row_count, _SAMPLED_ROWS)
        _count_weights(model.table, rows, model.shared.gravity, counted)
        if counted.used_rows > _FULL_SHARE * rows and not options.fills_table:
            share = counted.used_rows / rows
            bits = bits_for(features_behind(share) * model.table.row_count, model.table.width)
            shared = f", which {options.classes} classes share," if options.classes else ""
            yield f"the table{shared} is {share:.0%} full and features collide; try -b {bits}"
        if options.l1 and not counted.live_weights:
            _count_weights(model.table, model.table.row_count, model.shared.gravity, counted)
            if not counted.live_weights and self._trainer.progress.stats.loss.weight:
                yield "--l1 zeroed every weight; it applies to each example, so try far less"
