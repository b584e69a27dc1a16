"""--shuffle: examples in a new random order for each pass, in bounded memory.

Examples gather in a window. If they all fit, a pass is a permutation of it. If not, each full
window goes to a scratch file as small pieces, each a random sample of the window. A pass then
refills the window from pieces of the whole file, drawn at random, and permutes each filling.
Every boundary falls at an example, so the order does not depend on how the input arrived.
"""

import random
from array import array
from collections.abc import Iterator

from pyvw_cli.core.files import Output, scratch_output
from pyvw_cli.core.machine import setting
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.cache import Cache, CacheSource, CachingSource
from pyvw_cli.readers.sources import Job
from pyvw_kernels.memory import I64, U32, Span
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.shuffling import Selection

_permute, _measure = Kernel("parsing.shuffling.permute"), Kernel("parsing.shuffling.measure")
_append = Kernel("parsing.shuffling.append")
UNIT = _permute.unit

_ARRAYS = ("examples", "segments", "hashes", "values", "tags", "costs")
_PIECES_IN_WINDOW = 512
_UNLIMITED = 1 << 62


class _Filling:
    """Appends examples to a batch, which it first empties."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self._selection = batch, Selection()
        batch.count = batch.line_count = batch.missing_values = 0

    @property
    def size(self) -> int:
        return self._selection.size

    def take(self, source: Batch, wanted: Selection, size_limit: int) -> None:
        """Append wanted examples until the size reaches the limit. The rest stay wanted."""
        selection = self._selection
        selection.order, selection.line_offset = wanted.order, wanted.line_offset
        selection.first, selection.stop = wanted.first, wanted.stop
        _measure(source, selection, size_limit)
        for name in _ARRAYS:
            old, needed = getattr(self.batch, name), getattr(selection, name) + SLACK
            if len(old) < needed:
                self.batch.reserve(**{name: 4 * needed if len(old) else 2 * needed})
                getattr(self.batch, name).first(len(old))[:] = old.bytes
        _append(source, selection, self.batch)
        wanted.first = selection.stop


class _Dealer:
    """A source of the examples of some windows, each in the order given."""

    may_stall = False

    def __init__(
        self, shuffler: "Shuffler", windows: Iterator[tuple[Batch, Selection]], size: int
    ) -> None:
        self._shuffler, self._windows, self._size = shuffler, windows, size
        self._window, self._wanted = Batch(), Selection()

    def fetch(self, job: Job) -> bool:
        while self._wanted.first == self._wanted.stop:
            if (following := next(self._windows, None)) is None:
                return False
            self._window, self._wanted = following
        _Filling(job.batch).take(self._window, self._wanted, self._size)
        self._shuffler.describe(job)
        return True

    def load(self, job: Job) -> None:
        pass

    def finish(self, job: Job) -> None:
        pass


class Shuffler:
    """Give it validated examples with `add`, then read any number of passes. Close it."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._window_bytes = setting("PYVW_SHUFFLE_BYTES", 128 << 20)
        self._window = _Filling(Batch())
        self._namespaces: Span[int] = Span(I64, 256)
        self._inputs: list[tuple[int, str]] = []
        self._line_count = self._example_count = self._input_bytes = 0
        self._scratch: Output | None = None
        self._pieces = array("q")  # for each: its place in the file, then its arrays' lengths
        self._piece = Job()

    def add(self, job: Job, count: int) -> None:
        """Take the first `count` examples of the job's batch."""
        if job.first_line == 1:
            self._inputs.append((self._line_count, job.name))
        wanted = Selection(stop=count, line_offset=self._line_count)
        self._line_count += job.batch.line_count
        self._example_count += count
        self._input_bytes += job.input_bytes
        for letter, seen in enumerate(job.batch.namespaces.bytes.cast("q")):
            if seen:
                self._namespaces[letter] = seen
        while wanted.first < count:
            if self._window.size >= self._window_bytes:
                self._spill()
            self._window.take(job.batch, wanted, self._window_bytes)

    def describe(self, job: Job) -> None:
        """Complete a job whose batch holds shuffled examples."""
        job.name, job.fault, job.shuffled_inputs = self._inputs[0][1], None, self._inputs
        job.input_bytes = self._input_bytes * job.batch.count // self._example_count
        job.batch.reserve(namespaces=len(self._namespaces))
        job.batch.namespaces.bytes[:] = self._namespaces.bytes

    def next_source(self, seed: str | None = None) -> _Dealer:
        if self._scratch and self._window.batch.count:
            self._spill()
        if seed is not None:
            self._random.seed(seed)
        windows = self._refillings() if self._scratch else iter([self._permuted()])
        return _Dealer(self, windows, 1 << 17)

    def close(self) -> None:
        if self._scratch:
            self._scratch.discard()

    def _order(self, count: int) -> Span[int]:
        order: Span[int] = Span(U32, over=bytearray(self._random.randbytes(4 * count)))
        _permute(order)
        return order

    def _permuted(self) -> tuple[Batch, Selection]:
        batch = self._window.batch
        return batch, Selection(order=self._order(batch.count), stop=batch.count)

    def _spill(self) -> None:
        piece, size = self._piece, self._window_bytes // _PIECES_IN_WINDOW
        dealer = _Dealer(self, iter([self._permuted()]), size)
        if self._scratch is None:
            self._scratch = scratch_output()
            self._writer = CachingSource(dealer, self._scratch)
        while dealer.fetch(piece):
            self._writer.load(piece)
            self._pieces.extend((*piece.cache_place, *piece.cached_lengths.values()))
        self._window = _Filling(self._window.batch)

    def _refillings(self) -> Iterator[tuple[Batch, Selection]]:
        assert self._scratch
        piece, reader = self._piece, CacheSource(Cache(self._scratch.descriptor, []))
        width = len(piece.cache_place) + len(piece.cached_lengths)
        order = self._order(len(self._pieces) // width)
        for at in range(len(order)):
            start = order[at] * width
            offset, size, checksum, *lengths = self._pieces[start : start + width]
            piece.cache_place = offset, size, checksum
            piece.cached_lengths = dict(zip(piece.cached_lengths, lengths, strict=True))
            reader.load(piece)
            piece.batch.count = piece.cached_lengths["examples"] - 1
            wanted = Selection(stop=piece.batch.count)
            self._window.take(piece.batch, wanted, _UNLIMITED)
            if self._window.size >= self._window_bytes or at == len(order) - 1:
                yield self._permuted()
                self._window = _Filling(self._window.batch)
