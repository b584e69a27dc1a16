"""An input, generated once and kept in a folder outside the checkout."""

import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from xopen import xopen

_DEFAULT_FOLDER = Path(tempfile.gettempdir(), "pyvw-bench")
FOLDER = Path(os.environ.get("PYVW_BENCH_DIR") or _DEFAULT_FOLDER).resolve()


@dataclass(frozen=True)
class Dataset:
    """Blocks of whole lines, for a seed. An endless input is cut at the size that is asked for."""

    name: str
    blocks: Callable[[int], Iterable[bytes]]
    endless: bool = True

    def path(self, megabytes: float = 0, seed: int = 0, compression: str = "") -> Path:
        """`compression` is a file suffix: `.gz` or `.zst`."""
        stem = self.name + f"-{megabytes:g}MB" * self.endless + f"-seed{seed}" * bool(seed)
        path = FOLDER / f"{stem}.vw{compression}"
        if not path.exists():
            blocks = self.blocks(seed)
            print(f"generating {path}", file=sys.stderr)
            with scratch() as folder:
                with xopen(folder / path.name, "wb") as file:
                    if compression:
                        with self.path(megabytes, seed).open("rb") as plain:
                            shutil.copyfileobj(plain, file)
                    else:
                        file.writelines(
                            _cut(blocks, int(megabytes * 1e6)) if self.endless else blocks
                        )
                with (folder / path.name).open("rb") as file:
                    os.fsync(file)  # or the system would write it out during a timed run
                (folder / path.name).rename(path)
        return path

    def head(self, name: str, lines: int) -> "Dataset":
        def first_lines(seed: int) -> list[bytes]:
            return next(iter(self.blocks(seed))).splitlines(keepends=True)[:lines]

        return Dataset(name, first_lines, endless=False)


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """An empty folder, on the inputs' disk."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        yield Path(folder)


def _cut(blocks: Iterable[bytes], size: int) -> Iterator[bytes]:
    for block in blocks:
        if len(block) >= size:
            end = b"\n\n" if block.endswith(b"\n\n") else b"\n"  # of an event, or of a line
            yield block[: block.index(end, max(size - len(end), 0)) + len(end)]
            return
        yield block
        size -= len(block)
