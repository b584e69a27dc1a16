"""The rows that trials learn from and are scored on, parsed once and shared between threads."""

import contextlib
import copy
import json
import threading
from collections.abc import Iterator

import numpy as np

from pyvw_cli.options.declared import Options
from pyvw_cli.readers import parser
from pyvw_cli.readers.passes import Passes
from pyvw_cli.readers.sources import Job, Source, TextSource, parsed_jobs

_HELD_OUT_SHARE = 0.2


class _Side(TextSource):
    """One side of a seeded split. The other's lines are blank, so errors name the right line."""

    def __init__(self, paths: list[str], options: Options, seed: int, is_held_out: bool) -> None:
        super().__init__(paths, options)
        # Drawing by lot, unlike every fifth row, cannot fall in step with the labels.
        self._lots, self._is_held_out = np.random.default_rng(seed), is_held_out

    def fetch(self, job: Job) -> bool:
        if not super().fetch(job):
            return False
        if not job.fault:
            lines = bytes(job.chunk.text.first(job.chunk.size)).splitlines()
            numbers = _event_numbers(lines) if self._in_events else np.arange(len(lines))
            lots = np.append(self._lots.random(numbers.max(initial=-1) + 1), 0)
            is_kept = (lots[numbers] < _HELD_OUT_SHARE) == self._is_held_out
            kept = (line * keep for line, keep in zip(lines, is_kept.tolist(), strict=True))
            job.chunk.fill(b"\n".join(kept) + b"\n")
        return True


def _event_numbers(lines: list[bytes]) -> np.ndarray:
    """For each line. Blank lines go with the event before them, or are -1."""
    is_filled = np.array([bool(line.strip()) for line in lines], int)
    return np.cumsum(np.diff(is_filled, prepend=0) == 1) - 1


class Split:
    """Some rows. Their batches stay in a temporary file, so memory does not grow with them."""

    def __init__(self, paths: list[str], seed: int = 0, is_held_out: bool | None = None) -> None:
        """All rows of the files, or with `is_held_out`, that side of them."""
        self._paths, self._seed, self._is_held_out = paths, seed, is_held_out
        self._parsed: dict[str, Passes] = {}
        self._lock, self._open = threading.Lock(), contextlib.ExitStack()

    def passes(self, options: Options) -> Passes:
        """For one trial. Only a flag that changes parsing, such as --hash, parses again."""
        key = json.dumps(parser.describe(options), default=repr)
        with self._lock:
            if key not in self._parsed:
                self._parsed[key] = self._parse(Options(options.given | {"data": self._paths}))
        passes = copy.copy(self._parsed[key])
        passes.options = options
        return passes

    def _parse(self, options: Options) -> Passes:
        passes = self._open.enter_context(Passes(options, repeats=True, text=self._text))
        for _ in parsed_jobs(passes.next_source(), options):  # which fills the cache
            pass
        passes.end_pass()
        return passes

    def _text(self, paths: list[str], options: Options, _first: object = None) -> Source:
        if self._is_held_out is None:
            return TextSource(paths, options)
        return _Side(paths, options, self._seed, self._is_held_out)

    def close(self) -> None:
        self._open.close()


@contextlib.contextmanager
def two_splits(paths: list[str], scored: list[str], seed: int) -> Iterator[tuple[Split, Split]]:
    """Rows to learn from, and rows to score on: those of `scored`, or else a share held out."""
    if scored:
        training, testing = Split(paths), Split(scored)
    else:
        training, testing = Split(paths, seed, False), Split(paths, seed, True)
    with contextlib.closing(training), contextlib.closing(testing):
        yield training, testing
