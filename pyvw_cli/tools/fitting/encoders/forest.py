"""The leaves of boosted trees as features (He et al., 2014)."""

import functools
from dataclasses import dataclass

import numpy as np

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.tools.fitting.encoders.binning import Binned
from pyvw_cli.tools.fitting.encoders.encoder import FeatureEncoder
from pyvw_cli.tools.fitting.encoders.sparse import Sparse
from pyvw_cli.tools.fitting.encoders.vocabulary import Vocabulary
from pyvw_cli.tools.fitting.inputs.arrays import ArraySpan
from pyvw_kernels.records.fitting import MAX_LEAVES, TREE_LANES, TreeDescent

_find_leaves = Kernel("fitting.trees.find_leaves")
_add_scores = Kernel("fitting.trees.add_scores")


@dataclass(eq=False)
class CategoryBins:
    """What trees see of a category: bins of its values' statistics, such as their mean label."""

    code: int  # among the keys
    keys: np.ndarray
    bins: np.ndarray  # a row for each statistic, whose first entry is for unseen values

    @functools.cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.keys)

    def __call__(self, keys: np.ndarray) -> np.ndarray:
        return self.bins.take(self._vocabulary.ids(keys) + np.uint32(1), axis=1)


@dataclass(eq=False)
class Forest(FeatureEncoder):
    """Trees split on the numbers' bins, and after those, on the categories'."""

    categories: list[CategoryBins]
    first_forks: np.ndarray
    forks: np.ndarray  # as in `TreeDescent`
    leaf_sizes: np.ndarray  # in training rows

    @property
    def feature_count(self) -> int:
        return len(self.leaf_sizes)

    @property
    def width(self) -> int:
        return len(self.first_forks) - 1

    def _descent(self, rows: Binned) -> TreeDescent:
        parts = [rows.bins, *(category(rows.keys[category.code]) for category in self.categories)]
        size, columns = rows.frame.size, sum(map(len, parts))
        stride = (
            size // TREE_LANES + 1 | 1
        ) * TREE_LANES  # odd, or columns would share a cache set
        memory = np.empty(columns * stride + (2 * MAX_LEAVES + 1) * TREE_LANES, np.uint8)
        memory = memory[-ArraySpan(memory).address % TREE_LANES :]
        bins, nodes = memory[: columns * stride], memory[columns * stride :]
        np.concatenate(parts, out=bins.reshape(columns, stride)[:, :size])
        descent = TreeDescent(rows=size, stride=stride)
        descent.first_forks, descent.forks = ArraySpan(self.first_forks), ArraySpan(self.forks)
        descent.bins, descent.nodes = ArraySpan(bins), ArraySpan(nodes)
        return descent

    def encode(self, rows: Binned) -> Sparse:
        leaves = np.empty((rows.frame.size, self.width), np.uint32)
        _find_leaves(self._descent(rows), ArraySpan(leaves))
        return Sparse.even(leaves)

    def add_scores(self, rows: Binned, weights: np.ndarray, scores: np.ndarray) -> None:
        _add_scores(self._descent(rows), ArraySpan(weights), weights.shape[1], ArraySpan(scores))

    def codes_of_forks(self, numbers: int) -> np.ndarray:
        keyed = [numbers + category.code for category in self.categories for _ in category.bins]
        return np.array([*range(numbers), *keyed])[self.forks[:, 0]]

    @functools.cached_property
    def parents(self) -> np.ndarray:
        """The fork above each leaf, and then above each fork; -1 for a root."""
        trees = np.repeat(np.arange(self.width), np.diff(self.first_forks))[:, None]
        children, roots = self.forks[:, 2:].astype(np.int64), self.first_forks[trees]
        nodes = roots + children
        nodes += np.where(children < MAX_LEAVES, trees, self.feature_count - MAX_LEAVES)
        parents = np.full(self.feature_count + len(self.forks), -1)
        parents[nodes] = np.arange(len(self.forks))[:, None]
        return parents

    def node_means(self, weights: np.ndarray) -> np.ndarray:
        """For each leaf and then each fork, the mean weight of the training rows below it."""
        sums = np.zeros((len(self.parents), weights.shape[1] + 1))
        own = np.column_stack([weights, np.ones(len(weights))]) * (self.leaf_sizes[:, None] + 1e-9)
        nodes = np.arange(self.feature_count)
        while len(nodes):
            np.add.at(sums, nodes, own)
            forks = self.parents[nodes]
            nodes, own = forks[forks >= 0] + self.feature_count, own[forks >= 0]
        return sums[:, :-1] / sums[:, -1:]

    def attribute(
        self, rows: Binned, weights: np.ndarray, outputs: np.ndarray, shares: np.ndarray
    ) -> None:
        """Each fork on a row's path gets the change in the mean weight (Saabas's method)."""
        if self.__dict__.get("_weights") is not weights:
            self._means, self._weights = self.node_means(weights), weights
        means, codes = self._means, self.codes_of_forks(len(rows.bins))
        leaves = self.encode(rows)
        nodes, owners = leaves.ids.astype(np.int64), leaves.owners()
        while len(nodes):
            forks = self.parents[nodes]
            nodes, owners, forks = nodes[forks >= 0], owners[forks >= 0], forks[forks >= 0]
            above = forks + self.feature_count
            changes = means[nodes, outputs[owners]] - means[above, outputs[owners]]
            places = codes[forks] * leaves.size + owners
            shares += np.bincount(places, changes, shares.size).reshape(shares.shape)
            nodes = above

    def fits(self, numbers: int, codes: int, texts: int) -> bool:
        sizes: np.ndarray = np.diff(self.first_forks).astype(np.int64)
        if self.first_forks[0] or self.forks.shape != (sizes.sum(), 4) or sizes.min() < 1:
            return False
        columns = numbers + sum(len(category.bins) for category in self.categories)
        own = np.arange(len(self.forks)) - np.repeat(self.first_forks[:-1], sizes)
        children, limits = self.forks[:, 2:], np.repeat(sizes, sizes)[:, None]
        is_later_fork = (children > MAX_LEAVES + own[:, None]) & (children < MAX_LEAVES + limits)
        return bool(
            sizes.max() < MAX_LEAVES
            and self.feature_count == len(self.forks) + self.width
            and (self.forks[:, 0] < columns).all()
            and ((children <= limits) | is_later_fork).all()
            and all(category.bins.dtype == np.uint8 for category in self.categories)
        )
