"""The cache: parsed batches, kept on disk for later passes and runs.

Layout: the magic, the batches in any order, a JSON index, then the index's size and checksum.
The index names what the batches were made from. A cache that does not match, or is damaged
anywhere, is rebuilt.
"""

import contextlib
import json
import os
import struct
import threading
from typing import Any, BinaryIO

from zlib_ng.zlib_ng import crc32

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.core.native import store
from pyvw_cli.core.pipeline import in_order, make_jobs
from pyvw_cli.core.version import __version__
from pyvw_cli.readers.sources import Job, Source
from pyvw_cli.readers.text import Piece
from pyvw_kernels.records.batch import SLACK, Batch

MAGIC = b"pyvw cache\n"
_FOOTER = struct.Struct("<QI")
_COUNTS = ("count", "line_count", "missing_values")


def _used_lengths(batch: Batch) -> dict[str, int]:
    last_example = batch.examples[batch.count]
    last_segment = batch.segments[last_example.first_segment]
    names = {"text": batch.kept_text_size, "words": last_segment.first_feature}
    return {
        "examples": batch.count + 1,
        "segments": last_example.first_segment + 1,
        "hashes": last_segment.first_feature,
        "values": last_segment.first_value,
        "tags": last_example.first_tag_byte,
        "costs": last_example.first_cost,
        "namespaces": len(batch.namespaces),
        **(names if batch.kept_text_size else {}),
    }


def describe_parsing(settings: dict[str, Any]) -> dict[str, Any]:
    """What a cache's content depends on, beside the input."""
    parser = store.source_checksum("parsing.lines")
    return {"version": __version__, "parser": parser, **settings}


def describe_inputs(paths: list[str]) -> list[list[int]]:
    """Any write to a file moves its change time, even if its modification time is put back."""
    files = [[s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns] for s in map(os.stat, paths)]
    pieces = (path for path in paths if isinstance(path, Piece))
    return files + [[p.start, p.stop, crc32(os.fsencode(p.name))] for p in pieces]


def check_replaceable(path: str) -> None:
    """A slip in --cache_file must not cost the user a data file or a model."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise UsageError(f"the cache must be a regular file, and {path} is not")
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        start = file.read(20)
        is_vw_cache = start[1:8] == bytes(7) and b"\0c" in start[8:]
        if not (MAGIC.startswith(start[: len(MAGIC)]) or is_vw_cache or path.endswith(".cache")):
            raise UsageError(f"--cache_file {path} would overwrite a file that is not a cache")


class Cache:
    """An open, whole cache. It stays readable even if another run replaces the file."""

    def __init__(self, descriptor: int, entries: list[dict[str, Any]]) -> None:
        self.descriptor, self.entries = descriptor, entries

    @staticmethod
    def open(path: str, parsing: dict[str, Any], inputs: list[list[int]] | None) -> "Cache | None":
        """The cache, if it is intact and made in this way from these inputs (None: from any)."""
        try:
            with open(path, "rb") as file:
                index = read_index(file)
                if index["parsing"] != parsing or inputs not in (None, index["inputs"]):
                    return None
                _verify(file.fileno(), index["entries"])
                return Cache(os.dup(file.fileno()), index["entries"])
        except (OSError, ValueError):
            return None


def read_index(file: BinaryIO) -> dict[str, Any]:
    """Raises OSError or ValueError if it is damaged."""
    file.seek(-_FOOTER.size, os.SEEK_END)
    size, checksum = _FOOTER.unpack(file.read())
    file.seek(-_FOOTER.size - size, os.SEEK_END)
    text = file.read(size)
    if crc32(text) != checksum:
        raise ValueError("a damaged index")
    return json.loads(text)


def _verify(descriptor: int, entries: list[dict[str, Any]]) -> None:
    def verify(job: Job) -> None:
        offset, size, checksum = job.cache_place
        job.chunk.reserve(size)
        content = job.chunk.text.first(size)
        if os.preadv(descriptor, [content], offset) != size or crc32(content) != checksum:
            raise ValueError("a damaged batch")

    source = CacheSource(Cache(descriptor, entries))
    for _ in in_order(make_jobs(Job), source.fetch, verify, may_stall=False):
        pass


class CacheSource:
    may_stall = False

    def __init__(self, cache: Cache) -> None:
        self._descriptor, self._entries = cache.descriptor, iter(cache.entries)

    def fetch(self, job: Job) -> bool:
        entry = next(self._entries, None)
        if entry is not None:
            job.name, job.first_line, job.input_bytes = entry["origin"]
            job.fault, job.cache_place, job.cached_lengths = None, entry["place"], entry["lengths"]
            for name, count in zip(_COUNTS, entry["counts"], strict=True):
                setattr(job.batch, name, count)
        return entry is not None

    def load(self, job: Job) -> None:
        lengths = job.cached_lengths
        job.batch.reserve(
            **{
                name: 2 << (n + SLACK).bit_length()
                for name, n in lengths.items()
                if name != "namespaces"
            },
            namespaces=256,
        )
        parts = [getattr(job.batch, name).first(length) for name, length in lengths.items()]
        if os.preadv(self._descriptor, parts, job.cache_place[0]) != job.cache_place[1]:
            raise DataError("the cache was cut short while it was in use")

    def finish(self, job: Job) -> None:
        pass


class CachingSource:
    """Passes another source's batches on, and writes them down."""

    def __init__(self, source: Source, output: Output) -> None:
        self.may_stall, self.fetch = source.may_stall, source.fetch
        self._source, self._output = source, output
        self._entries: list[dict[str, Any]] = []
        self._end, self._lock = len(MAGIC), threading.Lock()
        output.write(MAGIC, 0)

    def load(self, job: Job) -> None:
        self._source.load(job)
        job.cached_lengths = _used_lengths(job.batch)
        parts = [getattr(job.batch, name).first(n) for name, n in job.cached_lengths.items()]
        size, checksum = sum(map(len, parts)), 0
        with self._lock:
            offset, self._end = self._end, self._end + size
        at = offset
        for part in parts:
            self._output.write(part, at)
            at, checksum = at + len(part), crc32(part, checksum)
        job.cache_place = (offset, size, checksum)

    def finish(self, job: Job) -> None:
        self._source.finish(job)
        self._entries.append(
            {
                "place": job.cache_place,
                "lengths": job.cached_lengths,
                "counts": [getattr(job.batch, name) for name in _COUNTS],
                "origin": [job.name, job.first_line, job.input_bytes],
            }
        )

    def complete(self, parsing: dict[str, Any], inputs: list[list[int]] | None) -> Cache:
        """Write the index. The caller then commits the output, or lets a temporary one go."""
        text = json.dumps({"parsing": parsing, "inputs": inputs, "entries": self._entries}).encode()
        self._output.write(text + _FOOTER.pack(len(text), crc32(text)), self._end)
        return Cache(os.dup(self._output.descriptor), self._entries)
