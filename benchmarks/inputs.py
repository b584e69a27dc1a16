"""Named inputs, generated once and kept in a folder outside the checkout."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from xopen import xopen

from benchmarks import tutorial
from benchmarks.generators import CYRILLIC, clicks, numbers, text, words

FOLDER = Path(os.environ.get("PYVW_BENCH_DIR") or Path(tempfile.gettempdir(), "pyvw-bench"))
SIGNS = ["-1", "1"]


@dataclass(frozen=True)
class Dataset:
    """Blocks of whole lines. An endless input is cut at the size that the run asks for."""

    name: str
    blocks: Callable[[], Iterable[bytes]]
    endless: bool = True
    available: bool = True

    def path(self, megabytes: float, compression: str = "") -> Path:
        """`compression` is a file suffix: `.gz` or `.zst`."""
        stem = f"{self.name}-{megabytes:g}MB" if self.endless else self.name
        path = FOLDER / f"{stem}.vw{compression}"
        if not path.exists():
            print(f"generating {path}", file=sys.stderr)
            FOLDER.mkdir(parents=True, exist_ok=True)
            partial = path.with_name(f"partial-{os.getpid()}-{path.name}")
            with xopen(partial, "wb") as file:
                if compression:
                    with self.path(megabytes).open("rb") as plain:
                        shutil.copyfileobj(plain, file)
                else:
                    file.writelines(self._cut(int(megabytes * 1e6)))
            partial.rename(path)
        return path

    def _cut(self, size: int) -> Iterator[bytes]:
        for block in self.blocks():
            if self.endless and len(block) >= size:
                end = b"\n\n" if block.endswith(b"\n\n") else b"\n"  # of an event, or of a line
                yield block[: block.index(end, max(size - len(end), 0)) + len(end)]
                return
            yield block
            size -= len(block)


def _first_lines(source: Dataset, count: int) -> list[bytes]:
    return next(iter(source.blocks())).splitlines(keepends=True)[:count]


TEXT = Dataset("text", lambda: text(1, labels=SIGNS))
TOPICS = Dataset("topics10", lambda: text(2, classes=10))
CLICKS = Dataset("clicks", lambda: clicks(3))
TEXT_200 = Dataset("text-200-lines", lambda: _first_lines(TEXT, 200), endless=False)
TOPICS_200 = Dataset("topics10-200-lines", lambda: _first_lines(TOPICS, 200), endless=False)
IMDB = Dataset(
    "imdb",
    lambda: map(str.encode, tutorial.imdb("train")),
    endless=False,
    available=tutorial.DATASETS.is_dir(),
)

NARROW = Dataset("narrow", lambda: text(4, row_length=3, labels=SIGNS))
WIDE = Dataset("wide", lambda: text(5, row_length=10_000, labels=SIGNS))
LONG_NAMES = Dataset(
    "long-names", lambda: text(6, spelling=words(prefix="catalogue/section/item_"), labels=SIGNS)
)
NUMERIC_NAMES = Dataset("numeric-names", lambda: text(7, spelling=numbers, labels=SIGNS))
CYRILLIC_NAMES = Dataset("cyrillic", lambda: text(8, spelling=words(CYRILLIC), labels=SIGNS))
FLOAT_VALUES = Dataset("float-values", lambda: text(9, valued=True, labels=SIGNS))
TOPICS_2 = Dataset("topics2", lambda: text(10, classes=2))
TOPICS_20 = Dataset("topics20", lambda: text(11, classes=20))
TOPICS_1000 = Dataset("topics1000", lambda: text(12, classes=1000))
