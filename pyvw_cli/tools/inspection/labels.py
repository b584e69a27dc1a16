"""Counts a data file's labels, without being told whether they are classes or quantities."""

import math
from collections import Counter
from typing import Any

import numpy as np

from pyvw_cli.tools.evaluation.columns import Column, class_order

_MAX_NUMBERED_CLASSES = 1000


class LabelCounts:
    def __init__(self) -> None:
        self.class_ids: dict[str, int] = {}  # from 1, in the order seen
        self._rows, self._weights = Counter[str](), dict[str, float]()
        self._has_quantities, self._named_rows = False, 0
        self._first_name: str | None = None
        self._lowest, self._highest, self._total, self._count = math.inf, -math.inf, 0.0, 0
        self._changes, self._previous = 0, 0

    @property
    def has_classes(self) -> bool:
        return bool(self.class_ids) and not self._has_quantities

    def add(self, labels: Column, weights: np.ndarray) -> np.ndarray:
        """Returns each row's class id, or 0 once the labels have proved to be quantities."""
        if len(weights) == 0:
            return np.zeros(0, np.int64)
        numbers = (
            labels.numbers if labels.name_ids is None else labels.numbers[labels.name_ids == 0]
        )
        self._lowest = numbers.min(initial=self._lowest)
        self._highest = numbers.max(initial=self._highest)
        self._total, self._count = self._total + numbers.sum(), self._count + len(numbers)
        self._named_rows += len(weights) - len(numbers)
        self._first_name = self._first_name or labels.first_name()
        are_numbers = self._count > self._named_rows
        self._has_quantities |= are_numbers and not labels.is_whole()
        if self._has_quantities:
            return np.zeros(len(weights), np.int64)
        ids, names = labels.classes()
        rows, totals = np.bincount(ids), np.bincount(ids, weights)
        known = np.zeros(len(rows), np.int64)
        for index in np.flatnonzero(rows).tolist():
            name = names[index]
            known[index] = self.class_ids.setdefault(name, len(self.class_ids) + 1)
            self._rows[name] += int(rows[index])
            self._weights[name] = self._weights.get(name, 0) + float(totals[index])
        self._has_quantities = len(self.class_ids) > _MAX_NUMBERED_CLASSES and are_numbers
        ids = known[ids]
        self._changes += int(np.count_nonzero(np.diff(ids, prepend=self._previous)))
        self._previous = ids[-1]
        return ids

    def class_names(self) -> list[str]:
        return sorted(self.class_ids, key=class_order)

    def slots_needed(self) -> int:
        """Weights for each feature: one for two-sided labels or quantities, else one a class."""
        names = self.class_ids.keys()
        is_two_sided = names <= {"-1", "1"} or names <= {"0", "1"}
        return len(names) if self.has_classes and not is_two_sided else 1

    def summary(self) -> dict[str, Any]:
        result: dict[str, Any] = {}
        if self._count > self._named_rows:
            if self._named_rows:
                result["text_labels"] = {"rows": self._named_rows, "first": self._first_name}
            mean = float(self._total / self._count)
            result["label"] = {
                "min": float(self._lowest),
                "mean": mean,
                "max": float(self._highest),
            }
        if self.has_classes:
            result["classes"] = {
                name: {"rows": self._rows[name], "weight": self._weights[name]}
                for name in self.class_names()
            }
            is_grouped = 1 < self._changes == len(self.class_ids)
            result["sorted_by_label"] = is_grouped and self._rows.total() > 2 * self._changes
        return result
