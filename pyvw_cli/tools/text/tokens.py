"""Turning texts into features. A kernel finds the tokens; options then rework each distinct one."""

import functools
import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import (
    Column,
    cells_of,
    column_from,
    column_of,
    new_cells,
    pa,
    text_of,
)
from pyvw_cli.tools.converting.lines import word
from pyvw_cli.tools.converting.unicode import TABLE, fold, folded

_split = Kernel("convert.words.split")
_MARKUP = r"(?is)<(script|style)\b.*?(?:</\1\s*>|$)|<!--.*?(?:-->|$)|</?[a-z!][^<>]*>"
_PIECE = 1 << 12  # features made at once: as Python strings, each takes many times its size
_MAX_CACHED_LENGTH = 1000
_EDGE = "_"  # stands for the space around a word, in character n-grams


class TokenOptions(NamedTuple):
    pattern: re.Pattern[str] | None = None
    min_length: int = 1
    drop_punctuation: bool = False
    drop_numbers: bool = False
    strip_html: bool = False
    stop_words: frozenset[str] = frozenset()
    base_form: Callable[[str], str] | None = None
    char_ngrams: range | None = None
    across_words: bool = False


class Tokeniser:
    def __init__(self, options: TokenOptions) -> None:
        self._options = options
        self._is_default = options._replace(strip_html=False) == TokenOptions()
        self._kept = functools.lru_cache(1 << 18)(self._keep)
        self._features = functools.lru_cache(1 << 18)(self._features_of)

    def __call__(self, texts: Column) -> Column:
        """Each text's features, with spaces between."""
        options = self._options
        if options.strip_html:
            texts = column_of(html.unescape(re.sub(_MARKUP, " ", t)) for t in texts.to_pylist())
        if options.pattern:
            find = options.pattern.finditer
            rows = ([word(m[0]) for m in find(fold(text)) if m[0]] for text in texts.to_pylist())
        elif self._is_default:
            return _default_tokens(texts)
        else:
            rows = (line.split() for line in _default_tokens(texts).to_pylist())
        if options.across_words:
            return _joined(self._ngrams(_EDGE.join(filter(None, map(self._kept, r)))) for r in rows)
        return _joined(map(self._row_features, rows))

    def _row_features(self, names: list[str]) -> Iterator[str]:
        for start in range(0, len(names), _PIECE):
            piece = names[start : start + _PIECE]
            if self._options.char_ngrams and max(map(len, piece)) > _MAX_CACHED_LENGTH:
                yield from (text for name in piece for text in self._ngrams(self._keep(name)))
            else:
                yield " ".join(filter(None, map(self._features, piece)))

    def _keep(self, name: str) -> str:
        """The token behind a feature name, in its base form. Empty if an option drops it."""
        options = self._options
        token = name[1:] if re.fullmatch("#+[0-9]+", name) else unquote(name)
        if (
            len(token) < options.min_length
            or token in options.stop_words
            or (options.drop_numbers and token.isnumeric() and not token.isalpha())
            or (options.drop_punctuation and _is_punctuation(token))
        ):
            return ""
        return options.base_form(token) if options.base_form else token

    def _features_of(self, name: str) -> str:
        token = self._kept(name)
        return " ".join(self._ngrams(token)) if self._options.char_ngrams else word(token)

    def _ngrams(self, text: str) -> Iterator[str]:
        """Several at a time, with spaces between."""
        padded = f"{_EDGE}{text}{_EDGE}" if text else ""
        sizes = self._options.char_ngrams or range(0)
        if len(padded) < sizes[0]:
            yield word(padded)
        spell = word if re.search(r"[\x00-\x20%:|\x7f0-9]", padded) else str
        for size in sizes:
            count = len(padded) - size + 1
            for start in range(0, count, _PIECE):
                places = range(start, min(start + _PIECE, count))
                yield " ".join([spell(padded[at : at + size]) for at in places])


def _joined(rows: Iterable[Iterable[str]]) -> Column:
    """A cell for each row's pieces, with spaces between."""
    text, offsets = bytearray(), [0]
    for pieces in rows:
        for piece in filter(None, pieces):
            text += piece.encode()
            text += b" "
            if len(text) >= 1 << 31:
                raise DataError(
                    "a document has over 2 GB of features; split it, or use fewer sizes"
                )
        del text[max(offsets[-1], len(text) - 1) :]
        offsets.append(len(text))
    bounds = pa.array(offsets, pa.int32()).buffers()[1]
    return pa.StringArray.from_buffers(len(offsets) - 1, bounds, pa.py_buffer(text))


def _is_punctuation(token: str) -> bool:
    return all(unicodedata.category(character)[0] in "PS" for character in token)


def _default_tokens(texts: Column) -> Column:
    texts = folded(texts)
    out = new_cells(len(texts), 4 * len(text_of(texts)))
    _split(cells_of(texts), TABLE, out)
    return column_from(out)
