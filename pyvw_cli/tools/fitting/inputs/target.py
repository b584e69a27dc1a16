"""What a model predicts, and labels as numbers."""

import functools
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.readers.tables.arrow import CellError, Column, distinct, list_items
from pyvw_cli.readers.tables.rows import excerpt
from pyvw_cli.tools.converting.labels import label_key, note_look_alikes
from pyvw_cli.tools.converting.missing import is_missing
from pyvw_cli.tools.evaluation.class_names import class_order
from pyvw_cli.tools.evaluation.task import infer_task, number_in
from pyvw_cli.tools.fitting.inputs.frame import to_numpy
from pyvw_cli.tools.fitting.inputs.reading import floats
from pyvw_cli.tools.table.numbers import NumberReader, readings

MAX_CLASSES = 2000
UNLABELLED = -1
_MAX_COUNTED = 100_000
_POSITIVES = ("1", "+1", "true", "yes", "y", "t", "pos", "positive", "да")
_MIN_SMOOTHNESS = 0.5


def _items(cell: str) -> list[str]:
    items = list_items(cell.strip())
    return [item.strip() for item in (cell.split(",") if items is None else items) if item.strip()]


def _single(cell: str) -> str:
    """A list of one class is that class."""
    items = list_items(cell.strip())
    return cell.strip() if items is None or len(items) > 1 else "".join(items).strip()


@dataclass
class FitTarget:
    task: str
    classes: list[str] = field(default_factory=list)  # as the user spells them; positive last
    mean: float = 0.0  # a score of regression counts deviations from the mean
    deviation: float = 1.0

    @property
    def outputs(self) -> int:
        return 1 if self.task in ("binary", "regression") else len(self.classes)

    @functools.cached_property
    def _ids(self) -> dict[str, int]:
        return {label_key(name): at for at, name in enumerate(self.classes)}

    def read(self, labels: Column, amounts: NumberReader, others: list[str]) -> np.ndarray:
        """Amounts with NaN for none, classes with UNLABELLED, or for lists a row of truths.

        Unknown classes join `others`, and are numbered on from the known ones.
        """
        if self.task == "regression":
            try:
                return floats(amounts(labels))
            except CellError as error:
                raise DataError(
                    f"the label {str(error).splitlines()[0]}\n"
                    "correct it, give it to --na, or choose --task multiclass"
                ) from error
        cells, codes = distinct(labels)
        if self.task != "multilabel":
            ids = [self._id_of_cell(_single(cell), others) for cell in cells]
            return np.array(ids, np.int32)[to_numpy(codes, np.int32)]
        lists = [[self._id(item, others) for item in _items(cell)] for cell in cells]
        truths = np.zeros((len(cells), len(self.classes) + len(others)), bool)
        for row, ids in zip(truths, lists, strict=True):
            row[ids] = True
        return truths[to_numpy(codes, np.int32)]

    def _id_of_cell(self, label: str, others: list[str]) -> int:
        is_gap = label_key(label) not in self._ids and is_missing(label)
        return UNLABELLED if is_gap else self._id(label, others)

    def _id(self, label: str, others: list[str]) -> int:
        key = label_key(label)
        if key in self._ids:
            return self._ids[key]
        if key not in others:
            others.append(key)
        return len(self.classes) + others.index(key)

    def is_labelled(self, truths: np.ndarray) -> np.ndarray:
        if self.task == "multilabel":
            return np.ones(len(truths), bool)
        return ~np.isnan(truths) if self.task == "regression" else truths != UNLABELLED

    def dense(self, truths: np.ndarray) -> np.ndarray:
        """What `expected` should give: a row for each row, and a column for each output."""
        if self.task == "multiclass":
            return (truths[:, None] == np.arange(self.outputs)).astype(np.float32)
        if self.task == "regression":
            truths = (truths - self.mean) / self.deviation
        return truths.reshape(len(truths), -1).astype(np.float32)

    def expected(self, scores: np.ndarray) -> np.ndarray:
        """Probabilities, or standardised amounts."""
        if self.task == "regression":
            return scores
        if self.task != "multiclass":
            return 1 / (1 + np.exp(-scores.clip(-80, 80)))
        powers = np.exp(scores - scores.max(axis=1, keepdims=True))
        return powers / powers.sum(axis=1, keepdims=True)


class LabelCounter:
    """Counts the different labels of a source, to work out its target."""

    def __init__(self, name: str) -> None:
        self._name, self._counts = name, Counter[str]()

    def add(self, labels: Column) -> None:
        if len(self._counts) < _MAX_COUNTED:
            cells, codes = distinct(labels)
            counts = np.bincount(to_numpy(codes, np.int32)).tolist()
            self._counts.update(dict(zip(cells, counts, strict=True)))

    def target(self, task: str | None, positive: str | None, is_corpus: bool) -> FitTarget:
        singles = Counter[str]()
        for cell, count in self._counts.items():
            singles[_single(cell)] += count
        singles = _without_gaps(singles)
        if not singles:
            raise DataError(f"no row has a label in the column '{self._name}'")
        found = task or _task_of(singles, is_corpus)
        if found == "regression" and positive is None:
            return FitTarget(found)
        classes = self._classes(singles, found == "multilabel")
        if found != "multilabel" and len(classes) == 2:
            return FitTarget("binary", _positive_last(classes, positive))
        if found == "binary" or positive is not None:
            flag = "--task binary" if positive is None else "--positive"
            raise UsageError(f"{flag} needs two classes, and '{self._name}' has {len(classes):,}")
        return FitTarget(found, sorted(classes, key=class_order))

    def _classes(self, labels: Counter[str], are_lists: bool) -> Counter[str]:
        spellings: dict[str, str] = {}
        classes = Counter[str]()
        for label, count in labels.items():
            for name in _items(label) if are_lists else [label]:
                classes[spellings.setdefault(label_key(name), name)] += count
        if len(classes) == 1:
            raise DataError(f"every label is {excerpt(min(classes))}, so there is nothing to learn")
        if len(classes) > MAX_CLASSES:
            raise DataError(
                f"'{self._name}' has over {MAX_CLASSES:,} classes, the limit of fit\n"
                "check --label; for amounts, give --task regression"
            )
        note_look_alikes("the labels", classes)
        return classes


def _without_gaps(labels: Counter[str]) -> Counter[str]:
    """`none` may be a class beside words, and `NA` one beside codes such as EU."""
    real = [label for label in labels if not is_missing(label)]
    classes: tuple[str, ...] = ()
    if not all(readings(label)[0] for label in real[:100]):
        are_codes = len(real) > 1 and all(name.isupper() and 1 < len(name) < 5 for name in real)
        classes = ("none", "-", "null", *["na"] * are_codes)
    return Counter({n: c for n, c in labels.items() if not is_missing(n) or n.lower() in classes})


def _task_of(labels: Counter[str], is_corpus: bool) -> str:
    if any(list_items(label) for label in labels):
        return "multilabel"
    if len(labels) == 2:
        return "binary"
    task = infer_task(label.replace(", ", ",") for label in labels)
    if task == "multilabel" or task == "regression":
        return task
    values = {number_in(label): count for label, count in labels.items()}
    if None in values:  # amounts with units, such as $5, are no plain numbers
        first = list(labels)[:100]
        are_amounts = len(labels) > 20 and all(readings(label)[0] for label in first)
        return "regression" if are_amounts and not all(map(str.isdigit, first)) else "multiclass"
    # Of many whole numbers, counts and ages have a smooth histogram, and classes an uneven one.
    heights = np.log([values[value] for value in sorted(filter(None, values))])
    heights -= heights.mean()
    is_smooth = heights[1:] @ heights[:-1] > _MIN_SMOOTHNESS * (heights @ heights) > 1e-9
    return "regression" if len(values) > 20 and is_smooth and not is_corpus else "multiclass"


def _positive_last(classes: Counter[str], positive: str | None) -> list[str]:
    """By default it is the one that says yes, or else the rarer."""
    keys = {label_key(name): name for name in classes}
    if positive is not None and label_key(positive) not in keys:
        listed = " and ".join(map(excerpt, classes))
        raise DataError(f"no row has the label {excerpt(positive)}; the labels are {listed}")

    def rank(name: str) -> tuple[bool, bool, int, str]:
        key = label_key(name)
        return key == label_key(positive or ""), key.lower() in _POSITIVES, -classes[name], name

    return sorted(classes, key=rank)
