"""One trial: an ordinary run on the training rows, then a score on the held-out ones."""

import gc
import threading
from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.labels.formatting import Formatter
from pyvw_cli.model.model import Model
from pyvw_cli.options import rules
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.text import Chunk
from pyvw_cli.tools.evaluation import scoring
from pyvw_cli.tools.evaluation.column_reader import ColumnReader
from pyvw_cli.tools.evaluation.columns import ClassScores, Column
from pyvw_cli.tools.evaluation.metrics import Scale
from pyvw_cli.tools.tuning.labels import evaluate_matrix, label_matrix
from pyvw_cli.tools.tuning.space import without_plumbing
from pyvw_cli.tools.tuning.splits import Split
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.row_order import with_restarts
from pyvw_cli.training.run import Run
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import HELD_OUT, SAVE_COMMAND, Batch, Example
from pyvw_kernels.records.table import Block, Outcome

_EXAMPLE, _OUTCOME = np.dtype(Example), np.dtype(Outcome)


class AbandonedError(Exception):
    """The search ended while this trial ran."""


class TrialResult(NamedTuple):
    metrics: dict[str, float | None]
    task: str
    rarer_share: float  # of a binary task's labels
    options: Options  # with those of a model given by -i


class TrialRunner:
    """`run` may be called from many threads at once."""

    def __init__(
        self, training: Split, validation: Split, classes: dict[str, Any], task: str | None
    ) -> None:
        """`classes` are the options that `--oaa auto` stands for. `task` is that of the labels."""
        self.training, self._validation = training, validation
        self._classes, self._task = classes, task
        self.is_over, self._collecting = threading.Event(), threading.Lock()

    def run(self, command: Options) -> TrialResult:
        if not command.initial_regressor:
            rules.check(command)
        try:
            return with_restarts(self._train_and_score, command)
        finally:
            # A run's callbacks form cycles, which would keep its weight table.
            with self._collecting:  # a collection that meets another does nothing
                gc.collect()

    def _train_and_score(self, command: Options) -> TrialResult:
        model, _ = open_model(without_plumbing(Options(command.given | self._classes)))
        trainer = Trainer(model)
        trainer.listeners.append(self._check_time)
        run = Run(trainer, self.training.passes(model.options))
        trainer.on_save = lambda _name: None
        run.to_the_end()
        return self._score(trainer.model)

    def _check_time(self, *_predicted: object) -> None:
        if self.is_over.is_set():
            raise AbandonedError

    def _score(self, model: Model) -> TrialResult:
        trainer, predictions = Trainer(model), _Predictions(model)
        trainer.labels.validation.holdout_period = 1  # every row is scored, and none is learned
        has_only_loss = model.label_type.is_multiline or model.stack.has("is_bandit")
        trainer.listeners += self._check_time, *[predictions.collect] * (not has_only_loss)
        trainer.run_pass(self._validation.passes(model.options).next_source())
        loss = trainer.progress.stats.holdout_loss
        if not loss.weight:
            raise DataError(
                "no labelled row is left to score trials on\n"
                "tune on more rows, or name a labelled file with --validation"
            )
        result = (
            TrialResult({}, "events", 0, model.options)
            if has_only_loss
            else predictions.evaluate(self._task)
        )
        result.metrics["loss"] = loss.total / loss.weight
        return result


class _Predictions:
    """The held-out rows' labels and predictions."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._pieces: list[tuple[np.ndarray, ...]] = []
        self._formatter, self._chunk = Formatter(model.label_type, is_raw=False), Chunk()
        self._lines = ColumnReader("the predictions", are_labels=False)

    def collect(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        examples = np.frombuffer(batch.examples.first(block.first + stop), _EXAMPLE)
        examples = examples[block.first + first :]
        outcomes = np.frombuffer(block.outcomes.first(stop), _OUTCOME)[first:]
        rows = np.flatnonzero(examples["role"] == HELD_OUT)
        labels, predictions, task = examples["label"], outcomes["prediction"], self._model.task
        if self._model.label_type.lists_classes:
            labels = label_matrix(self._model, batch, block.first + first, block.first + stop)
        if self._model.options.class_option == "multilabel_oaa":
            scores = np.frombuffer(block.scores.first(stop * task.classes), np.float32)
            predictions = scores.reshape(-1, task.classes)[first:] > 0
        elif task.class_output == learning.CLASS_PROBABILITIES and task.classes > 1 and len(rows):
            text = bytes(self._formatter.lines(batch, block, first, stop))
            predictions = np.zeros((len(examples), task.classes), np.float32)
            predictions[examples["role"] != SAVE_COMMAND] = self._probabilities(text)
        self._pieces.append((labels[rows], examples["weight"][rows], predictions[rows]))

    def _probabilities(self, text: bytes) -> np.ndarray:
        """Read from the text of -p, so they are those that `pyvw eval` would score."""
        self._chunk.fill(text)
        self._lines.start_over(self._lines.name, 1)
        self._lines.add(self._chunk)
        return self._lines.scores()

    def evaluate(self, labels_task: str | None) -> TrialResult:
        numbers, weights, predicted = map(np.concatenate, zip(*self._pieces, strict=True))
        if self._model.label_type.lists_classes:
            name = "costs" if self._model.options.class_option == "csoaa" else "multilabel"
            if name == "costs":
                predicted = predicted.astype(int) - self._model.task.first_class
            metrics = evaluate_matrix(name, numbers, predicted).metrics
            return TrialResult(metrics, name, 0, self._model.options)
        options, task, labels = self._model.options, self._model.task, Column(numbers)
        predictions: scoring.Predictions = Column(predicted)
        choices = scoring.EvaluationOptions("regression")
        if task.has_classes:
            choices = scoring.EvaluationOptions("multiclass")
            if predicted.ndim > 1:
                names = [str(task.first_class + slot) for slot in range(task.classes)]
                predictions = ClassScores(names, predicted)
        elif labels_task != "regression" and labels.is_two_sided():
            is_unit = options.link == "logistic" or self._model.shared.lowest == 0
            is_unit = is_unit and 0 <= predicted.min() <= predicted.max() <= 1
            scale: Scale = "probabilities" if is_unit else "margins"
            choices = scoring.EvaluationOptions("binary", None if options.binary else scale)
        evaluation = scoring.evaluate(labels, predictions, weights, choices)
        share = float(np.mean(numbers > 0))
        return TrialResult(evaluation.metrics, evaluation.task, min(share, 1 - share), options)
