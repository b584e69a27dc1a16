"""Label features: a file of events may open with `label:N |l features` lines.

Each line of class N then has those features too. They are added to its text, so that caches,
workers and names need not know of them.
"""

import re

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.text import USUAL_CHUNK, Chunk, Piece, TextReader, display_name

# Compiled on first use, to spare the start of other runs.
_IGNORED = rb"(?:\xef\xbb\xbf)?(?:\s+|#[^\r\n|]*+(?![^\r\n]))*+"
_DEFINITION = rb"(?i)(?:label|\*\*\*label\*\*\*):([^\s:|]+)[ \t]*(\|[^\r\n]*)"
_ONLY_L = rb"(?:\|l[^|]*)+"
_ACTION = rb"(?<![^\r\n])[ \t]*([^\s:|#]+)[^|\r\n]*\|[^\r\n]*"


class LabelFeatures:
    """For one input, whose chunks `apply` is given in order."""

    def __init__(self, path: str) -> None:
        self._path, self._name, self._is_opening = path, display_name(path), True
        self._features: dict[bytes, bytes] = {}  # by class
        if isinstance(path, Piece) and path.start:
            self._read_opening(path)

    def _read_opening(self, piece: Piece) -> None:
        reader, chunk = TextReader(Piece.of(piece, piece.name, 0, piece.start, 0)), Chunk()
        try:
            while self._is_opening and reader.read(chunk, USUAL_CHUNK // 64):
                self._define(chunk)
        finally:
            reader.close()

    def apply(self, chunk: Chunk) -> None:
        if self._is_opening:
            self._define(chunk)
        if self._features:
            chunk.fill(re.sub(_ACTION, self._extended, bytes(chunk.text.first(chunk.size))))

    def _define(self, chunk: Chunk) -> None:
        """Each definition becomes a blank line, so that lines keep their numbers."""
        text, at = chunk.text.first(chunk.size), 0
        while (at := _skip_ignored(text, at)) < len(text):
            if not (found := re.compile(_DEFINITION).match(text, at)):
                self._is_opening = False
                return
            name, features = _class_of(found[1]), found[2]
            shown = f"{self._name}: label:{name.decode(errors='replace')}"
            if not re.fullmatch(_ONLY_L, features):
                raise DataError(f"{shown} has features outside |l\nwrite `label:N |l features`")
            if self._features.setdefault(name, features) != features:
                raise DataError(f"{shown} is defined twice\ngive each class one such line")
            text[at : found.end()] = b" " * (found.end() - at)

    def _extended(self, line: re.Match[bytes]) -> bytes:
        features = self._features.get(_class_of(line[1]))
        return line[0] + b" " + features if features else line[0]

    def check_used(self) -> None:
        """Call it at the input's end."""
        if self._features and self._is_opening and not isinstance(self._path, Piece):
            raise DataError(
                f"{self._name} has label features and no events\n"
                "they serve only the file that they open; put them at the top of each"
            )


def _skip_ignored(text: memoryview, at: int) -> int:
    found = re.compile(_IGNORED).match(text, at)
    return found.end() if found else at


def _class_of(word: bytes) -> bytes:
    return word.lstrip(b"0") or b"0" if word.isdigit() else word
