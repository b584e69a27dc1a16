"""Runs the kernel that rewrites a parsed batch's namespaces, and places its words in the text."""

from collections.abc import Callable
from typing import Any

from pyvw_cli.core.native import store
from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.options import namespaces
from pyvw_cli.options.declared import Options
from pyvw_cli.readers import dictionaries, full_names
from pyvw_cli.readers.text import Chunk
from pyvw_kernels.memory import I64, U8, Span
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.detail import FullName, Rewriting
from pyvw_kernels.records.parsing import Parser

_rewrite = Kernel("features.rewriting.rewrite")
_REWRITTEN = ("segments", "hashes", "values", "words")


def _tables(options: Options) -> dict[str, list[int]]:
    dropped = set(namespaces.dropped(options.ignore, options.keep))
    spelled = namespaces.spelled(options.spelling)
    affixes = [0] * 256
    for letter, forms in namespaces.affix_forms(options.affix or b"").items():
        for form in forms:
            affixes[letter] = affixes[letter] << 4 | form
    dropped -= set(full_names.stand_ins(options).values())
    looked_up = {letter for letter, _ in dictionaries.files(options)}
    return {
        "has_dictionary": [letter in looked_up for letter in range(256)],
        "letters": namespaces.redefined(options.redefine),
        "is_dropped": [letter in dropped for letter in range(256)],
        "is_spelled": [letter in spelled for letter in range(256)],
        "affixes": affixes,
    }


def _full_names(options: Options) -> list[list[int]]:
    return [[*key, letter] for key, letter in full_names.stand_ins(options).items()]


def describe(options: Options) -> dict[str, Any]:
    """What a cache is known by. Names for --invert_hash are not in it, and change nothing."""
    tables = _tables(options)
    added = {"dictionaries": dictionaries.describe(options), "full_names": _full_names(options)}
    if tables == _tables(Options()) and not options.audit and not added["full_names"]:
        return {}
    kernel = store.source_checksum(_rewrite.unit)
    return {"rewriting": {"kernel": kernel, "keeps_text": options.audit, **tables, **added}}


class Rewriter:
    def __init__(self, options: Options, make_parser: Callable[[Options], Any]) -> None:
        tables, self._out, self._keeps_text = _tables(options), Rewriting(), options.audit
        for name, table in tables.items():
            setattr(self._out, name, Span.of(I64 if name == "affixes" else U8, table))
        most_affixes = -(-max(tables["affixes"]).bit_length() // 4)
        self._max_forms = 1 + bool(options.spelling) + most_affixes
        self._hasher = Parser()
        self._out.full_names = Span.of(FullName, (FullName(*n) for n in _full_names(options)))
        self._max_forms += bool(self._out.full_names)
        if options.dictionary:
            self._out.dictionary = dictionaries.load(options, make_parser)
            self._max_forms += self._out.dictionary.longest

    def rewrite(self, parser: Parser, chunk: Chunk, batch: Batch) -> None:
        out = self._out
        self._reserve(chunk, batch, parser.feature_count)
        _rewrite(out, parser, self._hasher, batch)
        for name in _REWRITTEN:
            old = getattr(batch, name)
            setattr(batch, name, getattr(out, name))
            setattr(out, name, old)

    def prepare_call(
        self, parser: Parser, chunk: Chunk, batch: Batch
    ) -> tuple[PreparedCall, Batch]:
        """Also returns a batch with the result's arrays. Its counts are the caller's to set."""
        self._reserve(chunk, batch, chunk.size // 2)
        result = Batch(**{name: getattr(self._out, name) for name in _REWRITTEN})
        for name in ("examples", "tags", "costs", "namespaces"):
            setattr(result, name, getattr(batch, name))
        return _rewrite.prepare(self._out, parser, self._hasher, batch), result

    def _reserve(self, chunk: Chunk, batch: Batch, features: int) -> None:
        size = (1 << (features * self._max_forms).bit_length()) + SLACK
        # The two sets of arrays swap, so the new ones must also do for the parser.
        self._out.reserve(**{name: max(size, len(getattr(batch, name))) for name in _REWRITTEN})
        self._out.reserve(spelling=len(chunk.text))
        self._hasher.reserve(name_starts=size, name_lengths=size)
        batch.text, batch.kept_text_size = chunk.text, chunk.size * self._keeps_text
