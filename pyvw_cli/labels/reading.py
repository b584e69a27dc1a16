"""The parser's second step, for labels that are names or lists."""

import itertools
from typing import Any

from pyvw_cli.core.native import store
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import first_class, task_kind
from pyvw_cli.options.declared import Options
from pyvw_kernels.memory import I64, U8, U32, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.parsing import Parser

_index_names = Kernel("classes.reading.index_names")
_read_labels = Kernel("classes.reading.read_labels")
UNIT = _read_labels.unit


def pack_names(names: list[bytes]) -> tuple[Span[int], Span[int]]:
    """The names end to end, and where each starts."""
    starts = itertools.accumulate(map(len, names), initial=0) if names else ()
    return Span(U8, over=bytearray(b"".join(names))), Span.of(U32, starts)


def describe(options: Options) -> dict[str, Any]:
    """What the labels in a cache depend on."""
    return {
        "reader": store.source_checksum(UNIT),
        "kind": task_kind(options),
        "classes": options.classes,
        "names": [name.decode("latin-1") for name in options.class_names],
        "skips_unknown": options.skip_bad_lines and not options.testonly,
    }


class Labeller:
    def __init__(self, options: Options) -> None:
        names = options.class_names
        self._reader = reader = LabelReader(
            kind=task_kind(options), first_class=first_class(options)
        )
        reader.refuses_unknown = not options.testonly
        reader.last_list = Span(I64, (options.classes + 1) * options.has_lists)
        reader.names, reader.name_starts = pack_names(names)
        reader.buckets = Span(U32, 4 << len(names).bit_length())
        _index_names(reader)

    def read(self, parser: Parser, text: Span[int], batch: Batch) -> None:
        if self._reader.last_list:
            batch.reserve(costs=len(batch.examples))
        _read_labels(self._reader, parser, text, batch)
