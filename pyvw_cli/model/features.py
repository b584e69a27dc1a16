"""Turns the feature options into a recipe, and runs the kernel that follows it."""

import itertools
import math
import threading
from collections.abc import Iterable

from pyvw_cli.errors import DataError, UsageError
from pyvw_cli.native.loader import Kernel
from pyvw_cli.options.declared import MOST_FACTORS, Options
from pyvw_cli.options.option import counts_by_namespace
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.batch import LARGEST_VALUE, SLACK, Batch
from pyvw_kernels.records.features import Features, Recipe

_expand = Kernel("expansion.expand")
UNIT = _expand.unit

MOST_FEATURES = 1 << 25  # in one example
MOST_PATTERNS = 10_000  # shapes of n-gram in one namespace
MOST_INTERACTIONS = 200_000
WILDCARD = ord(":")
_PRINTABLE = range(ord(" "), ord("~") + 1)  # the namespaces that vw's wildcard stands for


class ExampleError(Exception):
    """The first example asked for cannot be expanded."""


def ngram_patterns(longest: int, skips: int) -> list[tuple[int, ...]]:
    """For each shape of n-gram, in vw's order, the distances from its first word to the others."""
    if sum(math.comb(others + skips, others) for others in range(1, longest)) > MOST_PATTERNS:
        raise UsageError(f"--ngram with these --skips makes over {MOST_PATTERNS} n-grams a word")
    return [
        distances
        for others in range(1, longest)
        for distances in itertools.combinations(range(1, others + skips + 1), others)
    ]


def interaction_terms(options: Options) -> tuple[bytes, ...]:
    return options.quadratic + options.cubic + options.interactions


def concrete_interactions(terms: Iterable[bytes], namespaces: list[int]) -> list[bytes]:
    """Fill the wildcards from these namespaces. Order and spelling decide hashes, so follow vw."""
    filled: list[bytes] = []
    for term in _without_duplicates(terms):
        count = term.count(WILDCARD)
        if len(filled) + math.comb(len(namespaces) + count, count) > MOST_INTERACTIONS:
            raise DataError(f"the wildcards make over {MOST_INTERACTIONS} interactions")
        for chosen in itertools.combinations_with_replacement(namespaces, count):
            pool = iter(chosen if count == 2 else chosen[::-1])
            filled.append(bytes(next(pool) if letter == WILDCARD else letter for letter in term))
    return _without_duplicates(filled)


def _without_duplicates(terms: Iterable[bytes]) -> list[bytes]:
    """Keep the first of each set of namespaces, and put repeated ones side by side."""
    distinct: dict[bytes, bytes] = {}
    for term in sorted(terms, key=lambda term: (len(term), term)):
        ordered = bytes(sorted(term))
        distinct.setdefault(ordered, ordered if len(set(term)) < len(term) else term)
    return list(distinct.values())


def _counted(items: Iterable[Iterable[int]]) -> list[int]:
    return [number for item in map(tuple, items) for number in (len(item), *item)]


class Expander(threading.local):
    """Usable from many threads at once: each gets its own scratch memory."""

    def __init__(self, options: Options, room: int) -> None:
        self._terms = interaction_terms(options)
        self._has_wildcards = any(WILDCARD in term for term in self._terms)
        self._namespaces: set[int] = set()
        self._recipe = Recipe(has_constant=not options.noconstant)
        self._set_interactions()
        shapes = list(zip(*map(counts_by_namespace, (options.ngram, options.skips)), strict=True))
        patterns = {shape: _counted(ngram_patterns(*shape)) for shape in set(shapes)}
        starts = itertools.accumulate((len(patterns[shape]) for shape in shapes), initial=0)
        self._recipe.first_pattern = Span.of(U32, starts)
        self._recipe.patterns = Span.of(U32, (n for shape in shapes for n in patterns[shape]))
        self._room, self._features = room, Features()
        self._features.reserve(groups=256, group_order=257, factors=MOST_FACTORS)

    def _set_interactions(self) -> None:
        interactions = concrete_interactions(self._terms, sorted(self._namespaces))
        self._recipe.interactions = Span.of(U32, _counted(interactions))

    def expand(self, batch: Batch, first: int, stop: int) -> Features:
        """Expand at least the first of these examples. The result lasts until the next call."""
        if self._has_wildcards:
            seen = batch.namespaces.bytes.cast("q")
            if new := {letter for letter in _PRINTABLE if seen[letter]} - self._namespaces:
                self._namespaces |= new
                self._set_interactions()
        features = self._features
        features.room = self._room
        while True:
            size = features.room + SLACK
            features.reserve(starts=1 << (stop - first).bit_length(), hashes=size, values=size)
            _expand(self._recipe, batch, first, stop, features)
            if features.count or first == stop:
                return features
            if features.needed < 0:
                raise ExampleError(
                    f"a product of features is beyond {LARGEST_VALUE:g}; rescale them"
                )
            if features.needed > MOST_FEATURES:
                raise ExampleError(
                    f"the example has {features.needed:,} features after n-grams and "
                    f"interactions, and the limit is {MOST_FEATURES:,}"
                )
            features.room = features.needed + 1
