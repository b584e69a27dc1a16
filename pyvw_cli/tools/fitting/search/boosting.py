"""Candidates whose features are the leaves of LightGBM's trees, weighed by the leaves' values."""

import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core.errors import require
from pyvw_cli.tools.fitting.encoders.forest import CategoryBins, Forest
from pyvw_cli.tools.fitting.encoders.sparse import padded_width
from pyvw_cli.tools.fitting.model import EncoderWeights, linear_scores
from pyvw_cli.tools.fitting.search import statistics
from pyvw_cli.tools.fitting.search.blending import loss
from pyvw_cli.tools.fitting.search.candidate import INTERCEPT, Candidate, Dataset, Deadline, Fold
from pyvw_kernels.records.fitting import MAX_LEAVES

_FIXED = {
    "verbose": -1,
    "num_threads": 1,  # each core has a candidate of its own
    "deterministic": True,
    "force_col_wise": True,
    "max_bin": 256,
    "min_data_in_bin": 1,
    "feature_pre_filter": False,
    "boost_from_average": False,
    "metric": "None",
}
_MAX_WEIGHTS = 1 << 23
_PATIENCE = 3  # checks without a better loss


class TreeSettings(NamedTuple):
    num_leaves: int
    learning_rate: float
    feature_fraction: float
    min_data_in_leaf: int
    lambda_l2: float
    bagging_fraction: float = 1.0
    extra_trees: bool = False


def round_seconds(data: Dataset, leaves: int) -> float:
    """About what a round takes. Budgets count in these, so that results never depend on a clock."""
    outputs = data.target.outputs
    per_category = 1 + statistics.one_hot_count(data.rows) / 3 + min(outputs, 12)
    columns = len(data.rows.bins) + len(data.rows.keys) * per_category
    return outputs * (data.size * (15 + columns * 0.8) + leaves * (3000 + columns * 300)) / 1e9


def max_rounds(data: Dataset, leaves: int) -> int:
    outputs = data.target.outputs
    return _MAX_WEIGHTS // (outputs * padded_width(outputs) * leaves)


class _Boosting:
    """One forest in the making."""

    def __init__(self, data: Dataset, rows: np.ndarray, settings: TreeSettings) -> None:
        lightgbm, target = require("lightgbm", "fit"), data.target
        self._data, self.prior = data, data.prior(rows)
        labels = statistics.centred_labels(target, data.truths[rows])
        encoded = [
            statistics.category_bins(code, keys[rows], labels, statistics.one_hot_count(data.rows))
            for code, keys in enumerate(data.rows.keys)
        ]
        self._categories: list[CategoryBins] = [category for category, _ in encoded]
        bins = np.concatenate([data.rows.bins[:, rows], *(own for _, own in encoded)])
        parameters: dict[str, Any] = _FIXED | settings._asdict() | {"bagging_freq": 1}
        dense, start = target.dense(data.truths[rows]), self.prior
        if target.task == "multiclass":
            parameters |= {"objective": "multiclass", "num_class": target.outputs}
        elif target.task == "multilabel":  # LightGBM takes its gradients from `_gradients`
            parameters |= {"objective": "none", "num_class": target.outputs}
        else:
            parameters["objective"] = target.task
        self._dense, self._importance = dense, data.importance[rows, None]
        matrix = lightgbm.Dataset(
            bins.T.astype(np.float32) - 1,  # so that one-hot columns are sparse, at 0 and 1
            dense.argmax(axis=1) if target.outputs > 1 else dense[:, 0],
            weight=data.importance[rows],
            init_score=np.repeat(start, len(rows)),
            params=parameters,
        )
        self.booster = lightgbm.Booster(parameters, matrix)

    def _gradients(self, scores: np.ndarray, _matrix: Any) -> tuple[np.ndarray, np.ndarray]:
        chances = self._data.target.expected(scores)
        return (chances - self._dense) * self._importance, chances * (
            1 - chances
        ) * self._importance

    def grow(self, rounds: int) -> None:
        has_lists = self._data.target.task == "multilabel"
        for _ in range(rounds):
            self.booster.update(fobj=self._gradients if has_lists else None)

    def trees(self, first_round: int = 0) -> list[dict[str, str]]:
        """In LightGBM's text format: for each tree, arrays by name."""
        text = self.booster.model_to_string(start_iteration=first_round)
        blocks = text.partition("end of trees")[0].split("\nTree=")[1:]
        return [dict(re.findall(r"^(\w+)=(.*)$", block, re.M)) for block in blocks]

    def weights(self, first_round: int = 0) -> EncoderWeights:
        """Those of the trees from this round on. Trees that never split are left out."""
        outputs = self._data.target.outputs
        trees = [(at, t) for at, t in enumerate(self.trees(first_round)) if t["num_leaves"] != "1"]
        if not trees:
            return {}

        def joined(name: str) -> np.ndarray:
            return np.array(" ".join(tree[name] for _, tree in trees).split(), np.float64)

        sizes = np.array([int(tree["num_leaves"]) for _, tree in trees])
        # LightGBM writes the leaf n as -n - 1.
        children = [joined(side) for side in ("left_child", "right_child")]
        children = [np.where(child < 0, -child - 1, child + MAX_LEAVES) for child in children]
        forks = np.column_stack(
            [joined("split_feature"), (np.floor(joined("threshold")) + 1).clip(0, 255), *children]
        )
        forest = Forest(
            self._categories,
            np.cumsum(np.append(0, sizes - 1), dtype=np.uint32),
            forks.astype(np.uint32),
            joined("leaf_count").astype(np.uint32),
        )
        weights = np.zeros((sizes.sum(), padded_width(outputs)), np.float32)
        owners = np.repeat([at % outputs for at, _ in trees], sizes)
        weights[np.arange(len(weights)), owners] = joined("leaf_value")
        self.gains = joined("split_gain")
        return {forest: weights}


class BoostedCandidate(Candidate):
    def __init__(self, data: Dataset, settings: TreeSettings, rounds: int) -> None:
        self._data, self._settings, self._rounds = data, settings, rounds

    def describe(self, steps: int) -> str:
        return (
            f"leaves of {steps * self._data.target.outputs} trees, {self._settings.num_leaves} each"
        )

    def validate(self, fold: Fold, deadline: Deadline) -> dict[int, np.ndarray]:
        data, target = self._data, self._data.target
        boosting, rows = (
            _Boosting(data, fold.training, self._settings),
            data.rows.take(fold.validation),
        )
        dense, importance = target.dense(data.truths[fold.validation]), rows.frame.importance
        scores = np.tile(boosting.prior.astype(np.float32), (len(dense), 1))
        found, losses, done = {}, [], 0
        while done < self._rounds:
            step = min(max(10, done // 5), self._rounds - done)
            before = boosting.booster.current_iteration()
            boosting.grow(step)
            if boosting.booster.current_iteration() > before and (new := boosting.weights(before)):
                scores = scores + linear_scores(new, rows, target.outputs)
            done += step
            found[done] = scores
            losses.append(loss(target, scores, dense, importance))
            if len(losses) - np.argmin(losses) > _PATIENCE or deadline.has_passed():
                break
        return found

    def train(self, steps: int) -> EncoderWeights:
        data = self._data
        boosting = _Boosting(data, data.every_row(), self._settings)
        boosting.grow(steps)
        prior = np.zeros((1, padded_width(data.target.outputs)), np.float32)
        prior[0, : data.target.outputs] = boosting.prior
        return boosting.weights() | {INTERCEPT: prior}

    def cost(self, steps: int) -> float:
        return steps * self._data.target.outputs * (0.33 + self._settings.num_leaves / 55)


def scout(data: Dataset, rows: np.ndarray) -> tuple[Counter[int], Counter[tuple[int, int]]]:
    """The gain of each code, and of each pair that follow one another, in a quick forest."""
    boosting = _Boosting(data, rows[:20_000], TreeSettings(16, 0.3, 0.7, 10, 3))
    boosting.grow(max(30 // data.target.outputs, 1))
    singles, pairs = Counter[int](), Counter[tuple[int, int]]()
    for forest in boosting.weights():
        assert isinstance(forest, Forest)
        codes = forest.codes_of_forks(len(data.rows.bins)).tolist()
        parents = forest.parents[forest.feature_count :].tolist()
        for code, fork, gain in zip(codes, parents, boosting.gains.tolist(), strict=True):
            singles[code] += gain
            if fork >= 0 and codes[fork] != code:
                pairs[min(code, codes[fork]), max(code, codes[fork])] += gain
    return singles, pairs
