"""The names of features, by their row in the weight table.

    names = FeatureNames(model.options, model.table.row_count)
    names.read(["train.vw"])
    names.get(row)  # "title^word", or None

A row is a feature's hash modulo the row count; vw's index is `row << width_bits | slot`.
"""

import contextlib
from collections.abc import Callable, Iterator

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native import loader
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.features import detail
from pyvw_cli.readers.features.detail import DetailedExpander
from pyvw_cli.readers.features.expander import ExampleError
from pyvw_cli.readers.sources import TextSource, parsed_jobs
from pyvw_cli.training.readable.buffers import grow
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.features import Features
from pyvw_kernels.records.readable import Names, Text

_collect = Kernel("readable.collecting.collect")
_index, _find = Kernel("readable.collecting.index"), Kernel("readable.collecting.find")
UNITS = [_collect.unit, detail.UNIT, "features.rewriting"]

TRACED_ROOM = 1 << 15  # features whose trace stays in the processor's cache


def with_names(options: Options) -> Options:
    """Options under which the parser leaves in each batch what `FeatureNames.add` needs."""
    return Options({"invert_hash": "-"} | options.given)


class FeatureNames:
    """Where several features share a row, the first in the text gives the name, as in vw."""

    def __init__(self, options: Options, row_count: int, room: int = TRACED_ROOM) -> None:
        if options.dictionary:
            raise UsageError("the features of --dictionary have no names")
        loader.load(*UNITS)
        self._options, self._expander = options, DetailedExpander(options, room, True)
        self._names, self.text = Names(row_count=row_count), Text()
        self._names.reserve(is_named=-(-row_count // 64), first_ranks=-(-row_count // 64), starts=1)
        self._indexed_count = 0
        self.fold: Callable[[Features], None] = lambda _features: None  # as `Weights.fold`

    def read(self, paths: list[str]) -> None:
        """Learn the names in these inputs, in one pass. `-` is standard input."""
        source = TextSource(paths, with_names(self._options))
        left = self._options.examples
        with contextlib.closing(parsed_jobs(source, self._options)) as jobs:
            for job in jobs:
                self.add(job.batch)
                if 0 <= left <= job.batch.count:
                    return
                left -= job.batch.count * (left > 0)

    def add(self, batch: Batch) -> None:
        """Learn the names in a batch that was parsed `with_names`, while its chunk lasts."""
        names, text, expander, first = self._names, self.text, self._expander, 0
        while first < batch.count:
            try:
                features = expander.expand(batch, first, batch.count)
            except ExampleError:  # no model has learned from it, and a learner reports it
                first += 1
                continue
            self.fold(features)
            for name in ("rows", "starts"):
                grow(names, name, names.count + features.room + 1, names.count + 1)
            while size := _collect(names, text, expander.config, batch, features, expander.detail):
                grow(text, "bytes", size + SLACK, text.size)
            first += features.count

    def indexed(self) -> Names:
        """For kernels, which look a row up with `readable.finding` and read its name in `text`."""
        if self._indexed_count < self._names.count:
            self._indexed_count = self._names.count
            self._names.reserve(by_rank=self._names.count)
            _index(self._names)
        return self._names

    def __len__(self) -> int:
        return self._names.count

    def items(self) -> Iterator[tuple[int, bytes]]:
        """Each row and its name, in the order that they were seen."""
        names, text = self._names, self.text.bytes.bytes
        for number in range(names.count):
            yield names.rows[number], bytes(text[names.starts[number] : names.starts[number + 1]])

    def get(self, row: int) -> str | None:
        names = self.indexed()
        if (number := _find(names, int(row))) < 0:
            return None
        name = self.text.bytes.bytes[names.starts[number] : names.starts[number + 1]]
        return bytes(name).decode(errors="replace")
