"""What kind of labels the rows have, and pyvw's standard models for that kind."""

import contextlib
from typing import Any, NamedTuple

from pyvw_cli.core.errors import DataError
from pyvw_cli.labels.finding import with_classes
from pyvw_cli.options.classes import AUTO, with_names
from pyvw_cli.options.declared import Options
from pyvw_cli.tools.evaluation import lists

_MAX_NUMBERED_CLASSES = 100  # more different whole numbers are taken for amounts

# A tenth of the rows is held out, to stop the passes before they overfit.
_UNTIL_DONE = "--shuffle --passes 10"
_SVM = f"--loss_function hinge --min_prediction -50 --max_prediction 50 {_UNTIL_DONE}"
# A model's name, and its flags. Where there are two sets, the second serves if the first cannot.
_CLASSIFIERS = {
    "Naive Bayes": ["--naive_bayes", "--naive_bayes --presence"],
    "logistic regression": [f"--loss_function logistic {_UNTIL_DONE}"],
    "linear SVM": [_SVM],
    "linear SVM, TF-IDF": ["--tfidf --loss_function hinge"],
    "NBSVM": ["--nbsvm"],
}
MODELS = {
    "binary": _CLASSIFIERS,
    "multiclass": _CLASSIFIERS | {"logistic regression": [f"--multinomial {_UNTIL_DONE}"]},
    "regression": {"linear regression": [_UNTIL_DONE]},
}


class LabelTask(NamedTuple):
    kind: str
    classes: dict[str, Any]  # the options that name them
    spelled: dict[str, Any]  # the shortest options that do the same for the training file


def find(options: Options, paths: list[str], kind: str | None) -> LabelTask:
    """`paths` are the training file, and the test file if there is one."""
    if kind in ("binary", "regression"):
        return LabelTask(kind, {}, {})
    trained, *tested = (_labels(options, path, commas_are_names=bool(kind)) for path in paths)
    if len(trained) < 2:
        raise DataError("every training row has the same label, so there is nothing to compare")
    kind = kind or _guess(trained)
    if kind != "multiclass":
        return LabelTask(kind, {}, {})
    # A class that only the test rows have is one that every model gets wrong.
    names = trained + sorted(set().union(*tested) - set(trained))
    classes = with_names({"oaa": len(names)}, names)
    return LabelTask(kind, classes, {"oaa": AUTO} if names == trained else classes)


def _labels(options: Options, path: str, *, commas_are_names: bool) -> list[bytes]:
    if lists.task_of(path) == "costs":
        raise lists.refusal(path, "costs", "compare", "pyvw tune takes costs")
    names = with_classes(Options(options.given | {"data": (path,), "oaa": AUTO})).class_names
    if not commas_are_names and lists.are_sets({name.decode(errors="replace") for name in names}):
        raise lists.refusal(path, "multilabel", "compare", "--task multiclass makes each a class")
    return names


def _guess(labels: list[bytes]) -> str:
    with contextlib.suppress(ValueError):
        numbers = {float(label) for label in labels}
        if numbers in ({-1, 1}, {0, 1}):
            return "binary"
        if len(numbers) > _MAX_NUMBERED_CLASSES or not all(map(float.is_integer, numbers)):
            return "regression"
    return "multiclass"
