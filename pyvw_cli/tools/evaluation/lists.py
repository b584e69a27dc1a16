"""Scores rows whose labels list several classes: those of --csoaa and --multilabel_oaa."""

import functools
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.text import Chunk, TextReader, chunk_bytes, display_name, is_regular
from pyvw_cli.tools.evaluation.columns import canonical_name
from pyvw_cli.tools.evaluation.metrics import Evaluation
from pyvw_cli.tools.text_table import printable

TASKS = ("costs", "multilabel")

_LINES_THAT_SHOW_THE_TASK = 1000
_SCORED = re.compile(r"(.+):([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")
_name = functools.lru_cache(1 << 16)(canonical_name)


class Row(NamedTuple):
    path: str
    line: int
    words: list[str]
    tag: str

    def error(self, problem: str) -> DataError:
        text = printable(" ".join(self.words))[:60]
        return DataError(f"{display_name(self.path)}:{self.line}: '{text}' {problem}")


def task_of(path: str) -> str | None:
    """The task that a vw file's first labels call for, if they are lists."""
    if not is_regular(path):
        return None
    lines = itertools.islice(_lines(path), _LINES_THAT_SHOW_THE_TASK)
    rows = (_label_row(path, number, line) for number, line in lines if "|" in line)
    labels = [row.words for row in rows if row and row.words]
    if any(len(words) > 1 and all(map(_SCORED.fullmatch, words)) for words in labels):
        return "costs"
    return "multilabel" if are_sets({words[0] for words in labels}) else None


def are_sets(labels: set[str]) -> bool:
    """One class's name may hold a comma too, but then its parts are no classes."""
    sets = (label.split(",") for label in labels if "," in label)
    return any(all(part.isdigit() or part in labels for part in parts) for parts in sets)


def refusal(path: str, task: str, command: str, advice: str) -> DataError:
    """For a command that takes one label a row, and was given the lists of this task."""
    what = "costs, as for --csoaa"
    if task == "multilabel":
        what = "sets, as for --multilabel_oaa (or numbers with a decimal comma)"
    return DataError(
        f"{display_name(path)}: the labels are {what}\n{command} takes one label a row; {advice}"
    )


def evaluate_lists(task: str, labels_path: str, predictions_path: str) -> Evaluation:
    left_out = Counter[str]()
    pairs = _pairs(labels_path, predictions_path, task, left_out)
    rows, metrics = (_costs if task == "costs" else _multilabel)(pairs)
    return Evaluation(task, rows, rows, dict(metrics), "classes", left_out=dict(left_out))


def _lines(path: str) -> Iterator[tuple[int, str]]:
    reader, chunk, numbers = TextReader(path), Chunk(), itertools.count(1)
    try:
        while reader.read(chunk, chunk_bytes(0)):
            for line in bytes(chunk.text.first(chunk.size)).splitlines():
                yield next(numbers), line.decode(errors="replace").removeprefix("\ufeff")
    finally:
        reader.close()


def _words(text: str) -> list[str]:
    return re.findall(r"[^ \t]+", text)


def _label_row(path: str, number: int, line: str) -> Row | None:
    header, bar, features = line.partition("|")
    words = _words(header)
    if words[0].startswith("#") if words else not bar:
        return None
    if len(words) == 1 and re.fullmatch(r"'?save(_.*)?", words[0]) and not features.strip():
        return None
    has_tag = words and (words[-1].startswith("'") or (bar and header[-1] not in " \t"))
    tag = words.pop().removeprefix("'") if has_tag else ""
    return Row(path, number, words, tag)


def _prediction_rows(path: str) -> Iterator[Row]:
    """A line that begins with a space predicts no class. vw adds one after each line of scores."""
    scored = 0
    for number, line in _lines(path):
        words, is_empty = _words(line), line.startswith(" ")
        if not line or (is_empty and scored):
            continue
        scored = 0 if is_empty else len(list(itertools.takewhile(_SCORED.fullmatch, words)))
        count = 0 if is_empty else max(scored, 1)
        yield Row(path, number, words[:count], " ".join(words[count:]))


def _pairs(
    labels_path: str, predictions_path: str, task: str, left_out: Counter[str]
) -> Iterator[tuple[Row, Row]]:
    labels = filter(None, (_label_row(labels_path, *line) for line in _lines(labels_path)))
    predictions = _prediction_rows(predictions_path)
    expected = found = scored = 0
    for label, prediction in itertools.zip_longest(labels, predictions):
        expected, found = expected + bool(label), found + bool(prediction)
        if not label or not prediction:
            continue
        if label.tag and prediction.tag and label.tag != prediction.tag:
            raise prediction.error("has another tag than its label: the rows do not line up")
        if prediction.words == ["nan"]:
            left_out["skipped"] += 1
        elif not label.words or (task == "costs" and not any(":" in w for w in label.words)):
            left_out["unlabelled"] += 1
        else:
            scored += 1
            yield label, prediction
    if expected != found:
        names = display_name(labels_path), display_name(predictions_path)
        raise DataError(f"{names[0]} has {expected} rows, but {names[1]} has {found}")
    if not scored:
        raise DataError("no row has both a label and a prediction")


def _costs(pairs: Iterator[tuple[Row, Row]]) -> tuple[int, dict[str, float]]:
    """As in training, a class with no cost costs as much as the row's worst."""
    rows, cheapest, total, excess, is_ever_listed = 0, 0, 0.0, 0.0, False
    for label, prediction in pairs:
        found = [_SCORED.fullmatch(word) for word in label.words if ":" in word]
        costs = {_name(match[1]): float(match[2]) for match in found if match}
        if len(costs) < len(found) or not all(map(math.isfinite, costs.values())):
            raise label.error("is not a list of classes, each with one cost, such as 1:0.5 3:2")
        if len(prediction.words) != 1:
            raise prediction.error("is not one class")
        chosen, lowest = _name(prediction.words[0]), min(costs.values())
        cost = costs.get(chosen, max(costs.values()))
        is_ever_listed |= chosen in costs
        rows, cheapest = rows + 1, cheapest + (chosen in costs and cost == lowest)
        total, excess = total + cost, excess + cost - lowest
    if not is_ever_listed:
        raise DataError("no prediction is a class that its row's label lists")
    return rows, {"accuracy": cheapest / rows, "cost": total / rows, "regret": excess / rows}


def _multilabel(pairs: Iterator[tuple[Row, Row]]) -> tuple[int, dict[str, float]]:
    support, claimed, correct = Counter[str](), Counter[str](), Counter[str]()
    rows = exact = 0
    for label, prediction in pairs:
        scores = [match for word in prediction.words if (match := _SCORED.fullmatch(word))]
        likely = {_name(match[1]) for match in scores if float(match[2]) > 0.5}
        truth, predicted = _classes(label), likely if scores else _classes(prediction)
        support.update(truth)
        claimed.update(predicted)
        correct.update(truth & predicted)
        rows, exact = rows + 1, exact + (truth == predicted)
    either = support + claimed
    f1 = [2 * correct[name] / count for name, count in either.items()]
    return rows, {
        "accuracy": exact / rows,
        "errors_per_row": (either.total() - 2 * correct.total()) / rows,
        "precision": correct.total() / max(claimed.total(), 1),
        "recall": correct.total() / support.total(),
        "f1_micro": 2 * correct.total() / either.total(),
        "f1_macro": float(np.mean(f1)),
        "f1_weighted": float(np.average(f1, weights=[support[name] for name in either])),
    }


def _classes(row: Row) -> set[str]:
    names = {_name(name) for word in row.words for name in word.split(",") if name}
    is_score = any(re.fullmatch(r"-?\d*\.\d+(e.*)?", name) for name in names)
    if len(row.words) > 1 or is_score or (row.words and not names):
        raise row.error("is not a list of classes, such as 0,2\nwrite decimal labels with a point")
    return names
