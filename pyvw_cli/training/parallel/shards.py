"""Splits input files into shards of whole lines, and maps a shard's line numbers back."""

import itertools
import os
import re
from collections.abc import Callable

from pyvw_cli.readers.decoding import is_plain
from pyvw_cli.readers.events import BLANK_LINE
from pyvw_cli.readers.text import LONGEST_LINE, Chunk, Piece, TextReader

# Rows that need shuffling may be sorted by label, so each shard then takes stripes from all over.
_STRIPES = 64
_LINE_END = re.compile(rb"\n|\r(?=[^\n])")
_MARK = "\0"  # in no path; a piece's name is its file's, this mark, and its number


def split(
    files: list[tuple[str, str]], count: int, *, is_striped: bool, in_events: bool = False
) -> list[list[Piece]]:
    """At most `count` shards of about equal size, from files given as a path and a name."""
    sizes = [os.path.getsize(path) for path, _ in files]
    total, parts = max(sum(sizes), 1), count * (_STRIPES if is_striped else 1)
    cuts = [total * part // parts for part in range(1, parts)]
    shards: list[list[Piece]] = [[] for _ in range(count)]
    loads, offset, numbers = [0] * count, 0, itertools.count()
    for (path, name), size in zip(files, sizes, strict=True):
        inside = [cut - offset for cut in cuts if offset < cut < offset + size]
        bounds = sorted(
            {0, size, *_line_starts(path, inside, BLANK_LINE if in_events else _LINE_END)}
        )
        for start, stop in itertools.pairwise(bounds):
            middle = offset + (start + stop) // 2
            shard = loads.index(min(loads)) if is_striped else middle * count // total
            name_of_piece = f"{name}{_MARK}{next(numbers)}"
            shards[shard].append(Piece.of(os.path.abspath(path), name_of_piece, start, stop, size))
            loads[shard] += stop - start
        offset += size
    return [shard for shard in shards if shard] or [[]]


def _line_starts(path: str, offsets: list[int], ending: re.Pattern[bytes]) -> list[int]:
    """The next line or event after each offset. A compressed or UTF-16 file cannot be cut."""
    starts = []
    with open(path, "rb") as file:
        for offset in offsets if is_plain(file.read(8)) else ():
            for size in (1 << 12, 1 << 18, LONGEST_LINE):
                if end := ending.search(os.pread(file.fileno(), size, offset - 1)):
                    starts.append(offset - 1 + end.end())
                    break
    return starts


def in_input_order(shards: list[list[Piece]]) -> list[Piece]:
    pieces = itertools.chain.from_iterable(shards)
    return sorted(pieces, key=lambda piece: int(piece.name.rpartition(_MARK)[2]))


def count_lines(piece: Piece) -> int:
    reader, chunk, count = TextReader(piece), Chunk(), 0
    while reader.read(chunk, 1 << 20):
        text = bytes(chunk.text.first(chunk.size))
        count += text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n")
    reader.close()
    return count


def relocate(message: str, pieces: list[Piece], lines_in: Callable[[list[Piece]], int]) -> str:
    """A message about a piece, as one about its file. Lines are counted only when one is named."""
    found = re.search(rf"{_MARK}(\d+)(?:(:|: [^\n]*near line )(\d+))?", message)
    if not found:
        return message
    place = ""
    if found[3]:
        number = first = int(found[1])
        while pieces[first].start:
            first -= 1
        place = f"{found[2]}{int(found[3]) + lines_in(pieces[first:number])}"
    return message[: found.start()] + place + message[found.end() :]
