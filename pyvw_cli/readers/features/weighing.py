"""A model's statistics, and the weighing of features that they lead to."""

import math
import threading
from collections.abc import Callable, Iterator

from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.options import statistics as settings
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.features import counts as tables
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.features import CONSTANT_HASH, Features
from pyvw_kernels.records.statistics import Weighing
from pyvw_kernels.records.table import MIN_BUCKETS, Block

_merge, _weigh = Kernel("features.weighing.merge"), Kernel("features.weighing.weigh")
_set_factors = Kernel("features.counting.set_factors")

_UNTRACED: Span[int] = Span(U32)


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.block = Block()


def _reserve(scratch: Block, features: Features, target: Features) -> None:
    room = features.room + SLACK
    scratch.reserve(rows=room, values=room, lasts=room, buckets=max(4 * room, MIN_BUCKETS))
    target.reserve(starts=len(features.starts), hashes=room, values=room)


class Statistics:
    def __init__(self, options: Options, row_count: int) -> None:
        self._options, self._scratch = options, _Scratch()
        self.weighing = Weighing(
            row_mask=row_count - 1,
            constant_row=-1 if options.noconstant else CONSTANT_HASH % row_count,
            is_presence=options.presence or options.given.get("nbsvm", 0),
            is_sublinear=options.tfidf,
            has_unit_length=options.tfidf or options.given.get("nbsvm", 0),
        )
        self.has_frequencies = settings.needs_frequencies(options)
        # NBSVM's counts end up in its weights.
        self.is_stored = self.has_frequencies or options.given.get("naive_bayes", 0)
        classes = (
            (options.given.get("oaa", 0) or 2)
            if options.given.get("naive_bayes", 0) or options.given.get("nbsvm", 0)
            else 0
        )
        is_needed = self.is_stored or settings.counts_first(options)
        self.counts = tables.new_counts(row_count * is_needed, classes, self.has_frequencies)

    def merge(self, features: Features, target: Features, origins: Span[int] = _UNTRACED) -> None:
        """Put each of an example's rows in the target once, with its summed value."""
        _reserve(self._scratch.block, features, target)
        _merge(self.weighing, features, target, self._scratch.block, origins)

    def weigh(self, features: Features, target: Features, origins: Span[int] = _UNTRACED) -> None:
        """Put the features in the target, which may be themselves, as a learner sees them."""
        self.merge(features, target, origins)
        _weigh(self.weighing, target, origins)

    def prepare_calls(self, features: Features) -> list[PreparedCall]:
        """Those of `weigh`, in place."""
        _reserve(scratch := Block(), features, features)
        return [
            _merge.prepare(self.weighing, features, features, scratch, _UNTRACED),
            _weigh.prepare(self.weighing, features, _UNTRACED),
        ]

    def settle(self) -> bool:
        """Follow a change in the document frequencies. Returns whether any feature is kept."""
        options, counts = self._options, self.counts
        if not self.has_frequencies:
            return True
        fewest, most = (
            limit * counts.examples if isinstance(limit, float) else limit
            for limit in (options.min_df, options.max_df)
        )
        self.weighing.factors = Span(F32, counts.row_count)
        # A fraction such as 0.07 of 100 examples must not miss 7 by a rounding.
        fewest, most = math.ceil(round(fewest, 6)), math.floor(round(most, 6))
        return _set_factors(counts, self.weighing, float(fewest), float(most), options.tfidf) > 0

    def section(self) -> Iterator[bytes | memoryview]:
        return tables.section(self.counts) if self.is_stored else iter(())

    def read_section(self, read: Callable[[int], bytes]) -> None:
        if self.is_stored:
            tables.read_section(self.counts, read)
            self.settle()
