"""Decides what a pair of columns means, and scores it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.tools.evaluation import metrics
from pyvw_cli.tools.evaluation.class_names import canonical_name, class_order, common_names
from pyvw_cli.tools.evaluation.columns import ClassScores, Column, present
from pyvw_cli.tools.evaluation.metrics import Evaluation, Scale
from pyvw_cli.tools.evaluation.ranking import Ranking
from pyvw_cli.tools.evaluation.task import are_class_numbers
from pyvw_cli.tools.text_table import printable

Predictions = Column | ClassScores

_PROBABILITY_SUM_SLACK = 1e-3  # -p rounds each one
_MIN_SHARE_IN_SAMPLE = 0.2  # of numbered classes, once whole predictions speak for classes


class EvaluationOptions(NamedTuple):
    """What the caller knows. The data decides the rest."""

    task: str | None = None
    scale: Scale | None = None
    threshold: float | None = None
    positive: str | None = None
    beta: float | None = None
    model_classes: tuple[str, ...] = ()


def evaluate(
    labels: Column, predictions: Predictions, weights: np.ndarray | None, options: EvaluationOptions
) -> Evaluation:
    if len(labels.numbers) == 0:
        raise DataError("no row has both a label and a prediction")
    if weights is not None and not weights.any():
        raise DataError("every labelled row has importance weight 0")
    task = options.task or _task(labels, predictions, options)
    if isinstance(predictions, Column) and task != "multiclass":
        _check_percentages([labels, predictions] if task == "regression" else [predictions])
    if task != "binary" and (options.threshold is not None or options.positive is not None):
        raise UsageError(f"--threshold and --positive apply to the binary task, not to {task}")
    score = {"binary": _binary, "multiclass": _multiclass, "regression": _regression}[task]
    return score(labels, predictions, weights, options)


def _task(labels: Column, predictions: Predictions, options: EvaluationOptions) -> str:
    """The labels' task, unless the predictions were plainly made for another."""
    if options.threshold is not None or options.positive is not None:
        return "binary"
    if isinstance(predictions, ClassScores):
        are_sides = set(map(canonical_name, predictions.names)) in ({"0", "1"}, {"-1", "1"})
        return "binary" if are_sides and labels.is_two_sided() else "multiclass"
    if doubt := _doubt_about_names(labels, predictions):
        raise DataError(f"{doubt}\nif it is a class name, give --task multiclass")
    if predictions.name_ids is not None:
        return "multiclass"
    task, is_whole = labels.task(), predictions.is_whole()
    if task == "binary":
        # A small sample of a multiclass set may hold only the classes 0 and 1.
        has_more_classes = is_whole and predictions.numbers.max() > 1
        is_signed = has_more_classes and min(labels.numbers.min(), predictions.numbers.min()) < 0
        return "multiclass" if has_more_classes and not is_signed else "binary"
    if options.scale is not None or (labels.name_ids is not None and not is_whole):
        return "binary"
    if not is_whole:
        return "regression"
    is_sample = task == "regression" and labels.is_whole()
    if is_sample and are_class_numbers(labels.distinct_numbers(), _MIN_SHARE_IN_SAMPLE):
        return "multiclass"
    return task


def _check_percentages(columns: list[Column]) -> None:
    """Beside 81%, the number 0.79 is a share too. But 79 could be meant either way."""
    flags = [column.is_percentage() for column in columns]
    if all(is_percentage is None for is_percentage in flags):
        return
    for column, is_percentage in zip(columns, flags, strict=True):
        plain = column.numbers if is_percentage is None else column.numbers[~is_percentage]
        if (largest := np.abs(plain).max(initial=0)) > 1:
            raise DataError(
                f"{largest:g} stands beside percentages, and may be one too\n"
                "write all of them with %, or none"
            )


def _doubt_about_names(labels: Column, predictions: Column) -> str | None:
    """Any word can name a class, so a gap or a table could pass for classes."""
    if labels.name_ids is None and predictions.name_ids is None:
        return None
    for column, other, what in (
        (labels, predictions, "label"),
        (predictions, labels, "prediction"),
    ):
        if column.name_ids is None:
            continue
        name = _quoted(column.first_name())
        is_id = name.strip("'").isdigit()
        is_mixed = not is_id and not column.name_ids.all()
        if is_mixed and (other.name_ids is None or not column.is_whole()):
            return f"the {what} {name} stands among numbers"
        if all("," in name or ";" in name for name in column.names):
            return f"the {what} {name} looks like a row of a table; cut out the one column"
    return None


def _binary(
    labels: Column, predictions: Predictions, weights: np.ndarray | None, options: EvaluationOptions
) -> Evaluation:
    scale: Scale
    if isinstance(predictions, ClassScores):
        is_positive, names, place = _sides(labels, options, predictions.names)
        if place is None:
            raise DataError(f"the predictions have no score for the class {_quoted(names[1])}")
        scores = predictions.scores[:, place]
        scale = _scale_of(scores, options, are_probabilities(predictions.scores))
        if scale == "margins" and options.positive is None and len(predictions.names) == 2:
            scores = scores - predictions.scores[:, 1 - place].astype(float)
    elif _predicts_classes(labels, predictions, options):
        ids, predicted_names = _compact(*predictions.classes())
        is_positive, names, place = _sides(labels, options, predicted_names)
        shared = common_names([], predicted_names)
        chosen = None if place is None else shared[predicted_names[place]]
        scores = np.array([shared[name] == chosen for name in predicted_names], np.float64)[ids]
        scale = "classes"
    else:
        is_positive, names, _ = _sides(labels, options, [])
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


def _sides(
    labels: Column, options: EvaluationOptions, predicted: Sequence[str]
) -> tuple[np.ndarray, tuple[str, str], int | None]:
    """Which rows are positive, the two sides' names, and the positive's place in `predicted`."""
    positive = options.positive
    if positive is None and labels.is_two_sided():
        place = next((at for at, name in enumerate(predicted) if canonical_name(name) == "1"), None)
        return labels.numbers > 0, ("0" if labels.numbers.min() == 0 else "-1", "1"), place
    ids, written = _compact(*labels.classes())
    listing = ", ".join(map(_quoted, written[:5])) + (", ..." if len(written) > 5 else "")
    if positive is None:
        raise UsageError(
            f"binary labels are 1 and either -1 or 0, but these are {listing}\n"
            "name the positive class with --positive, or choose another --task"
        )
    shared = common_names(written, predicted)
    alike = (name for name in shared.values() if canonical_name(name) == canonical_name(positive))
    chosen = shared.get(positive) or next(alike, None)
    # A batch may well hold only the other side. With more classes, the name is a slip.
    if chosen is None and (len(written) > 1 or written[0].lower() == positive.lower()):
        raise DataError(f"no row has the label {_quoted(positive)}; the labels are {listing}")
    chosen = chosen or positive
    others = {shared[name] for name in written} - {chosen}
    negative = others.pop() if len(others) == 1 else f"not {chosen}"
    place = next((at for at, name in enumerate(predicted) if shared[name] == chosen), None)
    return np.array([shared[name] == chosen for name in written])[ids], (negative, chosen), place


def _compact(ids: np.ndarray, names: list[str]) -> tuple[np.ndarray, list[str]]:
    """The same classes, without the names that no row has."""
    kept = list(dict.fromkeys(present(ids, names)))
    return _reindexed(ids, names, kept), kept


def _predicts_classes(labels: Column, predictions: Column, options: EvaluationOptions) -> bool:
    """Whether the predictions name classes of the labels, rather than score the positive one."""
    if predictions.name_ids is not None:
        if options.scale is not None or options.threshold is not None or not predictions.is_whole():
            raise DataError(f"the prediction {_quoted(predictions.first_name())} is not a number")
        _check_shared(labels.present_classes(), predictions.present_classes())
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
        predicted, predicted_names = predictions.scores.argmax(axis=1), list(predictions.names)
    else:
        if options.scale is not None:
            raise UsageError(f"--{options.scale} needs a score for each class, as in 1:0.2 2:0.8")
        if labels.is_whole() and not predictions.is_whole():
            raise DataError("some predictions are fractions, so they are not classes")
        predicted, predicted_names = _compact(*predictions.classes())
    truth, truth_names = _compact(*labels.classes())
    if isinstance(predictions, ClassScores) or (
        options.task is None and (labels.names or predictions.names)
    ):
        _check_shared(truth_names, predicted_names)
    shared = common_names(truth_names, [*predicted_names, *options.model_classes])
    truth_names = [shared[name] for name in truth_names]
    predicted_names = [shared[name] for name in predicted_names]
    names = sorted({*truth_names, *predicted_names}, key=class_order)
    truth_probabilities = None
    if isinstance(predictions, ClassScores):
        scores = predictions.scores
        columns = _reindexed(truth, truth_names, predicted_names)
        if _scale_of(scores, options, are_probabilities(scores)) == "probabilities":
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


def _check_shared(labelled: list[str], predicted: list[str]) -> None:
    if set(map(canonical_name, labelled)).isdisjoint(map(canonical_name, predicted)):
        raise DataError(
            f"labels such as {_quoted(labelled[0])} and predictions such as "
            f"{_quoted(predicted[0])} have no class in common\n"
            "for scores of one class against the rest, give --positive"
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


def are_probabilities(scores: np.ndarray) -> bool:
    if not _in_unit_range(scores):
        return False
    return bool(np.abs(np.einsum("ij->i", scores) - 1).max() <= _PROBABILITY_SUM_SLACK)


def _quoted(name: str | None) -> str:
    return f"'{printable(name or '')[:60]}'"
