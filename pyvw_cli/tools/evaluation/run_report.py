"""`--report` and `--plot` on a training or test run."""

import os
import sys

import numpy as np

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import descriptor_named
from pyvw_cli.labels.formatting import Formatter
from pyvw_cli.readers.text import Chunk
from pyvw_cli.tools.evaluation import plots, report
from pyvw_cli.tools.evaluation.column_reader import ColumnReader
from pyvw_cli.tools.evaluation.columns import Column
from pyvw_cli.tools.evaluation.metrics import Evaluation, Scale
from pyvw_cli.tools.evaluation.scoring import EvaluationOptions, evaluate
from pyvw_cli.tools.figures import save_panels
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.batch import (
    HELD_OUT,
    LABELLED,
    SAVE_COMMAND,
    SKIPPED,
    UNLABELLED,
    Batch,
    Example,
)
from pyvw_kernels.records.table import Block

_KEPT = np.dtype([("label", np.float32), ("weight", np.float32), ("role", np.uint8)])


class _Pass:
    """One pass's rows. Predictions go through the text of -p, so `pyvw eval` sees the same."""

    def __init__(self, number: int) -> None:
        self.number, self.examples = number, [np.empty(0, _KEPT)]
        self.predictions = ColumnReader("the predictions", are_labels=False)
        self.error: DataError | None = None


class RunReport:
    """Watches a run, and scores only predictions for rows that the model had not learned."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer, self._progress = trainer, trainer.progress
        self._formatter, self._chunk = Formatter(trainer.model.label_type, is_raw=False), Chunk()
        self._current = self._last = self._best = _Pass(1)
        self._curves: dict[str, list[tuple[float, float]]] = {}
        trainer.listeners.append(self._collect)
        self._progress.on_row, self._progress.on_pass_end = self._note_losses, self._end_pass

    def _collect(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        if self._current.number > 1 and not self._progress.has_holdout:
            return
        examples = np.frombuffer(batch.examples.bytes, np.dtype(Example))[block.first :][first:stop]
        examples = examples[["label", "weight", "role"]].astype(_KEPT)
        self._current.examples.append(examples[examples["role"] != SAVE_COMMAND])
        self._chunk.fill(bytes(self._formatter.lines(batch, block, first, stop)))
        try:
            self._current.predictions.add(self._chunk)
        except DataError as error:  # a report is not worth losing the model for
            self._current.error = error

    def _note_losses(self) -> None:
        stats = self._progress.stats
        for name, mean in (("average so far", stats.loss), ("since last", stats.recent_loss)):
            if mean.weight > 0:
                self._note(name, mean.total / mean.weight)

    def _note(self, curve: str, loss: float) -> None:
        self._curves.setdefault(curve, []).append((self._progress.stats.example_count, loss))

    def _end_pass(self, holdout_loss: float, is_best: bool) -> None:
        if self._progress.has_holdout:
            self._note("held out, by pass", holdout_loss)
            self._last, self._best = self._current, self._current if is_best else self._best
        self._current = _Pass(self._current.number + 1)

    def finish(self, returned_to_best: bool) -> None:
        options = self._trainer.model.options
        try:
            evaluation = self._evaluate(self._best if returned_to_best else self._last)
        except DataError as error:  # the model and the predictions are saved by now
            raise DataError(f"the run succeeded, but its report failed: {error}") from None
        if options.report:
            outputs = options.predictions, options.raw_predictions, options.final_regressor
            is_taken = options.audit or any(descriptor_named(path or "") == 1 for path in outputs)
            messages.report("")
            print(report.as_text(evaluation), file=sys.stderr if is_taken else sys.stdout)
        if options.plot:
            self._note_losses()
            curve = plots.learning_curve_panel(self._curves)
            save_panels(options.plot, [*plots.evaluation_panels(evaluation), curve])

    def _evaluate(self, chosen: _Pass) -> Evaluation:
        if chosen.error:
            raise chosen.error
        examples, has_holdout = np.concatenate(chosen.examples), self._progress.has_holdout
        roles = examples["role"]
        rows = np.flatnonzero(roles == (HELD_OUT if has_holdout else LABELLED))
        labels = self._as_written(examples["label"][rows].astype(np.float64))
        predictions = chosen.predictions.predictions(labels).take(rows)
        evaluation = evaluate(labels, predictions, examples["weight"][rows], self._options(labels))
        for reason, role in (("skipped", SKIPPED), ("unlabelled", UNLABELLED)):
            evaluation.leave_out(reason, roles == role)
        if has_holdout:
            evaluation.source = f"the held-out rows, in pass {chosen.number}"
        elif self._trainer.model.is_training:
            evaluation.source = "each row as predicted before it was first learned"
        return evaluation

    def _as_written(self, labels: np.ndarray) -> Column:
        task = self._trainer.model.task
        if self._trainer.labels.validation.saw_zero:
            return Column(np.where(labels == -1, 0, labels))
        if not task.names:
            return Column(labels)
        seen, ids = np.unique(labels, return_inverse=True)
        return Column.of_names(
            ids, [self._trainer.model.label_type.class_name(label) for label in seen]
        )

    def _options(self, labels: Column) -> EvaluationOptions:
        """The options say what `pyvw eval` has to guess."""
        options, task = self._trainer.model.options, self._trainer.model.task
        if task.has_classes:
            scale: Scale | None = "margins" if options.scores else None
            names = tuple(map(os.fsdecode, options.class_names))
            return EvaluationOptions("multiclass", scale, model_classes=names)
        if not labels.is_two_sided() or "poisson" in (options.link, options.loss_function):
            is_classifier = task.is_binary and labels.is_whole()
            return EvaluationOptions("multiclass" if is_classifier else "regression")
        if task.is_binary:
            return EvaluationOptions("binary")
        if options.link == "logistic":
            return EvaluationOptions("binary", "probabilities")
        is_signed = options.loss_function in ("logistic", "hinge") or (labels.numbers < 0).any()
        return EvaluationOptions("binary", "margins" if is_signed else None)
