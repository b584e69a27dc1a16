"""N-grams of a text's words or characters."""

import functools
from dataclasses import dataclass, field, replace

import numpy as np

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import Column
from pyvw_cli.tools.fitting.encoders.binning import Binned
from pyvw_cli.tools.fitting.encoders.encoder import FeatureEncoder
from pyvw_cli.tools.fitting.encoders.keys import counted, gram_keys
from pyvw_cli.tools.fitting.encoders.sparse import Sparse
from pyvw_cli.tools.fitting.encoders.vocabulary import Vocabulary, commonest, without_unknown
from pyvw_cli.tools.fitting.inputs.arrays import ArraySpan
from pyvw_kernels.records.fitting import MAX_GRAM, UNKNOWN

_weigh = Kernel("fitting.vocabulary.weigh")
_PART_BYTES = 1 << 18


@dataclass(eq=False)
class Grams(FeatureEncoder):
    """Sublinear TF-IDF, or presence, with rows at unit length."""

    text: int
    unit: str  # "words" or "characters"
    shortest: int
    longest: int
    idf_power: float  # 0 for presence
    limit: int
    rarest: float = 1.0  # the inverse document frequency of an unknown n-gram
    keys: np.ndarray = field(default_factory=lambda: np.empty(0, np.uint32))
    idf: np.ndarray = field(default_factory=lambda: np.empty(0, np.float32))

    def fitted(self, rows: Binned) -> tuple["Grams", Sparse]:
        """With the vocabulary of these rows; and their features."""
        parts, size = self._counted_parts(rows), rows.frame.size
        keys, counts = commonest([part.ids for part in parts], self.limit)
        rarest = float(self._idf(np.ones(1), size)[0])
        grams = replace(self, rarest=rarest, keys=keys, idf=self._idf(counts, size))
        len(grams._vocabulary)  # made once, before the threads need it
        return grams, Sparse.joined(list(map_in_order(grams._features, parts)))

    def _idf(self, counts: np.ndarray, rows: int) -> np.ndarray:
        return ((1 + np.log((1 + rows) / (1 + counts))) ** self.idf_power).astype(np.float32)

    def _counted_parts(self, rows: Binned) -> list[Sparse]:
        def count(part: Column) -> Sparse:
            return Sparse(*map(np.copy, self._counted(part)))  # a copy frees the unused room

        return list(map_in_order(count, _parts(rows.frame.texts[self.text])))

    def _counted(self, tokens: Column) -> Sparse:
        return counted(gram_keys(tokens, self.unit, self.shortest, self.longest)[0])

    @functools.cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.keys)

    @property
    def feature_count(self) -> int:
        return len(self.keys)

    def _weigh(self, counts: Sparse) -> None:
        self._vocabulary.look_up(counts)
        idf = self.idf if self.idf_power else self.idf[:0]
        _weigh(counts.record(), ArraySpan(idf), self.rarest)

    def _features(self, counts: Sparse) -> Sparse:
        self._weigh(counts)
        return without_unknown(counts)

    def of_tokens(self, tokens: Column) -> Sparse:
        return Sparse.joined([self._features(self._counted(part)) for part in _parts(tokens)])

    def encode(self, rows: Binned) -> Sparse:
        return self.of_tokens(rows.frame.texts[self.text])

    def grown(self, rows: Binned) -> "Grams":
        """New n-grams keep the weight that they had while unknown, so no score changes."""
        keys, _ = self._vocabulary.new([p.ids for p in self._counted_parts(rows)], self.limit)
        idf = np.append(self.idf, np.full(len(keys), self.rarest, np.float32))
        return replace(self, keys=np.append(self.keys, keys), idf=idf)

    def attribute_tokens(
        self, tokens: Column, firsts: np.ndarray, weights: np.ndarray, outputs: np.ndarray
    ) -> np.ndarray:
        """What each token gives to its row's output. `firsts` counts the tokens before each row."""
        found, origins = gram_keys(tokens, self.unit, self.shortest, self.longest, is_traced=True)
        merged, owners = self._counted(tokens), found.owners()
        pairs, counts = merged.owners() << 32 | merged.ids, merged.values.copy()
        self._weigh(merged)
        order = np.argsort(pairs)
        at = order[np.searchsorted(pairs, owners << 32 | found.ids, sorter=order)]
        is_known = merged.ids[at] != UNKNOWN
        at, owners, (last, others) = (
            at[is_known],
            owners[is_known],
            divmod(origins[is_known], MAX_GRAM),
        )
        parts = weights[merged.ids[at], outputs[owners]] * merged.values[at] / counts[at]
        shares = np.zeros(firsts[-1])
        for back in range(self.longest):
            has = others >= back
            places = firsts[owners[has]] + last[has] - back
            shares += np.bincount(places, parts[has] / (others[has] + 1), len(shares))
        return shares

    def fits(self, numbers: int, codes: int, texts: int) -> bool:
        has_sizes = 1 <= self.shortest <= (1 if self.unit == "words" else self.longest)
        return 0 <= self.text < texts and has_sizes and 1 <= self.longest <= MAX_GRAM


def _parts(tokens: Column) -> list[Column]:
    """Slices whose n-grams stay in the processor's cache."""
    step = int(len(tokens) * _PART_BYTES / (tokens.nbytes + 1)) + 1
    return [tokens[start : start + step] for start in range(0, len(tokens), step)]
