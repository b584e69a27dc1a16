"""pyvw's standard models for each task, and the options that name the classes."""

from typing import Any, NamedTuple

from pyvw_cli.core.errors import DataError
from pyvw_cli.options.classes import AUTO
from pyvw_cli.options.declared import Options
from pyvw_cli.tools.evaluation.label_scan import read_task
from pyvw_cli.tools.tuning.labels import OPTION_OF_TASK, find_class_names, naming_options

SAME_LABEL = "every training row has the same label, so there is nothing to compare"

# A tenth of the rows is held out, to stop the passes before they overfit.
_UNTIL_DONE = "--shuffle --passes 10"
_SVM = f"--loss_function hinge --min_prediction -50 --max_prediction 50 {_UNTIL_DONE}"
# A model's name, and its flags. Where there are two sets, the second serves if the first cannot.
_LINEAR = {
    "logistic regression": [f"--loss_function logistic {_UNTIL_DONE}"],
    "linear SVM": [_SVM],
    "linear SVM, TF-IDF": ["--tfidf --loss_function hinge"],
}
_BAYES = ["--naive_bayes", "--naive_bayes --presence"]
_CLASSIFIERS = {"Naive Bayes": _BAYES, **_LINEAR, "NBSVM": ["--nbsvm"]}
MODELS = {
    "binary": _CLASSIFIERS,
    "multiclass": _CLASSIFIERS | {"logistic regression": [f"--multinomial {_UNTIL_DONE}"]},
    "multilabel": _LINEAR,
    "costs": {"linear regression": [_UNTIL_DONE]},
    "regression": {"linear regression": [_UNTIL_DONE]},
}


class LabelTask(NamedTuple):
    kind: str
    classes: dict[str, Any]  # the options that name them
    spelled: dict[str, Any]  # the shortest options that do the same for the training file


def find(options: Options, paths: list[str], kind: str | None) -> LabelTask:
    """`paths` are the training file, and the test file if there is one."""
    kind = kind or read_task(paths[:1])
    if kind not in OPTION_OF_TASK:
        return LabelTask(kind, {}, {})
    option = OPTION_OF_TASK[kind]
    trained, *tested = (find_class_names(options, [path], option) for path in paths)
    if len(trained) < 2:
        raise DataError(SAME_LABEL)
    # A class that only the test rows have is one that every model gets wrong.
    names = trained + sorted(set().union(*tested) - set(trained))
    classes = naming_options(option, names)
    return LabelTask(kind, classes, {option: AUTO} if names == trained else classes)
