"""Keeps all the rows of a source, and hands them back shuffled, in bounded memory."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import IO

import numpy as np

from pyvw_cli.tools.fitting.inputs.frame import Frame

# What a search can hold, with its features.
MAX_ROWS, MAX_CELLS, MAX_TEXT_BYTES = 250_000, 10_000_000, 40 << 20
_PIECES = 64  # of each window


def load_of(frame: Frame) -> float:
    """The share of the limits that these rows take."""
    cells = frame.numbers.size + frame.categories.size
    return max(frame.size / MAX_ROWS, cells / MAX_CELLS + frame.text_bytes / MAX_TEXT_BYTES)


class RowStore:
    """Past the limits, windows of rows go to a temporary file in shuffled pieces. Close it."""

    def __init__(self) -> None:
        self.row_count, self._has_text = 0, False
        self._window: list[Frame] = []
        self._load = 0.0
        self._file: IO[bytes] | None = None
        self._pieces: list[tuple[int, float]] = []  # where each starts, and its load
        self._lots = np.random.default_rng(0)

    def add(self, frame: Frame) -> None:
        if self._load > 1:
            self._spill()
        self._window.append(frame)
        self._load += load_of(frame)
        self.row_count += frame.size
        self._has_text = bool(frame.texts)

    def _take_window(self) -> Frame:
        window, self._window, self._load = Frame.joined(self._window), [], 0
        return window

    def _spill(self) -> None:
        window = self._take_window()
        self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
        for rows in np.array_split(self._lots.permutation(window.size), min(_PIECES, window.size)):
            piece = window.take(rows)
            self._pieces.append((self._file.tell(), load_of(piece)))
            pickle.dump(piece, self._file, protocol=5)  # the file has no name, and only we read it

    def chunks(self) -> Iterator[Frame]:
        """Random samples that make up all the rows. The first is the one to search on."""
        if not self._file:
            yield self._shuffled_window()
            return
        self._spill()
        # Words take more memory than cells do, and the rest of the rows will make up for them.
        room = 0.5 if self._has_text else 1
        for at in self._lots.permutation(len(self._pieces)):
            start, load = self._pieces[at]
            if self._window and self._load + load > room:
                yield self._shuffled_window()
                room = 0.25
            self._file.seek(start)
            self._window.append(pickle.load(self._file))
            self._load += load
        yield self._shuffled_window()

    def _shuffled_window(self) -> Frame:
        window = self._take_window()
        return window.take(self._lots.permutation(window.size))

    def close(self) -> None:
        if self._file:
            self._file.close()
