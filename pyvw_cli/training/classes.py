"""`--oaa auto` and its kin: finds the class names in the input, before there is a model."""

import contextlib
import os
import re
import threading
import unicodedata

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import scratch_output
from pyvw_cli.core.native import loader
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import in_order, make_jobs
from pyvw_cli.labels.label_type import label_type_of
from pyvw_cli.options import rules
from pyvw_cli.options.classes import MAX_CLASSES, with_names
from pyvw_cli.options.declared import Options
from pyvw_cli.readers import parser
from pyvw_cli.readers.passes import cache_path, input_paths
from pyvw_cli.readers.sources import Job, TextSource
from pyvw_cli.readers.text import CopiedStream, is_regular
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.batch import LABELLED, UNLABELLED

_drop_features = Kernel("labels.scanning.drop_features")
_list_labels = Kernel("labels.scanning.list_labels")


def with_classes(options: Options) -> Options:
    """The options with `auto` replaced by a number of classes, and with their names.

    That uses up a pipe, so the options that this gives read a temporary copy of it.
    """
    given, names = options.given, options.class_names
    if not names:
        loader.load(parser.UNIT, _list_labels.unit)
        scan = _Scan(options)
        may_use_cache = not options.data and cache_path(options)
        paths = [] if may_use_cache and os.isatty(0) else input_paths(options)
        copies = tuple(map(scan.read, paths))
        if may_use_cache and not scan.has_text:
            names = _cached_names(options)
        else:
            given, names = given | {"data": copies}, in_natural_order(scan.names)
    if not names:
        raise DataError(
            "the input has no labelled example to find the classes in\n"
            "a line is `LABEL | features`, with a space before the bar"
        )
    if not options.class_names:
        _check_distinct(names)
    found = Options(with_names(given, names) | {options.class_option: len(names)})
    rules.check(found)
    return found


def names_in_files(options: Options) -> set[bytes]:
    loader.load(parser.UNIT, _list_labels.unit)
    scan = _Scan(options)
    for path in options.data:
        scan.read(path)
    return scan.names


def in_natural_order(names: set[bytes]) -> list[bytes]:
    """By value if all are whole numbers, and by their bytes otherwise."""
    are_numbers = all(re.fullmatch(rb"[-+]?\d{1,18}", name) for name in names)
    return sorted(sorted(names), key=int) if are_numbers else sorted(names)


def _check_distinct(names: list[bytes]) -> None:
    """An accent can be saved in two ways, which would make two classes that look the same."""
    seen: dict[str, bytes] = {}
    for name in names:
        composed = unicodedata.normalize("NFC", name.decode(errors="surrogateescape"))
        if seen.setdefault(composed, name) != name:
            raise DataError(
                f"the label {composed!r} is written in two Unicode forms\n"
                "make them one, as with `uconv -x nfc`"
            )


def _cached_names(options: Options) -> list[bytes]:
    from pyvw_cli.readers.cache import read_index

    path = cache_path(options)
    assert path
    with contextlib.suppress(OSError, ValueError, KeyError), open(path, "rb") as file:
        return [name.encode("latin-1") for name in read_index(file)["parsing"]["labels"]["names"]]
    raise DataError(
        f"the cache {path} is missing, damaged or holds no class names, and there is no input\n"
        "name the data with -d"
    )


class _ScanJob(Job):
    def __init__(self, options: Options) -> None:
        super().__init__()
        self.parser, self.is_json = parser.ChunkParser(options), options.reads_json
        self.labels: Span[int] = Span(U8)


class _Scan:
    def __init__(self, options: Options) -> None:
        self._options, self._examples_left = options, options.examples
        self.names: set[bytes] = set()
        self.has_text, self._name_pattern = False, re.compile(label_type_of(options).name_pattern)

    def read(self, path: str) -> str:
        """Add this input's names. Returns the path to read it by from now on."""
        if self._options.csv and not is_regular(path):
            raise DataError("auto reads --csv twice, so it needs a file; or give --named_labels")
        source = TextSource([path], self._options)
        copy = None if is_regular(path) else scratch_output()
        copying = threading.Lock()

        def fetch(job: _ScanJob) -> bool:
            has_lines = source.fetch(job)
            with copying:
                if job.fault:
                    job.chunk.size = 0
                if has_lines and copy and self._examples_left:
                    copy.write(job.chunk.text.first(job.chunk.size))
            return has_lines

        jobs = make_jobs(lambda: _ScanJob(self._options))
        with contextlib.closing(in_order(jobs, fetch, _parse, may_stall=source.may_stall)) as ready:
            for job in ready:
                source.finish(job)
                self._collect(job)
                if not self._examples_left:
                    break
        with copying:  # a reader that is still waiting on the pipe adds nothing after this
            return CopiedStream.of(path, copy.descriptor) if copy else path

    def _collect(self, job: _ScanJob) -> None:
        self.has_text, count = True, job.batch.count
        if self._examples_left >= 0:
            count = self._count_within_limit(job)
        if job.fault and self._examples_left and not self._options.skip_bad_lines:
            raise job.fault.error(job.name, job.first_line)
        if len(job.labels) < job.chunk.size:
            job.labels = Span(U8, 2 * job.chunk.size)
        size = _list_labels(job.parser.state, job.chunk.text, job.batch, count, job.labels)
        for label in set(bytes(job.labels.first(size)).split(b"\n")):
            self.names.update(self._name_pattern.findall(label))
        if len(self.names) > MAX_CLASSES:
            raise DataError(f"{job.name} has over {MAX_CLASSES:,} different labels")

    def _count_within_limit(self, job: Job) -> int:
        for index in range(job.batch.count):
            if not self._examples_left:
                return index
            self._examples_left -= job.batch.examples[index].role in (LABELLED, UNLABELLED)
        return job.batch.count


def _parse(job: _ScanJob) -> None:
    if not job.is_json:
        job.chunk.size = _drop_features(job.chunk.text, job.chunk.size)
    job.fault = job.parser.parse(job.chunk, job.batch) or job.fault
