"""The parser's second step, for labels that are more than a number."""

from typing import Any

from pyvw_cli.core.native import store
from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.labels.label_type import LabelType
from pyvw_kernels.memory import I64, U32, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.parsing import Parser

_index_names = Kernel("labels.reading.index_names")


def units(label_type: LabelType) -> list[str]:
    return [Kernel(label_type.reader).unit] + [_index_names.unit] * bool(label_type.task.names)


def describe(label_type: LabelType) -> dict[str, Any]:
    """What the labels in a cache depend on."""
    options = label_type.options
    return {
        "reader": [label_type.reader, store.source_checksum(Kernel(label_type.reader).unit)],
        "classes": options.classes,
        "names": [name.decode("latin-1") for name in options.class_names],
        "skips_unknown": options.skip_bad_lines and not options.testonly,
    }


class LabelParser:
    def __init__(self, label_type: LabelType) -> None:
        task, self._is_list = label_type.task, label_type.is_list
        self._read_labels = Kernel(label_type.reader)
        self._reader = reader = LabelReader(first_class=task.first_class)
        reader.refuses_unknown = not label_type.options.testonly
        reader.last_list = Span(I64, (task.classes + 1) * (self._is_list and task.has_classes))
        reader.names, reader.name_starts = task.names, task.name_starts
        if task.names:
            reader.buckets = Span(U32, 4 << task.classes.bit_length())
            _index_names(reader)

    def read(self, parser: Parser, text: Span[int], batch: Batch) -> None:
        if self._is_list:
            batch.reserve(costs=len(batch.examples))
        self._read_labels(self._reader, parser, text, batch)

    def prepare_call(self, parser: Parser, text: Span[int], batch: Batch) -> PreparedCall:
        batch.reserve(costs=len(batch.examples) * self._is_list)
        return self._read_labels.prepare(self._reader, parser, text, batch)
