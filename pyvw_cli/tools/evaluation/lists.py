"""Scores rows whose labels list several classes: those of --csoaa and --multilabel_oaa."""

import itertools
import math
import re
from array import array
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.text import display_name
from pyvw_cli.tools.evaluation import metrics
from pyvw_cli.tools.evaluation.class_names import common_names
from pyvw_cli.tools.evaluation.column_reader import chunks
from pyvw_cli.tools.evaluation.layout import is_title, lines_of
from pyvw_cli.tools.evaluation.metrics import ClassSets, Evaluation
from pyvw_cli.tools.evaluation.task import SCORED_CLASS
from pyvw_cli.tools.text_table import printable

_ROWS_BELOW_A_TITLE = 1000


class ListRow(NamedTuple):
    path: str
    line: int
    words: list[str]
    tag: str
    has_bar: bool = False

    def is_labelled(self, task: str) -> bool:
        return any(":" in word for word in self.words) if task == "costs" else bool(self.words)

    def error(self, problem: str) -> DataError:
        text = printable(" ".join(self.words))[:60]
        return DataError(f"{display_name(self.path)}:{self.line}: '{text}' {problem}")


class _Memberships:
    """The classes of one file's rows, as they are spelled."""

    def __init__(self) -> None:
        self.ids: dict[str, int] = {}
        self.costs = array("d")
        self._sizes, self._classes = array("i"), array("i")

    def add(self, names: list[str]) -> None:
        self._sizes.append(len(names))
        self._classes.extend(self.ids.setdefault(name, len(self.ids)) for name in names)

    def sets(self, numbers: dict[str, int]) -> ClassSets:
        classes = np.array([numbers[name] for name in self.ids], int)[np.array(self._classes)]
        return ClassSets(np.repeat(np.arange(len(self._sizes)), self._sizes), classes)


def evaluate_lists(task: str, labels_path: str, predictions_path: str) -> Evaluation:
    left_out, truth, predicted = Counter[str](), _Memberships(), _Memberships()
    first, rows = None, 0
    for label, prediction in _pairs(labels_path, predictions_path, task, left_out):
        first, rows = first or label, rows + 1
        if task == "costs":
            if len(prediction.words) != 1:
                raise prediction.error("is not one class")
            costs = costs_of(label)
            truth.add(list(costs))
            truth.costs.extend(costs.values())
            predicted.add(prediction.words)
        else:
            truth.add(classes_of(label))
            predicted.add(_predicted_classes(prediction))
    if not first:
        raise DataError("no row has both a label and a prediction")
    shared, places = common_names(truth.ids, predicted.ids), dict[str, int]()
    numbers = {text: places.setdefault(name, len(places)) for text, name in shared.items()}
    ours, theirs = truth.sets(numbers), predicted.sets(numbers)
    if task == "costs":
        if len(_distinct(ours).rows) < len(ours.rows):
            raise DataError(f"{display_name(labels_path)}: a row lists one class in two spellings")
        if not (ours.classes == theirs.classes[ours.rows]).any():
            raise DataError("no prediction is a class that its row's label lists")
        evaluation = metrics.cost_sensitive(ours, np.array(truth.costs), theirs.classes)
    else:
        if not first.has_bar and rows > 2 * len(places) and _is_first_row_apart(ours, theirs):
            raise first.error("looks like a header; remove it\nif it is a label, put a | after it")
        evaluation = metrics.multilabel(_distinct(ours), _distinct(theirs), rows)
    evaluation.left_out = dict(left_out)
    return evaluation


def _distinct(sets: ClassSets) -> ClassSets:
    return ClassSets(*np.divmod(np.unique(sets.rows << 32 | sets.classes), 1 << 32))


def _is_first_row_apart(truth: ClassSets, predicted: ClassSets) -> bool:
    """Whether the first row has classes on both sides, and no other row has any of them."""
    rows, classes = (np.concatenate(pair) for pair in zip(truth, predicted, strict=True))
    return 0 in predicted.rows[:1] and not np.isin(classes[rows > 0], classes[rows == 0]).any()


def _lines(path: str) -> Iterator[tuple[int, str]]:
    texts = (bytes(chunk.text.first(chunk.size)) for chunk in chunks(path))
    return enumerate(itertools.chain.from_iterable(map(lines_of, texts)), 1)


def _without_header(rows: Iterator[ListRow]) -> Iterator[ListRow]:
    head = list(itertools.islice(rows, _ROWS_BELOW_A_TITLE))
    title = " ".join([*head[0].words, head[0].tag]).strip() if head else ""
    has_header = is_title(title) and not head[0].has_bar
    has_header = has_header and not any(_lists(row, title) for row in head[1:])
    yield from head[has_header:]
    for row in rows:
        if has_header and _lists(row, title):
            raise row.error(f"lists '{title}', which was taken for a header on line {head[0].line}")
        yield row


def _lists(row: ListRow, name: str) -> bool:
    return any(name in re.split("[,:]", word) for word in row.words)


def _words(text: str) -> list[str]:
    return re.findall(r"[^ \t]+", text)


def label_row(path: str, number: int, line: str) -> ListRow | None:
    header, bar, features = line.partition("|")
    words = _words(header)
    if words[0].startswith("#") if words else not bar:
        return None
    if len(words) == 1 and re.fullmatch(r"'?save(_.*)?", words[0]) and not features.strip():
        return None
    has_tag = words and (words[-1].startswith("'") or (bar and header[-1] not in " \t"))
    tag = words.pop().removeprefix("'") if has_tag else ""
    return ListRow(path, number, words, tag, bool(bar))


def _prediction_rows(path: str) -> Iterator[ListRow]:
    """A line that begins with a space predicts no class. vw adds one after each line of scores."""
    scored = 0
    for number, line in _lines(path):
        words, is_empty = _words(line), line.startswith(" ")
        if not line or (is_empty and scored):
            continue
        scored = 0 if is_empty else len(list(itertools.takewhile(SCORED_CLASS.fullmatch, words)))
        count = 0 if is_empty else max(scored, 1)
        yield ListRow(path, number, words[:count], " ".join(words[count:]))


def _pairs(
    labels_path: str, predictions_path: str, task: str, left_out: Counter[str]
) -> Iterator[tuple[ListRow, ListRow]]:
    rows = filter(None, (label_row(labels_path, *line) for line in _lines(labels_path)))
    labels, predictions = map(_without_header, (rows, _prediction_rows(predictions_path)))
    expected = found = 0
    for label, prediction in itertools.zip_longest(labels, predictions):
        expected, found = expected + bool(label), found + bool(prediction)
        if not label or not prediction:
            continue
        if label.tag and prediction.tag and label.tag != prediction.tag:
            raise prediction.error("has another tag than its label: the rows do not line up")
        if prediction.words == ["nan"]:
            left_out["skipped"] += 1
        elif not label.is_labelled(task):
            left_out["unlabelled"] += 1
        else:
            yield label, prediction
    if expected != found:
        names = display_name(labels_path), display_name(predictions_path)
        hint = "\nif one of them has a header line, remove it" * (abs(expected - found) == 1)
        raise DataError(f"{names[0]} has {expected} rows, but {names[1]} has {found}{hint}")


def costs_of(label: ListRow) -> dict[str, float]:
    found = [SCORED_CLASS.fullmatch(word) for word in label.words if ":" in word]
    costs = {match[1]: float(match[2]) for match in found if match}
    if len(costs) < len(found) or not all(map(math.isfinite, costs.values())):
        raise label.error("is not a list of classes, each with one cost, such as 1:0.5 3:2")
    return costs


def classes_of(row: ListRow) -> list[str]:
    names = [name for word in row.words for name in word.split(",") if name]
    is_score = any(re.fullmatch(r"-?\d*\.\d+(e.*)?", name) for name in names)
    if len(row.words) > 1 or is_score:
        raise row.error("is not a list of classes, such as 0,2\nwrite decimal labels with a point")
    return names


def _predicted_classes(row: ListRow) -> list[str]:
    scores = [match for word in row.words if (match := SCORED_CLASS.fullmatch(word))]
    return [match[1] for match in scores if float(match[2]) > 0.5] if scores else classes_of(row)
