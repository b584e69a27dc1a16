"""--dictionary: files of `word feature...` lines, whose features join each use of the word."""

import itertools
import os
from collections.abc import Callable
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.text import USUAL_CHUNK, Chunk, TextReader
from pyvw_kernels.memory import F32, U8, U32, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.classes import LabelReader
from pyvw_kernels.records.detail import Dictionary

_index_names = Kernel("labels.reading.index_names")

MAX_FEATURES = 4096  # for one word
_loaded: dict[str, Dictionary] = {}  # every thread's parser asks


def files(options: Options) -> list[tuple[int, str]]:
    """Each one's namespace and path."""
    folders = [*options.dictionary_path, ".", *os.get_exec_path()]
    found = []
    for value in options.dictionary:
        has_letter = len(value) > 2 and value[1] == ":"
        name = value[2 * has_letter :]
        paths = (os.path.join(folder, name) for folder in folders)
        if not (path := next(filter(os.path.isfile, paths), None)):
            raise DataError(
                f"cannot find the dictionary {name}\nname its folder with --dictionary_path"
            )
        found.append((os.fsencode(value)[0] if has_letter else ord(" "), path))
    return found


def describe(options: Options) -> list[list[int]]:
    """What a cache is known by."""
    stats = ((letter, os.stat(path)) for letter, path in files(options))
    return [[letter, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns] for letter, s in stats]


def load(options: Options, make_parser: Callable[[Options], Any]) -> Dictionary:
    key = repr((describe(options), options.hash, options.hash_seed))
    if (dictionary := _loaded.get(key)) is None:
        parser = make_parser(Options({"hash": options.hash, "hash_seed": options.hash_seed}))
        dictionary = _joined([(letter, *_read(path, parser)) for letter, path in files(options)])
        _loaded.clear()
        _loaded[key] = dictionary
    return dictionary


def _read(path: str, parser: Any) -> tuple[dict[bytes, int], Batch]:
    """Each word's example in the batch. As in vw, the first of a word's lines counts."""
    reader, chunk, batch, lines = TextReader(path), Chunk(), Batch(), []
    try:
        while reader.read(chunk, USUAL_CHUNK):
            lines += bytes(chunk.text.first(chunk.size)).removeprefix(b"\xef\xbb\xbf").splitlines()
    finally:
        reader.close()
    entries = [[*line.split(None, 1), b"", b""][:2] for line in lines]
    chunk.fill(b"".join(b"| " + features.partition(b"|")[0] + b"\n" for _, features in entries))
    if fault := parser.parse(chunk, batch):
        raise fault.error(path, 1)
    return {word: at for at, (word, rest) in reversed([*enumerate(entries)]) if rest}, batch


def _joined(parts: list[tuple[int, dict[bytes, int], Batch]]) -> Dictionary:
    words = list(dict.fromkeys(word for _, places, _ in parts for word in places))
    letters, hashes, values, starts = bytearray(), bytearray(), bytearray(), [0]
    one = bytes(Span.of(F32, [1]).bytes)
    for word in words:
        for letter, places, batch in (part for part in parts if word in part[1]):
            first, stop = (
                batch.segments[batch.examples[places[word] + at].first_segment] for at in (0, 1)
            )
            count = stop.first_feature - first.first_feature
            letters += bytes([letter]) * count
            hashes += batch.hashes.bytes[4 * first.first_feature : 4 * stop.first_feature]
            values += (
                batch.values.bytes[4 * first.first_value : 4 * stop.first_value] or one * count
            )
        starts.append(len(letters))
    longest = max((stop - start for start, stop in itertools.pairwise(starts)), default=0)
    if longest > MAX_FEATURES:
        raise DataError(
            f"a dictionary gives a word {longest:,} features; the limit is {MAX_FEATURES:,}"
        )
    index = LabelReader(
        names=Span(U8, over=bytearray(b"".join(words))),
        name_starts=Span.of(U32, itertools.accumulate(map(len, words), initial=0)),
        buckets=Span(U32, 4 << len(words).bit_length()),
    )
    _index_names(index)
    return Dictionary(
        words=index,
        longest=longest,
        starts=Span.of(U32, starts),
        letters=Span(U8, over=letters),
        hashes=Span(U32, over=hashes),
        values=Span(F32, over=values),
    )
