"""Turns the feature options into a config, and runs the kernel that follows it."""

import itertools
import math
import threading
from collections.abc import Iterable
from typing import Any

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.labels.label_type import label_type_of
from pyvw_cli.options.declared import MAX_FACTORS, Options
from pyvw_cli.options.namespaces import WILDCARD, redefined
from pyvw_cli.options.option import counts_by_namespace
from pyvw_cli.readers import full_names
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.batch import LARGEST_VALUE, SLACK, Batch
from pyvw_kernels.records.calls import VARYING
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.table import Block, Table

_expand = Kernel("features.expansion.expand")
_make_block = Kernel("features.direct.make_block")
UNIT, DIRECT_UNIT = _expand.unit, _make_block.unit

MAX_FEATURES = 1 << 25  # in one example
MAX_PATTERNS = 10_000  # shapes of n-gram in one namespace
MAX_INTERACTIONS = 200_000
_PRINTABLE = range(ord(" "), ord("~") + 1)  # the namespaces that vw's wildcard stands for


class ExampleError(Exception):
    """The first example asked for cannot be expanded."""


def ngram_patterns(longest: int, skips: int) -> list[tuple[int, ...]]:
    """For each shape of n-gram, in vw's order, the distances from its first word to the others."""
    if sum(math.comb(others + skips, others) for others in range(1, longest)) > MAX_PATTERNS:
        raise UsageError(f"--ngram with these --skips makes over {MAX_PATTERNS} n-grams a word")
    return [
        distances
        for others in range(1, longest)
        for distances in itertools.combinations(range(1, others + skips + 1), others)
    ]


def interaction_terms(options: Options) -> tuple[bytes, ...]:
    terms = options.quadratic + options.cubic + options.interactions
    return terms + full_names.interactions(options)


def concrete_interactions(
    terms: Iterable[bytes], namespaces: list[int], keeps_duplicates: bool = False
) -> list[bytes]:
    """Fill the wildcards from these namespaces. Order and spelling decide hashes, so follow vw."""
    filled: list[bytes] = []
    for term in _in_order(terms, keeps_duplicates):
        count, choices = term.count(WILDCARD), len(namespaces)
        ways = choices**count if keeps_duplicates else math.comb(choices + count, count)
        if len(filled) + ways > MAX_INTERACTIONS:
            raise DataError(f"the wildcards make over {MAX_INTERACTIONS} interactions")
        for chosen in (
            itertools.product(namespaces, repeat=count)
            if keeps_duplicates
            else itertools.combinations_with_replacement(namespaces, count)
        ):
            pool = iter(chosen if count == 2 else chosen[::-1])
            filled.append(bytes(next(pool) if letter == WILDCARD else letter for letter in term))
    return _in_order(filled, keeps_duplicates)


def _in_order(terms: Iterable[bytes], keeps_duplicates: bool) -> list[bytes]:
    """Keep the first of each set of namespaces, or all, and put repeated ones side by side."""
    distinct: dict[bytes | int, bytes] = {}
    for place, term in enumerate(sorted(terms, key=lambda term: (len(term), term))):
        ordered = bytes(sorted(term))
        key = place if keeps_duplicates else ordered
        distinct.setdefault(key, ordered if len(set(term)) < len(term) else term)
    return list(distinct.values())


def _counted(items: Iterable[Iterable[int]]) -> list[int]:
    return [number for item in map(tuple, items) for number in (len(item), *item)]


class Interactions:
    """Keeps a config's interactions filled from the namespaces met so far, and those in `met`."""

    def __init__(
        self,
        options: Options,
        terms: tuple[bytes, ...],
        config: FeatureConfig,
        met: Iterable[int] = (),
    ) -> None:
        self._terms, self._config, self._namespaces = terms, config, set(met)
        self._keeps_duplicates = options.leave_duplicate_interactions
        has_wildcards = any(WILDCARD in term for term in terms)
        letters = enumerate(redefined(options.redefine) if has_wildcards else ())
        self._wild_letters = [(own, letter) for own, letter in letters if letter in _PRINTABLE]
        self._fill()

    def _fill(self) -> None:
        interactions = concrete_interactions(
            self._terms, sorted(self._namespaces), self._keeps_duplicates
        )
        self._config.interactions = Span.of(U32, _counted(interactions))

    def meet(self, batch: Batch) -> None:
        if self._wild_letters:
            seen = batch.namespaces.bytes.cast("q")
            letters = {letter for own, letter in self._wild_letters if seen[own]}
            if not letters <= self._namespaces:
                self._namespaces |= letters
                self._fill()

    def unmet_namespaces(self) -> list[int]:
        return [own for own, letter in self._wild_letters if letter not in self._namespaces]


def make_features() -> Features:
    """With the scratch whose size is fixed."""
    features = Features()
    features.reserve(groups=256, group_order=257, factors=MAX_FACTORS)
    features.reserve(shared_groups=256, shared_order=256)
    return features


class Expander(threading.local):
    """Usable from many threads at once: each gets its own scratch memory."""

    def __init__(self, options: Options, room: int) -> None:
        self.config = FeatureConfig(
            has_constant=not options.noconstant, permutes=options.permutations
        )
        self.config.hash_mask = (1 << options.bit_precision) - 1
        self.config.is_multiline = label_type_of(options).is_multiline
        self._interactions = Interactions(options, interaction_terms(options), self.config)
        shapes = list(zip(*map(counts_by_namespace, (options.ngram, options.skips)), strict=True))
        patterns = {shape: _counted(ngram_patterns(*shape)) for shape in set(shapes)}
        starts = itertools.accumulate((len(patterns[shape]) for shape in shapes), initial=0)
        self.config.first_pattern = Span.of(U32, starts)
        self.config.patterns = Span.of(U32, (n for shape in shapes for n in patterns[shape]))
        self._room, self._features = room, make_features()

    def expand(self, batch: Batch, first: int, stop: int, kept: Batch | None = None) -> Features:
        """Expand at least the first of these examples. The result lasts until the next call.

        Each line's namespaces go to `kept` as well, if it is given.
        """
        self._interactions.meet(batch)
        features = self._features
        features.room, features.keeps_namespaces = self._room, kept is not None
        lines = 1 << (stop - first).bit_length()
        while True:
            size = self._reserve(lines)
            if kept is not None:
                kept.reserve(examples=lines, segments=size, hashes=size, values=size, indices=size)
                features.namespaces, kept.interactions = kept, self.config.interactions
            kernel, details = self._choose_kernel()
            kernel(self.config, batch, first, stop, features, *details)
            if features.count or first == stop:
                return features
            if features.needed < 0:
                raise ExampleError(
                    f"a product of features is beyond {LARGEST_VALUE:g}; rescale them"
                )
            if features.needed > MAX_FEATURES or features.room > 4 * MAX_FEATURES:
                raise ExampleError(
                    f"the example has {features.needed:,} features after n-grams and "
                    f"interactions, and the limit is {MAX_FEATURES:,}"
                )
            features.room = max(features.needed + 1, 2 * features.room)

    def make_block(self, batch: Batch, first: int, stop: int, table: Table, block: Block) -> None:
        """Group the features at once. The block is left empty if `expand` must deal with them."""
        self._interactions.meet(batch)
        features = self._features
        features.room, features.keeps_namespaces = self._room, False
        self._reserve(1 << (stop - first).bit_length())
        _make_block(self.config, batch, first, stop, features, table, block)

    def prepare_call(self, batch: Batch, max_lines: int) -> tuple[PreparedCall, Features]:
        """For a whole batch, with no namespace that `unmet_namespaces` lists."""
        self._interactions.meet(batch)
        features = self._features
        features.room = self._room
        self._reserve(1 << max_lines.bit_length())
        kernel, details = self._choose_kernel()
        return kernel.prepare(self.config, batch, 0, VARYING, features, *details), features

    def unmet_namespaces(self) -> list[int]:
        """The first bytes of those that would give the wildcards more to stand for."""
        return self._interactions.unmet_namespaces()

    def _reserve(self, lines: int) -> int:
        size = self._features.room + SLACK
        self._features.reserve(starts=lines, shared=2 * lines, hashes=size, values=size)
        return size

    def _choose_kernel(self) -> tuple[Kernel, tuple[Any, ...]]:
        """With its further arguments, made ready for the room at hand."""
        return _expand, ()
