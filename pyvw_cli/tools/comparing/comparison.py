"""Trains each model on the same rows, and scores it on the same others."""

import shlex
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.machine import core_count
from pyvw_cli.core.native import loader
from pyvw_cli.model.model import Model
from pyvw_cli.options import arguments, statistics
from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.weights import bits_for, features_behind
from pyvw_cli.tools.comparing import matrices
from pyvw_cli.tools.comparing.matrices import Reservoir, SparseRows
from pyvw_cli.tools.comparing.models import MODELS, SAME_LABEL, LabelTask
from pyvw_cli.tools.evaluation import scoring
from pyvw_cli.tools.evaluation.columns import Column
from pyvw_cli.tools.tuning.labels import evaluate_matrix
from pyvw_cli.tools.tuning.splits import Split
from pyvw_cli.tools.tuning.trials import TrialResult, TrialRunner

_MIN_BITS, _MAX_BITS = 22, 24
_NO_ROWS = "no labelled row is left to {}\ngive more rows, or a test file"


class ModelScore(NamedTuple):
    name: str
    metrics: dict[str, float | None]
    seconds: float
    flags: dict[str, Any] | None = None  # of a model of pyvw's


class Comparison:
    def __init__(self, options: Options, task: LabelTask, training: Split, testing: Split) -> None:
        """`options` say what the features are."""
        self._options, self._task = options, task
        self._training, self._testing = training, testing
        checks = {"binary": True} if task.kind == "binary" else task.classes
        self._reader = Model(Options({"bit_precision": _MAX_BITS} | options.given | checks))
        self.size = len(MODELS[task.kind]) + 3  # with the constant, the tree and the forest
        self.training_rows = self.test_rows = self.sampled_rows = 0
        self.first_result: TrialResult | None = None

    def run(self, sample_size: int) -> Iterator[ModelScore]:
        seed = self._options.random_seed
        sample, constant = Reservoir(sample_size, seed), _Constant(self._task.kind)
        is_used = np.zeros(self._reader.table.row_count, bool)
        for rows in matrices.blocks(self._training, self._reader):
            is_used[rows.features.indices] = True
            sample.add(rows)
            constant.add(rows)
            self.training_rows += len(rows.labels)
        if len(constant.class_weights) == 1:
            raise DataError(SAME_LABEL)
        bits = _bits(is_used, self._reader.table.width)
        self._options = Options({"bit_precision": bits} | self._options.given)
        self.test_rows = sum(len(r.labels) for r in matrices.blocks(self._testing, self._reader))
        if not self.training_rows or not self.test_rows:
            raise DataError(_NO_ROWS.format("test on" if self.training_rows else "train on"))
        start = time.perf_counter()
        yield ModelScore("constant", self._score(constant.predict), time.perf_counter() - start)
        rows = sample.rows()
        rows = rows._replace(labels=_filled(rows.labels))
        is_numeric = self._task.kind in ("regression", "costs")
        rate = f" -l {_learning_rate(rows):.2g}" if is_numeric else ""
        for name, choices in MODELS[self._task.kind].items():
            yield self._ours(name, [flags + rate for flags in choices])
        # Imported only now, its 100 MB are never held beside a weight table.
        from sklearn import ensemble, tree

        self.sampled_rows = len(rows.labels)
        # On ones and zeros, a regression tree splits as a classifier does, in half the memory.
        kind = "Regressor" if is_numeric or self._task.kind == "multilabel" else "Classifier"
        one = getattr(tree, f"DecisionTree{kind}")(random_state=seed % 2**32)
        many = getattr(ensemble, f"RandomForest{kind}")(
            random_state=seed % 2**32,
            n_jobs=core_count(),
            max_features=_share_of_features(rows, kind),
        )
        # A lone tree keeps only one core busy, so it learns beside the forest.
        columns = np.unique(np.append(rows.features.indices, 0))
        rows = rows._replace(features=matrices.narrowed(rows.features, columns).tocsc())
        with ThreadPoolExecutor(1) as pool:
            lone = pool.submit(_fitting_seconds, one, rows)
            forest_seconds = _fitting_seconds(many, rows)
        yield self._theirs("decision tree", one, columns, lone.result())
        yield self._theirs("random forest", many, columns, forest_seconds)

    def _ours(self, name: str, choices: list[str]) -> ModelScore:
        """With the first set of flags that the rows allow."""
        flags = self._options.given | arguments.parse(shlex.split(choices[0])).given
        options = Options(flags | self._task.classes)
        loader.load(*Model(statistics.with_defaults(options)).units())  # compiling is not timed
        start = time.perf_counter()
        try:
            result = TrialRunner(self._training, self._testing, {}, self._task.kind).run(options)
        except DataError:
            if len(choices) == 1:
                raise
            return self._ours(name, choices[1:])
        self.first_result = self.first_result or result
        unfit = {"loss", "log_loss"} if options.loss_function == "hinge" else {"loss"}
        metrics = {key: value for key, value in result.metrics.items() if key not in unfit}
        return ModelScore(name, metrics, time.perf_counter() - start, flags)

    def _theirs(self, name: str, model: Any, columns: np.ndarray, seconds: float) -> ModelScore:
        """Scores a model that took these seconds to fit to these columns."""
        start = time.perf_counter() - seconds

        def predict(features: Any) -> np.ndarray:
            features = matrices.narrowed(features, columns)
            if self._task.kind != "binary":
                return model.predict(features)
            return (model.predict_proba(features) @ (model.classes_ > 0)).clip(0, 1)

        return ModelScore(name, self._score(predict), time.perf_counter() - start)

    def _score(self, predict: Any) -> dict[str, float | None]:
        pieces = [
            (rows.labels, predict(rows.features), rows.weights)
            for rows in matrices.enlarged(matrices.blocks(self._testing, self._reader))
        ]
        labels, predictions, weights = map(np.concatenate, zip(*pieces, strict=True))
        kind = self._task.kind
        if kind == "multilabel":
            return evaluate_matrix(kind, labels, predictions > 0.5).metrics
        if kind == "costs":
            cheapest = np.where(np.isnan(labels), np.inf, predictions).argmin(axis=1)
            return evaluate_matrix(kind, labels, cheapest).metrics
        choices = scoring.EvaluationOptions(kind, "probabilities" if kind == "binary" else None)
        return scoring.evaluate(Column(labels), Column(predictions), weights, choices).metrics


class _Constant:
    """Predicts the commonest class, the share of positives, or the mean."""

    def __init__(self, task: str) -> None:
        self._task, self.class_weights = task, Counter[float]()
        self._total: Any = 0.0
        self._weight = 0.0

    def add(self, rows: SparseRows) -> None:
        weights = rows.weights.astype(np.float64)
        self._total += weights @ (
            rows.labels > 0 if self._task == "binary" else _filled(rows.labels)
        )
        self._weight += weights.sum()
        if self._task in ("binary", "multiclass"):
            labels, ids = np.unique(rows.labels, return_inverse=True)
            self.class_weights.update(dict(zip(labels, np.bincount(ids, weights), strict=True)))

    def predict(self, features: Any) -> np.ndarray:
        guess = self._total / self._weight
        if self._task == "multiclass":
            guess = self.class_weights.most_common(1)[0][0]
        return np.full((features.shape[0], *np.shape(guess)), guess, float)


def _fitting_seconds(model: Any, rows: SparseRows) -> float:
    start = time.perf_counter()
    model.fit(*rows)
    return time.perf_counter() - start


def _bits(is_used: np.ndarray, width: int) -> int:
    """Twice the table that the features call for, so that collisions decide no comparison."""
    features = features_behind(np.count_nonzero(is_used) / len(is_used)) * len(is_used)
    return min(max(bits_for(features, width) + 1, _MIN_BITS), _MAX_BITS)


def _filled(labels: np.ndarray) -> np.ndarray:
    """A class with no cost costs as much as the row's worst."""
    if labels.ndim == 1:
        return labels
    return np.where(np.isnan(labels), np.nanmax(labels, axis=1, keepdims=True), labels)


def _learning_rate(rows: SparseRows) -> float:
    """A step's size ignores the labels' unit, so at the default rate prices are never reached."""
    return float(np.sqrt(np.square(rows.labels, dtype=np.float64).mean())) / 4 or 0.5


def _share_of_features(rows: SparseRows, kind: str) -> float | str:
    """scikit-learn's regression forests try every feature at every split, which takes hours."""
    return 1.0 if kind == "Regressor" and len(np.unique(rows.features.indices)) <= 100 else "sqrt"
