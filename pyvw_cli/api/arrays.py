"""Gathers a run's predictions in a NumPy array."""

from typing import Any

import numpy as np

from pyvw_cli.labels import label_type as labels
from pyvw_cli.labels.label_type import LabelType
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.batch import FOLLOWING, SAVE_COMMAND, SKIPPED, Batch, Example
from pyvw_kernels.records.table import Block, Outcome

_EXAMPLE, _OUTCOME = np.dtype(Example), np.dtype(Outcome)


class PredictionArray:
    """A trainer's listener. A line that --skip_bad_lines passes over gives NaN, -1 or None."""

    def __init__(self, label_type: LabelType) -> None:
        self._label_type, self._form = label_type, label_type.value_form()
        self._parts: list[np.ndarray] = []

    def __call__(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        examples = np.frombuffer(batch.examples.bytes, _EXAMPLE, block.first + stop)
        roles = examples["role"][block.first + first :]
        has_value = (roles != FOLLOWING) & (roles != SAVE_COMMAND)
        if self._form == labels.OTHER_VALUE:
            values = np.empty(stop - first, object)
            for at in np.flatnonzero(has_value & (roles != SKIPPED)).tolist():
                values[at] = self._label_type.value(batch, block, first + at)
        else:
            values = self._numbers(block, first, stop)
            values[roles == SKIPPED] = -1 if self._form == labels.CLASS_VALUE else np.nan
        self._parts.append(values if has_value.all() else values[has_value])

    def _numbers(self, block: Block, first: int, stop: int) -> np.ndarray:
        if self._form == labels.ROW_VALUE:
            scores = np.empty((stop - first, self._label_type.task.classes), np.float32)
            if stop > first:
                self._label_type.put_rows(block, first, stop, Span(F32, over=scores))
            return scores
        predictions = np.frombuffer(block.outcomes.bytes, _OUTCOME, stop)["prediction"][first:]
        return predictions.astype(np.int64 if self._form == labels.CLASS_VALUE else np.float32)

    def joined(self) -> "np.ndarray[Any, Any]":
        return np.concatenate(self._parts) if self._parts else np.empty(0, np.float32)
