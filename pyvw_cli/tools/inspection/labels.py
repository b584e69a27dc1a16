"""Counts a data file's labels."""

import math
from collections import Counter
from typing import Any

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.sources import Job
from pyvw_cli.tools.evaluation import lists
from pyvw_cli.tools.evaluation.class_names import class_order, written_name
from pyvw_cli.tools.evaluation.column_reader import ColumnReader
from pyvw_cli.tools.evaluation.columns import Column
from pyvw_cli.tools.evaluation.layout import lines_of
from pyvw_cli.tools.evaluation.metrics import ClassSets
from pyvw_cli.tools.evaluation.task import LIST_TASKS
from pyvw_kernels.records.batch import SAVE_COMMAND, SKIPPED
from pyvw_kernels.records.columns import NO_LABEL, PRESENT, WAS_SKIPPED


class LabelCounts:
    def __init__(self, task: str, *, skips_bad_lines: bool) -> None:
        self.task, self._skips_bad_lines = task, skips_bad_lines
        self.class_ids: dict[str, int] = {}  # from 1, in the order seen
        self._reader = ColumnReader("", are_labels=True)
        self._rows, self._weights = Counter[int](), dict[int, float]()
        self._states, self._weight = Counter[int](), 0.0
        self._named_rows = 0
        self._first_name: str | None = None
        self._lowest, self._highest, self._total, self._count = math.inf, -math.inf, 0.0, 0
        self._changes, self._previous = 0, 0

    def add(self, job: Job, examples: np.ndarray) -> ClassSets:
        """Returns each example's class ids: 0 if it has no class, and none for a bad line."""
        rows = np.flatnonzero(examples["role"] != SAVE_COMMAND)
        read = self._read_lists if self.task in LIST_TASKS else self._read_single
        states, weights, sets = read(job, examples[rows])
        self._states.update(dict(enumerate(np.bincount(states).tolist())))
        self._weight += float(weights[states != WAS_SKIPPED].sum(dtype=np.float64))
        counts, totals = np.bincount(sets.classes), np.bincount(sets.classes, weights[sets.rows])
        for at in np.flatnonzero(counts).tolist():
            self._rows[at] += int(counts[at])
            self._weights[at] = self._weights.get(at, 0) + float(totals[at])
        return ClassSets(rows[sets.rows], sets.classes)

    def _read_single(
        self, job: Job, examples: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, ClassSets]:
        reader = self._reader
        reader.start_over(job.name, job.first_line)
        reader.add(job.chunk, lambda _row: self._skips_bad_lines)
        if len(examples) != len(reader):
            raise DataError(f"{job.name}: a save command has empty or bad features; remove them")
        states = np.where(examples["role"] == SKIPPED, WAS_SKIPPED, reader.array("absences"))
        weights = np.ones(len(examples)) if (given := reader.weights()) is None else given
        classes = np.zeros(len(examples), np.int64)
        if len(labelled := np.flatnonzero(states == PRESENT)):
            labels = reader.column().take(labelled)
            self._add_numbers(labels)
            if self.task != "regression":
                classes[labelled] = self._class_ids_of(labels)
        rows = np.flatnonzero(states != WAS_SKIPPED)
        return states, weights, ClassSets(rows, classes[rows])

    def _add_numbers(self, labels: Column) -> None:
        ids = labels.name_ids
        numbers = labels.numbers if ids is None else labels.numbers[ids == 0]
        self._lowest = numbers.min(initial=self._lowest)
        self._highest = numbers.max(initial=self._highest)
        self._total, self._count = self._total + numbers.sum(), self._count + len(numbers)
        self._named_rows += len(labels.numbers) - len(numbers)
        self._first_name = self._first_name or labels.first_name()

    def _class_ids_of(self, labels: Column) -> np.ndarray:
        ids, names = labels.classes()
        known = np.zeros(len(names), np.int64)
        for index in np.flatnonzero(np.bincount(ids)).tolist():
            known[index] = self._id_of(names[index])
        ids = known[ids]
        self._changes += int(np.count_nonzero(np.diff(ids, prepend=self._previous)))
        self._previous = ids[-1]
        return ids

    def _read_lists(
        self, job: Job, examples: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, ClassSets]:
        lines = lines_of(bytes(job.chunk.text.first(job.chunk.size)))
        states, pairs = np.full(len(examples), WAS_SKIPPED), list[tuple[int, int]]()
        for row in np.flatnonzero(examples["role"] != SKIPPED).tolist():
            line = int(examples["line"][row])
            try:
                ids = self._listed_ids(
                    lists.label_row(job.name, job.first_line + line, lines[line])
                )
            except DataError:
                if not self._skips_bad_lines:
                    raise
                continue
            states[row] = NO_LABEL if ids is None else PRESENT
            pairs += ((row, at) for at in ids or [0])
        return (
            states,
            np.ones(len(examples)),
            ClassSets(*np.array(pairs, np.int64).reshape(-1, 2).T),
        )

    def _listed_ids(self, label: lists.ListRow | None) -> set[int] | None:
        """Of costs, the cheapest classes. None if the row is unlabelled."""
        if not label or not label.is_labelled(self.task):
            return None
        if self.task == "multilabel":
            return set(map(self._id_of, lists.classes_of(label)))
        costs = {self._id_of(name): cost for name, cost in lists.costs_of(label).items()}
        lowest = min(costs.values())
        return {at for at, cost in costs.items() if cost == lowest}

    def _id_of(self, name: str) -> int:
        if name not in self.class_ids:
            name = written_name(name)
        return self.class_ids.setdefault(name, len(self.class_ids) + 1)

    def class_names(self) -> list[str]:
        return sorted(self.class_ids, key=class_order)

    def slots_needed(self) -> int:
        """Weights for each feature."""
        return 1 if self.task == "binary" else max(len(self.class_ids), 1)

    def summary(self) -> dict[str, Any]:
        result: dict[str, Any] = {
            "task": self.task if self._states[PRESENT] else None,
            "unlabelled_rows": self._states[NO_LABEL],
            "bad_lines": self._states[WAS_SKIPPED],
            "weight": self._weight,
        }
        if self._count > self._named_rows or self.task == "regression":
            if self._named_rows:
                result["text_labels"] = {"rows": self._named_rows, "first": self._first_name}
            if self._count:
                values = self._lowest, self._total / self._count, self._highest
                result["label"] = dict(zip(("min", "mean", "max"), map(float, values), strict=True))
        if self.class_ids:
            ids = ((name, self.class_ids[name]) for name in self.class_names())
            result["classes"] = {
                name: {"rows": self._rows[at], "weight": self._weights.get(at, 0.0)}
                for name, at in ids
            }
            is_grouped = 1 < self._changes == len(self.class_ids)
            result["sorted_by_label"] = is_grouped and self._states[PRESENT] > 2 * self._changes
        return result
