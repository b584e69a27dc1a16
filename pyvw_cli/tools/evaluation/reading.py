"""Pairs the rows of a label file with those of a prediction file, and scores them."""

import contextlib
import os
import threading
from concurrent.futures import Future

import numpy as np

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.native import loader
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.readers.text import is_regular
from pyvw_cli.tools.evaluation.class_names import canonical_name, class_order
from pyvw_cli.tools.evaluation.column_reader import UNIT, ColumnReader
from pyvw_cli.tools.evaluation.columns import ClassScores, Column
from pyvw_cli.tools.evaluation.label_scan import read_task
from pyvw_cli.tools.evaluation.layout import is_id_title, is_title
from pyvw_cli.tools.evaluation.lists import evaluate_lists
from pyvw_cli.tools.evaluation.metrics import Evaluation
from pyvw_cli.tools.evaluation.scoring import EvaluationOptions, are_probabilities, evaluate
from pyvw_cli.tools.evaluation.task import LIST_TASKS, infer_task, number_in
from pyvw_kernels.records.columns import NO_LABEL, PRESENT, WAS_SKIPPED

_MAX_EXTRA_LINES = 5


def evaluate_files(
    labels_path: str, predictions_path: str, options: EvaluationOptions
) -> Evaluation:
    if options.task in LIST_TASKS:
        return _evaluate_lists(options.task, labels_path, predictions_path, options)
    # Any line may show that the labels are lists, and both files are then read anew.
    can_start_over = options.task is None and is_regular(labels_path)
    needs_copy = can_start_over and not os.path.isdir(predictions_path)
    with (rereadable if needs_copy else contextlib.nullcontext)(predictions_path) as path:
        labels = ColumnReader(labels_path, are_labels=True)
        predictions, failure = ColumnReader(path, are_labels=False), None
        try:
            _read_both(labels, predictions)
        except DataError as error:
            failure = error
        marked = any("," in name or ":" in name for name in labels.names())
        if options.task is None and (labels.bad_lines or marked):
            task = read_task([labels_path]) if can_start_over else infer_task(labels.names())
            if task in LIST_TASKS and can_start_over:
                return _evaluate_lists(task, labels_path, path, options)
            if task in LIST_TASKS:
                raise DataError(
                    f"{labels.name}: the labels are lists\nfor a pipe, give --task {task}"
                )
        if failure:
            raise failure
        _drop_headers(labels, predictions, options)
        _check_alignment(labels, predictions)
        return _evaluate_present(labels, predictions, options)


def _evaluate_lists(
    task: str, labels_path: str, predictions_path: str, options: EvaluationOptions
) -> Evaluation:
    if options._replace(task=None) != EvaluationOptions():
        raise UsageError(f"the task {task} takes no option but --json")
    return evaluate_lists(task, labels_path, predictions_path)


def _evaluate_present(
    label_file: ColumnReader, prediction_file: ColumnReader, options: EvaluationOptions
) -> Evaluation:
    labels, weights = label_file.column(), label_file.weights()
    predictions = prediction_file.predictions(labels)
    if isinstance(predictions, ClassScores) and prediction_file.layout:
        classes = labels.take(np.flatnonzero(label_file.array("absences") == PRESENT))
        names = _column_classes(prediction_file, len(predictions.names), classes)
        predictions = predictions._replace(names=names)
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


def _column_classes(table: ColumnReader, count: int, labels: Column) -> list[str]:
    """The class of each column of scores: by the header, or in scikit-learn's order."""
    assert table.layout
    from_zero, from_one = ([str(start + at) for at in range(count)] for start in (0, 1))
    classes, header = labels.present_classes(), table.layout.header
    numbers = set(map(canonical_name, classes))
    if header not in ([], from_zero):  # which is what pandas makes up
        missing, extra = numbers.difference(map(canonical_name, header)), []
        if missing or not are_probabilities(table.scores()):
            extra = [title for title in header if canonical_name(title) not in numbers]
        if extra:
            raise DataError(
                f"{table.name}: the column {extra[0][:60]!r} is no class of the labels\n"
                "spell it as the labels do, or cut it out"
            )
        return header
    if labels.is_two_sided() and count == 2:
        return ["-1" if (labels.numbers < 0).any() else "0", "1"]
    if len(classes) == count:
        return sorted(classes, key=str if None in map(number_in, classes) else class_order)
    if len(fitting := [names for names in (from_zero, from_one) if numbers <= set(names)]) == 1:
        return fitting[0]
    raise DataError(
        f"{table.name} has {count} scores a row, but the labels have {len(classes):,} classes\n"
        "name each column's class in a header line"
    )


def _read_both(labels: ColumnReader, predictions: ColumnReader) -> None:
    loader.load(UNIT)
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


def _drop_headers(
    labels: ColumnReader, predictions: ColumnReader, options: EvaluationOptions
) -> None:
    """One word above a column is a header if the row counts, the numbers or the word say so."""
    layout, surplus = predictions.layout, len(labels) - len(predictions)
    ours, theirs = _unique_first_name(labels, predictions), _unique_first_name(predictions, labels)
    if (
        surplus == -bool(not ours)
        and layout
        and not layout.header
        and predictions.record.list_length
    ):
        is_made_up = predictions.scores()[:1].tolist() == [[0, 1]]  # pandas' header
        theirs = "probability" if is_made_up else None
    if surplus == 1 and ours:
        labels.drop_first_row()
    elif surplus == -1 and theirs:
        predictions.drop_first_row()
    elif surplus == 0 and ours and theirs:
        files = labels, predictions
        is_above_numbers = any(not file.array("name_ids")[1:].any() for file in files)
        if (
            is_title(ours)
            or is_title(theirs)
            or (is_above_numbers and options.task != "multiclass")
        ):
            labels.drop_first_row()
            predictions.drop_first_row()
        elif options.task is None and (ours != theirs or len(labels) > 2 * len(labels.names())):
            raise DataError(
                f"the first line, {ours[:60]!r}, looks like a header; remove it\n"
                "if it is a class name, give --task multiclass"
            )


def _unique_first_name(file: ColumnReader, other: ColumnReader) -> str | None:
    """The word on the first row, if no later row of either file has it."""
    ids = file.array("name_ids")
    if file.is_vw_file or len(ids) < 2 or not ids[0] or (ids[1:] == ids[0]).any():
        return None
    name, others = file.names()[ids[0] - 1], other.names()
    if is_id_title(name) or (name in others and other.record.list_length):
        return None
    later = other.array("name_ids")[len(other) == len(file) :]
    return None if name in others and (later == others.index(name) + 1).any() else name


def _check_alignment(labels: ColumnReader, predictions: ColumnReader) -> None:
    if predictions.has_two_numbers and not labels.record.tagged_count:
        raise DataError(
            f"{predictions.name} has two numbers a row, and they do not sum to 1\n"
            "cut out the predictions' column, or name each column's class in a header line"
        )
    expected, found = len(labels), len(predictions)
    if expected != found:
        hint = ""
        if abs(expected - found) <= _MAX_EXTRA_LINES:
            hint = "\nif one of them has a title, a header, a note or a total, remove it"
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
