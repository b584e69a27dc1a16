"""What `learn_many` and `predict_many` read."""

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.model.model import Model
from pyvw_cli.readers.parser import Fault
from pyvw_cli.readers.sources import Job, Source, TextSource
from pyvw_cli.readers.text import chunk_bytes

Lines = str | os.PathLike[str] | Iterable[str] | Iterable[Sequence[str]]

_MAX_HELD = 1 << 16  # items of an iterator


def sources_of(lines: Lines, model: Model, *, is_aligned: bool) -> Iterator[Source]:
    """With `is_aligned`, each item must have a prediction, or later ones would be misplaced."""
    if isinstance(lines, str | os.PathLike):
        if "|" in (path := os.fspath(lines)) and not os.path.exists(path):
            raise TypeError("a string is read as a file's name; put lines in a list")
        yield TextSource([path], model.options)
        return
    in_events = model.label_type.spans_lines
    items = iter(_events(lines) if in_events else lines)
    source = _ListSource(model, is_aligned and not model.label_type.is_multiline)
    # The caller's iterator is advanced only here, on the caller's thread.
    while part := list(itertools.islice(items, _MAX_HELD)):
        source.refill(part)
        yield source


def _events(items: Iterable[Any]) -> Iterator[str]:
    """An item is an event, as a list or a text of several lines; or else a line, as in a file."""
    held: list[str] = []
    for item in itertools.chain(items, [""]):
        text = item.rstrip() if isinstance(item, str) else "\n".join(map(str.rstrip, item))
        if isinstance(item, str) and text and "\n" not in text:
            held.append(text)
            continue
        yield from (f"{event}\n" for event in ("\n".join(held), text) if event)
        held = []


class _ListSource(TextSource):
    def __init__(self, model: Model, is_aligned: bool) -> None:
        super().__init__([], model.options)
        self._in_lines, self._is_aligned = not model.label_type.spans_lines, is_aligned
        self._items: list[Any] = []
        self._taken, self._step, self._is_first = 0, 64, True

    def refill(self, items: list[Any]) -> None:
        self._items, self._taken = items, 0

    def fetch(self, job: Job) -> bool:
        items = self._items[self._taken : self._taken + self._step]
        if not items:
            return False
        if self._in_lines and items[0][-1:] == "\n":
            items = [item.removesuffix("\n") for item in items]
        text = "\n".join([*items, ""]).encode(errors="surrogateescape")
        job.chunk.fill(text)
        job.name, job.starts_input, job.fault = "<lines>", self._is_first, None
        job.input_bytes = len(items)  # for `finish`
        self._taken, self._is_first = self._taken + len(items), False
        self._step = min(len(items) * chunk_bytes() // len(text) + 1, 8 * self._step)
        return True

    def finish(self, job: Job) -> None:
        super().finish(job)
        batch = job.batch
        if not self._is_aligned or job.fault or batch.count == batch.line_count == job.input_bytes:
            return
        if batch.line_count != job.input_bytes:
            raise DataError("an item holds several lines, so the predictions would be misplaced")
        line = next(n for n in itertools.count() if n == batch.count or batch.examples[n].line != n)
        message = "the line is blank or a comment, so it has no prediction\nwrite | for no features"
        raise Fault(line, 1, message).error(job.name, job.first_line)
