"""Pairs the rows of a label file with those of a prediction file, and scores them."""

import threading
from concurrent.futures import Future

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native import loader
from pyvw_cli.tools.evaluation.column_reader import UNIT, ColumnReader
from pyvw_cli.tools.evaluation.columns import check_spellings
from pyvw_cli.tools.evaluation.metrics import Evaluation
from pyvw_cli.tools.evaluation.scoring import EvaluationOptions, evaluate
from pyvw_kernels.records.columns import NO_LABEL, WAS_SKIPPED


def evaluate_files(
    labels_path: str, predictions_path: str, options: EvaluationOptions
) -> Evaluation:
    label_file, prediction_file = _read_both(labels_path, predictions_path)
    _check_alignment(label_file, prediction_file)
    evaluation = _evaluate_present(label_file, prediction_file, options)
    if evaluation.task == "multiclass" or options.positive is not None:
        check_spellings(label_file.first_spellings)
    if evaluation.task == "multiclass":
        check_spellings([*prediction_file.first_spellings, *prediction_file.names()])
    return evaluation


def _evaluate_present(
    label_file: ColumnReader, prediction_file: ColumnReader, options: EvaluationOptions
) -> Evaluation:
    labels, weights = label_file.column(), label_file.weights()
    predictions = prediction_file.predictions(labels)
    if not label_file.record.absent_count and not prediction_file.record.absent_count:
        return evaluate(labels, predictions, weights, options)
    absences = label_file.array("absences")
    is_skipped = (absences == WAS_SKIPPED) | (prediction_file.array("absences") == WAS_SKIPPED)
    is_unlabelled = (absences == NO_LABEL) & ~is_skipped
    rows = np.flatnonzero(~(is_skipped | is_unlabelled))
    weights = None if weights is None else weights[rows]
    evaluation = evaluate(labels.take(rows), predictions.take(rows), weights, options)
    evaluation.leave_out("skipped", is_skipped)
    evaluation.leave_out("unlabelled", is_unlabelled)
    return evaluation


def _read_both(labels_path: str, predictions_path: str) -> tuple[ColumnReader, ColumnReader]:
    loader.load(UNIT)
    labels = ColumnReader(labels_path, are_labels=True)
    predictions = ColumnReader(predictions_path, are_labels=False)
    was_skipped: Future[np.ndarray] = Future()

    def read_predictions() -> None:
        try:
            predictions.read()
            was_skipped.set_result(predictions.array("absences"))
        except Exception as error:
            was_skipped.set_exception(error)

    # An executor's thread would keep a failed run waiting on a pipe.
    threading.Thread(target=read_predictions, daemon=True).start()
    labels.read(is_excused=lambda row: bool(was_skipped.result()[row : row + 1].any()))
    was_skipped.result()
    return labels, predictions


def _check_alignment(labels: ColumnReader, predictions: ColumnReader) -> None:
    expected, found = labels.record.count, predictions.record.count
    if expected != found:
        hint = ""
        if abs(expected - found) == 1:
            hint = "\nif one of them has a header line, remove it"
        if 0 < expected < found and found % expected == 0:
            hint = "\nwith --passes, -p writes every pass; save the model, and predict with -t -i"
        raise DataError(
            f"{labels.name} has {expected} rows, but {predictions.name} has {found}{hint}"
        )
    if labels.record.tagged_count and predictions.record.tagged_count:
        ours, theirs = labels.array("tag_hashes"), predictions.array("tag_hashes")
        if (differs := (ours != theirs) & (ours > 0) & (theirs > 0)).any():
            raise DataError(
                f"row {differs.argmax() + 1} has one tag in {labels.name} and another in "
                f"{predictions.name}\nthe rows are in another order, or from other data"
            )
