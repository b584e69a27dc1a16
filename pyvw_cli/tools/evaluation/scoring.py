"""Decides what a pair of columns means, and scores it."""

from typing import NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.tools.evaluation import metrics
from pyvw_cli.tools.evaluation.columns import ClassScores, Column, canonical_name, class_order
from pyvw_cli.tools.evaluation.metrics import Evaluation, Scale
from pyvw_cli.tools.evaluation.ranking import Ranking
from pyvw_cli.tools.text_table import printable

Predictions = Column | ClassScores

_PROBABILITY_SUM_SLACK = 1e-3  # -p rounds each one


class EvaluationOptions(NamedTuple):
    """What the caller knows. The data decides the rest."""

    task: str | None = None
    scale: Scale | None = None
    threshold: float | None = None
    positive: str | None = None
    beta: float | None = None


def evaluate(
    labels: Column, predictions: Predictions, weights: np.ndarray | None, options: EvaluationOptions
) -> Evaluation:
    if len(labels.numbers) == 0:
        raise DataError("no row has both a label and a prediction")
    if weights is not None and not weights.any():
        raise DataError("every labelled row has importance weight 0")
    task = options.task or _guess_task(labels, predictions, options)
    if task != "binary" and (options.threshold is not None or options.positive is not None):
        raise UsageError(f"--threshold and --positive apply to the binary task, not to {task}")
    score = {"binary": _binary, "multiclass": _multiclass, "regression": _regression}[task]
    return score(labels, predictions, weights, options)


def _guess_task(labels: Column, predictions: Predictions, options: EvaluationOptions) -> str:
    if options.threshold is not None or options.positive is not None:
        return "binary"
    if isinstance(predictions, ClassScores):
        return "multiclass"
    if doubt := _doubt_about_names(labels, predictions):
        raise DataError(f"{doubt}\nif it is a class name, give --task multiclass")
    if predictions.name_ids is not None:
        return "multiclass"
    is_whole = predictions.is_whole()
    if labels.is_two_sided():
        # A small sample of a multiclass set may hold only the classes 0 and 1.
        has_more_classes = is_whole and predictions.numbers.max() > 1
        is_signed = has_more_classes and min(labels.numbers.min(), predictions.numbers.min()) < 0
        return "multiclass" if has_more_classes and not is_signed else "binary"
    if options.scale is not None or (labels.name_ids is not None and not is_whole):
        return "binary"
    return "multiclass" if is_whole and labels.is_whole() else "regression"


def _doubt_about_names(labels: Column, predictions: Column) -> str | None:
    """Any word can name a class, so a header, a gap or a table could pass for classes."""
    if labels.name_ids is None and predictions.name_ids is None:
        return None
    if labels.starts_with_heading() and predictions.starts_with_heading():
        return f"the first line, {_quoted(labels.first_name())}, looks like a header; remove it"
    for column, other, what in (
        (labels, predictions, "label"),
        (predictions, labels, "prediction"),
    ):
        if column.name_ids is None:
            continue
        name = _quoted(column.first_name())
        if not column.name_ids.all() and (other.name_ids is None or not column.is_whole()):
            return f"the {what} {name} stands among numbers"
        if all("," in name or ";" in name for name in column.names):
            return f"the {what} {name} looks like a row of a table; cut out the one column"
    return None


def _binary(
    labels: Column, predictions: Predictions, weights: np.ndarray | None, options: EvaluationOptions
) -> Evaluation:
    is_positive, names = _sides(labels, options.positive)
    scale: Scale
    if isinstance(predictions, ClassScores):
        listed = [canonical_name(name) for name in predictions.names]
        if names[1] not in listed:
            raise DataError(f"the predictions have no score for the class {_quoted(names[1])}")
        scores = predictions.scores[:, listed.index(names[1])]
        scale = _scale_of(scores, options, _are_probabilities(predictions.scores))
    elif _predicts_classes(labels, predictions, options):
        ids, predicted_names = predictions.classes()
        scores = np.array([name == names[1] for name in predicted_names], np.float64)[ids]
        scale = "classes"
    else:
        scores = predictions.numbers
        is_hard = options.scale is None and options.threshold is None and predictions.is_two_sided()
        scale = "classes" if is_hard else _scale_of(scores, options, _in_unit_range(scores))
    return metrics.binary(
        is_positive,
        scores,
        weights,
        scale=scale,
        threshold=options.threshold,
        beta=options.beta,
        names=names,
    )


def _sides(labels: Column, positive: str | None) -> tuple[np.ndarray, tuple[str, str]]:
    """Which rows are positive, and the names of the negative and the positive class."""
    if positive is None and labels.is_two_sided():
        return labels.numbers > 0, ("0" if labels.numbers.min() == 0 else "-1", "1")
    ids, names = labels.classes()
    present = [names[index] for index in np.flatnonzero(np.bincount(ids))]
    listing = ", ".join(map(_quoted, present[:5])) + (", ..." if len(present) > 5 else "")
    if positive is None:
        raise UsageError(
            f"binary labels are 1 and either -1 or 0, but these are {listing}\n"
            "name the positive class with --positive, or choose another --task"
        )
    positive = canonical_name(positive)
    if positive not in present:
        raise DataError(f"no row has the label {_quoted(positive)}; the labels are {listing}")
    present.remove(positive)
    negative = present[0] if len(present) == 1 else f"not {positive}"
    return ids == names.index(positive), (negative, positive)


def _predicts_classes(labels: Column, predictions: Column, options: EvaluationOptions) -> bool:
    """Whether the predictions name classes of the labels, rather than score the positive one."""
    if predictions.name_ids is not None:
        if options.scale is not None or options.threshold is not None or not predictions.is_whole():
            raise DataError(f"the prediction {_quoted(predictions.first_name())} is not a number")
        _check_shared(labels, predictions.classes()[1], predictions.first_name())
        return True
    if options.positive is None or options.scale is not None or options.threshold is not None:
        return False
    is_outside = labels.name_ids is not None or predictions.numbers.min() < labels.numbers.min()
    return predictions.is_whole() and not is_outside


def _scale_of(
    scores: np.ndarray, options: EvaluationOptions, look_like_probabilities: bool
) -> Scale:
    if options.scale == "probabilities" and not _in_unit_range(scores):
        raise DataError(
            f"the predictions run from {scores.min():g} to {scores.max():g}, "
            "so they are not probabilities"
        )
    return options.scale or ("probabilities" if look_like_probabilities else "margins")


def _multiclass(
    labels: Column, predictions: Predictions, weights: np.ndarray | None, options: EvaluationOptions
) -> Evaluation:
    if isinstance(predictions, ClassScores):
        predicted = predictions.scores.argmax(axis=1)
        predicted_names = [canonical_name(name) for name in predictions.names]
        _check_shared(labels, predicted_names, predicted_names[0])
    else:
        if options.scale is not None:
            raise UsageError(f"--{options.scale} needs a score for each class, as in 1:0.2 2:0.8")
        predicted, predicted_names = predictions.classes()
        if options.task is None and (labels.names or predictions.names):
            _check_shared(labels, predicted_names, predicted_names[predicted[0]])
        if labels.is_whole() and not predictions.is_whole():
            raise DataError("some predictions are fractions, so they are not classes")
    truth, truth_names = labels.classes()
    names = sorted({*truth_names, *predicted_names}, key=class_order)
    truth_probabilities = None
    if isinstance(predictions, ClassScores):
        scores = predictions.scores
        columns = _reindexed(truth, truth_names, predicted_names)
        if _scale_of(scores, options, _are_probabilities(scores)) == "probabilities":
            truth_probabilities = scores[np.arange(len(truth)), columns] * (columns >= 0)
    evaluation = metrics.multiclass(
        _reindexed(truth, truth_names, names),
        _reindexed(predicted, predicted_names, names),
        names,
        weights,
        truth_probabilities=truth_probabilities,
        beta=options.beta,
    )
    if isinstance(predictions, ClassScores):
        evaluation.scale = "margins" if truth_probabilities is None else "probabilities"
        if len(predicted_names) == 2 and columns.min() >= 0:
            ranking = Ranking(columns == 1, scores[:, 1] - scores[:, 0].astype(float), weights)
            evaluation.metrics["auc"] = ranking.auc() if ranking.is_defined else None
    return evaluation


def _reindexed(ids: np.ndarray, names: list[str], new_names: list[str]) -> np.ndarray:
    """The same classes as indices into `new_names`, with -1 for one that is not there."""
    if names == new_names[: len(names)]:
        return ids
    places = {name: place for place, name in enumerate(new_names)}
    return np.array([places.get(name, -1) for name in names], np.int32)[ids]


def _check_shared(labels: Column, predicted_names: list[str], example: str | None) -> None:
    ids, names = labels.classes()
    if {names[index] for index in np.flatnonzero(np.bincount(ids))}.isdisjoint(predicted_names):
        raise DataError(
            f"labels such as {_quoted(names[ids[0]])} and predictions such as {_quoted(example)} "
            "have no class in common\nfor scores of one class against the rest, give --positive"
        )


def _regression(
    labels: Column, predictions: Predictions, weights: np.ndarray | None, options: EvaluationOptions
) -> Evaluation:
    if options.beta is not None or options.scale is not None:
        raise UsageError(f"--{options.scale or 'beta'} does not apply to regression")
    if isinstance(predictions, ClassScores):
        raise DataError("regression needs one number a row, and the predictions are lists")
    for column, what in ((labels, "label"), (predictions, "prediction")):
        if column.name_ids is not None:
            raise DataError(f"the {what} {_quoted(column.first_name())} is not a number")
    return metrics.regression(labels.numbers, predictions.numbers, weights)


def _in_unit_range(scores: np.ndarray) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def _are_probabilities(scores: np.ndarray) -> bool:
    if not _in_unit_range(scores):
        return False
    return bool(np.abs(np.einsum("ij->i", scores) - 1).max() <= _PROBABILITY_SUM_SLACK)


def _quoted(name: str | None) -> str:
    return f"'{printable(name or '')[:60]}'"
