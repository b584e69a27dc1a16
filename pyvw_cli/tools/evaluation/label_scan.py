"""Finds the task of a file from all of its labels."""

import re
from collections.abc import Iterable

from pyvw_cli.options.classes import MAX_CLASSES
from pyvw_cli.readers.text import Chunk
from pyvw_cli.tools.evaluation.column_reader import ColumnReader, chunks
from pyvw_cli.tools.evaluation.lists import label_row
from pyvw_cli.tools.evaluation.task import LIST_TASKS, infer_task
from pyvw_kernels.records.columns import PRESENT

_MAX_FRACTIONS = 1000  # far more than there are classes with such names
_LIST_HEADER = re.compile(rb"(?:^|(?<=[\r\n]))[^|\r\n,:]*[,:][^|\r\n]*\|")


def read_task(paths: Iterable[str]) -> str:
    """Bad lines are passed over: whoever reads the rows will name them."""
    reader, labels = ColumnReader("", are_labels=True), set[str]()
    for path in paths:
        for chunk in chunks(path):
            reader.start_over(path, 1)
            reader.add(chunk, is_excused=lambda _row: True)
            column = reader.column().take((reader.array("absences") == PRESENT).nonzero()[0])
            new = set(column.present_classes()) - labels
            if reader.bad_lines:
                new |= _lists_in(chunk) - labels
            labels |= new
            is_many = len(labels) > (MAX_CLASSES if column.is_whole() else _MAX_FRACTIONS)
            if is_many or any("," in label or ":" in label for label in new):
                task = infer_task(labels)
                if task in LIST_TASKS or (is_many and task == "regression"):
                    return task
    return infer_task(labels)


def _lists_in(chunk: Chunk) -> set[str]:
    headers = set(_LIST_HEADER.findall(chunk.text.first(chunk.size)))
    rows = (label_row("", 0, header.decode("utf-8-sig", "replace")) for header in headers)
    labels = {" ".join(row.words) for row in rows if row}
    return {label for label in labels if "," in label or ":" in label}
