"""Documents, for a topic model: no label, and a prediction for each topic."""

import functools
from typing import Any, ClassVar

from pyvw_cli.labels.label_type import ROW_VALUE, LabelType
from pyvw_cli.options.declared import Options
from pyvw_kernels.memory import Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.factors import NEGATIVE_COUNT, MinibatchProgress
from pyvw_kernels.records.table import Block


class NoLabel(LabelType):
    name, unit, reader = "documents", "labels.documents", "labels.documents.read_labels"
    advances_time = False
    faults: ClassVar = {
        NEGATIVE_COUNT: (
            "a feature of this line is negative",
            "--lda reads values as counts of words; fix it, or pass --skip_bad_lines",
        )
    }

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.task.classes = options.get("lda")

    def kernel(self, name: str) -> Any:
        if name != "evaluate":
            return super().kernel(name)
        minibatch = MinibatchProgress(size=self.options.get("minibatch"))
        return functools.partial(super().kernel(name), minibatch)

    def score_stride(self, block: Block) -> int:
        return self.task.classes

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return len("-1.23457e+10 ") * self.task.classes

    def value_form(self) -> int:
        return ROW_VALUE

    def put_rows(self, block: Block, first: int, stop: int, rows: Span[float]) -> None:
        size = block.score_stride * rows.item_size
        rows.bytes[:] = block.scores.bytes[first * size : stop * size]

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        return "none", "0"
