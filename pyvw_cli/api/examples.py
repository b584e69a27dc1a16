"""vowpalwabbit's examples and enumerations, for programs that were written for it."""

import enum
import re
from collections.abc import Iterable, Mapping
from typing import Any

from pyvw_cli.core.errors import DataError, UsageError

Namespaces = Mapping[str, Mapping[str, float] | Iterable[str | tuple[str, float]]]


class VwLabelType(enum.IntEnum):
    """Accepted where vowpalwabbit takes one. The options alone decide how labels are read."""

    SIMPLE = 1
    MULTICLASS = 2
    COST_SENSITIVE = 3
    CONTEXTUAL_BANDIT = 4
    CONDITIONAL_CONTEXTUAL_BANDIT = 6
    SLATES = 7
    CONTINUOUS = 8
    CONTEXTUAL_BANDIT_EVAL = 9
    MULTILABEL = 10


class PredictionType(enum.IntEnum):
    """Accepted where vowpalwabbit takes one. The options alone decide what is predicted."""

    SCALAR = 0
    SCALARS = 1
    ACTION_SCORES = 2
    ACTION_PROBS = 3
    MULTICLASS = 4
    MULTILABELS = 5
    PROB = 6
    MULTICLASSPROBS = 7
    DECISION_SCORES = 8
    ACTION_PDF_VALUE = 9
    PDF = 10


class TextExample:
    """A line, and its last prediction. It is read when it is learned from or predicted."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._prediction: Any = None
        self._share: list[float] = []  # of the workspace's totals, until it is finished

    def __repr__(self) -> str:
        return f"Example({self.text!r})"

    def set_label_string(self, string: str) -> None:
        self.text = f"{string} |{self.text.partition('|')[2]}"

    def get_prediction(self, prediction_type: int | None = None) -> Any:
        """That of the last `predict`, or from just before the last `learn`."""
        if self._prediction is None:
            raise UsageError("the example has not been learned from or predicted")
        return self._prediction

    get_simplelabel_prediction = get_multiclass_prediction = get_prediction
    get_costsensitive_prediction = get_multilabel_predictions = get_prediction
    get_scalars = get_action_scores = get_prediction


def text_of(namespaces: Namespaces) -> str:
    words = []
    for namespace, features in namespaces.items():
        words.append(f"|{_checked(namespace) if namespace.strip() else ''}")
        for feature in features.items() if isinstance(features, Mapping) else features:
            name, value = feature if isinstance(feature, tuple) else (feature, 1)
            words.append(f"{_checked(name)}:{float(value)!r}")
    return " ".join(words)


def _checked(name: str) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a feature's name must be a string, not {name!r}")
    if not name or re.search(r"[\0- :|]", name):
        raise DataError(f"the name {name!r} is empty, or holds a space, colon or bar")
    return name
