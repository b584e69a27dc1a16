"""Bins, categories and pairs of them, each value a feature of its own."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from pyvw_cli.tools.fitting.encoders.binning import Binned
from pyvw_cli.tools.fitting.encoders.encoder import FeatureEncoder
from pyvw_cli.tools.fitting.encoders.keys import cross_keys
from pyvw_cli.tools.fitting.encoders.sparse import Sparse
from pyvw_cli.tools.fitting.encoders.vocabulary import Vocabulary, commonest


@dataclass(eq=False)
class Crosses(FeatureEncoder):
    """Feature 0 stands for all rare and unseen values."""

    terms: np.ndarray  # two codes, each with the low bits to drop; a code alone stands twice
    keys: np.ndarray
    limit: int
    typical: np.ndarray  # the features of some training rows, against which shares are measured

    @staticmethod
    def of(rows: Binned, terms: np.ndarray, limit: int) -> "Crosses":
        keys = cross_keys(rows.codes(), terms)
        crosses = Crosses(terms, commonest([keys.ravel()], limit)[0], limit, keys)
        crosses.typical = crosses._vocabulary.ids(keys[:256]) + np.uint32(1)
        return crosses

    @functools.cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.keys)

    @property
    def feature_count(self) -> int:
        return len(self.keys) + 1

    @property
    def width(self) -> int:
        return len(self.terms)

    def encode(self, rows: Binned) -> Sparse:
        features = Sparse.even(cross_keys(rows.codes(), self.terms))
        self._vocabulary.look_up(features)
        np.add(features.ids, 1, out=features.ids)  # UNKNOWN wraps around
        return features

    def grown(self, rows: Binned) -> "Crosses":
        keys = cross_keys(rows.codes(), self.terms).ravel()
        return replace(self, keys=np.append(self.keys, self._vocabulary.new([keys], self.limit)[0]))

    def attribute(
        self, rows: Binned, weights: np.ndarray, outputs: np.ndarray, shares: np.ndarray
    ) -> None:
        ids = self.encode(rows).ids.reshape(-1, self.width)
        parts = weights[ids.T, outputs] - weights[self.typical].mean(axis=0)[:, outputs]
        for codes in (self.terms[:, 0], self.terms[:, 2]):
            np.add.at(shares, codes, parts / 2)

    def fits(self, numbers: int, codes: int, texts: int) -> bool:
        return self.terms.shape[1:] == (4,) and bool((self.terms < [codes, 32, codes, 32]).all())
