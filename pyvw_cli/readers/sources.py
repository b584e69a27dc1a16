"""Where a pass's batches come from."""

import contextlib
import functools
import os
from collections.abc import Callable, Generator
from typing import Any, Protocol

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.machine import core_count
from pyvw_cli.core.pipeline import in_order, make_jobs
from pyvw_cli.labels.label_type import label_type_of
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.label_features import LabelFeatures
from pyvw_cli.readers.parser import Fault, TextParser
from pyvw_cli.readers.text import (
    LONGEST_LINE,
    SMALL_CHUNK,
    USUAL_CHUNK,
    Chunk,
    LineTooLongError,
    TextReader,
    chunk_bytes,
    is_regular,
)
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.table import Block

_BLOCK_LANES, _MIN_CHUNK, _MAX_SCALE = 500_000, 20_000, 8


class Job:
    """The buffers that carry one piece of the input from its source to the learner."""

    def __init__(self) -> None:
        self.chunk, self.batch, self.block = Chunk(), Batch(), Block()
        self.name = ""  # of the input
        self.starts_input = False
        self.first_line = 1
        self.fault: Fault | None = None  # the bad line that follows the batch, or was skipped
        self.input_bytes = 0
        self.text_bytes = 0  # as read: parsing JSON leaves less in the chunk
        self.cache_place = (0, 0, 0)  # offset, size and checksum
        self.cached_lengths: dict[str, int] = {}
        # Shuffled examples were validated earlier, and their lines count through all the inputs.
        self.shuffled_inputs: list[tuple[int, str]] = []  # the lines before each, and its name


class Source(Protocol):
    """One pass over the input, as the two stages of `pipeline.in_order`."""

    may_stall: bool

    def fetch(self, job: Job) -> bool: ...

    def load(self, job: Job) -> None: ...

    def finish(self, job: Job) -> None:
        """Called for each loaded job, in order."""


class TextSource:
    def __init__(self, paths: list[str], options: Options, first: TextReader | None = None) -> None:
        """`first` is the first path's reader, if that is open already."""
        self.may_stall = not all(map(is_regular, paths))
        self._paths, self._reader = paths[bool(first) :], first
        self._open: Callable[[str], Any] = TextReader
        if options.csv:
            from pyvw_cli.readers.csv_rows import CsvReader

            if first:
                raise UsageError("--csv with a cache needs its input named with -d")
            self._open = functools.partial(CsvReader, options=options)
        self._parser, self._bytes_read = TextParser(options), 0
        self._size = 0 if self.may_stall else sum(map(os.path.getsize, paths))
        # A chunk should stay in the processor's cache. Later passes are quick over each chunk,
        # so that handing it on costs more.
        self._max_bytes = USUAL_CHUNK * (2 if options.passes > 1 else 1)
        # Under --hogwild every core waits on each chunk's serial steps, so chunks grow with cores.
        self._scale = min(max(core_count() // 2, 1), _MAX_SCALE) if options.hogwild else 1
        label_type = label_type_of(options)
        self._in_events = label_type.spans_lines
        self._takes_label_features = self._in_events and label_type.takes_label_features
        self._label_features: LabelFeatures | None = None
        self._is_new_input, self._position, self._next_line = True, 0, 1

    def fetch(self, job: Job) -> bool:
        while self._reader or self._paths:
            if self._reader is None:
                self._reader = self._open(self._paths.pop(0))
                self._is_new_input, self._position = True, 0
            if self._takes_label_features and self._is_new_input:
                self._label_features = LabelFeatures(self._reader.path)
            job.name, job.starts_input, job.fault = self._reader.name, self._is_new_input, None
            most = min(self._max_bytes, _bytes_a_block(job)) * self._scale
            wanted = chunk_bytes(max(self._size, self._bytes_read), most)
            try:
                has_lines = self._reader.claim(job.chunk, wanted, in_events=self._in_events)
            except LineTooLongError as error:
                has_lines, job.fault = True, Fault(0, 1, str(error))
            if has_lines:
                job.text_bytes = job.chunk.size
                self._bytes_read += job.chunk.size
                position = self._reader.position()
                job.input_bytes = position - self._position if position else job.chunk.size
                self._is_new_input, self._position = False, position
                if self._label_features and not job.fault:
                    self._label_features.apply(job.chunk)
                return True
            if self._label_features:
                self._label_features.check_used()
            self._reader = None
        return False

    def load(self, job: Job) -> None:
        if job.fault:
            job.chunk.size = 0
        job.fault = self._parser.parse(job.chunk, job.batch) or job.fault

    def finish(self, job: Job) -> None:
        job.first_line = 1 if job.starts_input else self._next_line
        self._next_line = job.first_line + job.batch.line_count
        if job.fault and job.chunk.size == 0:
            raise job.fault.error(job.name, job.first_line)


def _bytes_a_block(job: Job) -> int:
    """How much text one block holds, going by the job's last. The learner would expand the rest."""
    block = job.block
    if not job.batch.count:  # a large first block would take memory that the later ones never use
        return SMALL_CHUNK
    if not block.count:
        return LONGEST_LINE
    covered = job.text_bytes * block.count // job.batch.count
    return max(covered * _BLOCK_LANES // max(block.starts[block.count], 1), _MIN_CHUNK)


def parsed_jobs(source: Source, options: Options) -> Generator[Job, None, None]:
    """The source's jobs in order. A bad line is raised after the job of the lines before it."""
    jobs = in_order(make_jobs(Job), source.fetch, source.load, may_stall=source.may_stall)
    with contextlib.closing(jobs):
        for job in jobs:
            source.finish(job)
            yield job
            if job.fault and not options.skip_bad_lines:
                raise job.fault.error(job.name, job.first_line)


def example_error(job: Job, index: int, message: str) -> DataError:
    line = job.batch.examples[index].line
    for lines_before, name in reversed(job.shuffled_inputs):
        if lines_before <= line:
            return Fault(line - lines_before, 1, message).error(name, 1)
    return Fault(line, 1, message).error(job.name, job.first_line)
