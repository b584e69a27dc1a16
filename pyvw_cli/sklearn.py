"""Linear models with scikit-learn's interface, trained by pyvw's online learner."""

import math
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np
from scipy.special import log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.extmath import row_norms
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from pyvw_cli.api import matrices
from pyvw_cli.api.matrices import MatrixSource, Schedule
from pyvw_cli.api.workspace import Workspace
from pyvw_cli.core.errors import DataError, UsageError
from pyvw_kernels.records.matrices import Matrix

__all__ = ["Classifier", "Regressor"]

# Without `passes`: enough to see this many examples, within these bounds.
_ENOUGH_EXAMPLES, _MIN_PASSES, _MAX_PASSES = 50_000, 2, 20
_UNCLIPPED = 1e9  # in standard deviations of y


class _LinearModel(BaseEstimator):
    _losses: ClassVar[tuple[str, ...]]
    loss_function: str
    learning_rate: float
    l1: float
    l2: float
    passes: int | None
    fit_intercept: bool
    random_state: Any

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_")

    def _read(self, X: Any, y: Any, sample_weight: Any, is_first: bool) -> tuple[Matrix, Any, Any]:
        is_numeric = isinstance(self, RegressorMixin)
        X, y = validate_data(
            self, X, y, reset=is_first, accept_sparse="csr", dtype=np.float32, y_numeric=is_numeric
        )
        if is_first:
            lengths = row_norms(X)
            self._has_unit_rows = bool(((abs(lengths - 1) < 1e-3) | (lengths == 0)).all())
        return matrices.matrix_of(X), y, _checked_weights(sample_weight, len(y))

    def _start(self, outputs: int, **options: Any) -> None:
        if self.loss_function not in self._losses:
            raise ValueError(f"loss_function must be one of {', '.join(self._losses)}")
        if self.passes is not None and not (isinstance(self.passes, Integral) and self.passes > 0):
            raise ValueError("passes must be None, or a whole number above 0")
        options |= {name: getattr(self, name) for name in ("loss_function", "learning_rate")}
        options |= {"l1": self.l1 or None, "l2": self.l2 or None}
        # Such rows, as of TF-IDF, have a meaningful scale, which --normalized would undo.
        options |= dict.fromkeys(("adaptive", "invariant"), self._has_unit_rows)
        bits = max(self.n_features_in_, 8).bit_length() + (outputs - 1).bit_length()
        try:
            self._workspace = Workspace(
                quiet=True, b=bits, noconstant=not self.fit_intercept, **options
            )
        except UsageError as error:
            raise ValueError(str(error)) from None

    def _learn_passes(self, matrix: Matrix, schedule: Schedule) -> None:
        count, generator = len(schedule.rows), check_random_state(self.random_state)
        enough = min(max(math.ceil(_ENOUGH_EXAMPLES / count), _MIN_PASSES), _MAX_PASSES)
        self.n_iter_ = self.passes or enough
        orders = (generator.permutation(count) for _ in range(self.n_iter_))
        self._learn(matrix, (Schedule(*(part[order] for part in schedule)) for order in orders))

    def _learn(self, matrix: Matrix, schedules: Any) -> None:
        session = self._workspace._session
        try:
            session.run((MatrixSource(matrix, schedule) for schedule in schedules), True, ())
        except DataError as error:
            raise ValueError(str(error)) from None
        self.coef_, self.intercept_ = matrices.coefficients(session.model, self.n_features_in_)
        if not np.isfinite(self.coef_).all():
            raise ValueError("the weights overflowed; lower learning_rate, or rescale X")

    def _scores(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, accept_sparse="csr")
        return X @ self.coef_.T + self.intercept_


class Classifier(ClassifierMixin, _LinearModel):
    """A linear classifier, one against all. The parameters are the options of the same names.

    `loss_function` is "logistic", "hinge" or "squared". By default, `passes` goes from 20 for a
    small X down to 2 for a large one.
    """

    _losses = ("logistic", "hinge", "squared")

    def __init__(
        self,
        *,
        loss_function: str = "logistic",
        learning_rate: float = 0.5,
        l1: float = 0.0,
        l2: float = 0.0,
        passes: int | None = None,
        fit_intercept: bool = True,
        random_state: Any = 0,
    ) -> None:
        self.loss_function, self.learning_rate = loss_function, learning_rate
        self.l1, self.l2, self.passes = l1, l2, passes
        self.fit_intercept, self.random_state = fit_intercept, random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        matrix, y, weights = self._read(X, y, sample_weight, True)
        check_classification_targets(y)
        self._start_classes(y)
        self._learn_passes(matrix, matrices.canonical_schedule(matrix, self._labels(y), weights))
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """One pass over the rows, in their order. The first call needs all the `classes`."""
        is_first = not self.__sklearn_is_fitted__()
        if is_first and classes is None:
            raise ValueError("classes must be passed on the first call to partial_fit")
        matrix, y, weights = self._read(X, y, sample_weight, is_first)
        check_classification_targets(y)
        if is_first:
            self._start_classes(classes)
        elif classes is not None and not np.array_equal(np.unique(classes), self.classes_):
            raise ValueError("classes differs from that of the first call")
        if not np.isin(y, self.classes_).all():
            raise ValueError("y has a class that is not in classes")
        rows = np.flatnonzero(weights)
        self._learn(matrix, [Schedule(rows, self._labels(y)[rows], weights[rows])])
        return self

    def _start_classes(self, labels: Any) -> None:
        self.classes_ = np.unique(labels)
        if (count := len(self.classes_)) < 2:
            raise ValueError("a classifier needs two classes or more, and there is one class")
        if count == 2:
            self._start(1)
        else:
            self._start(count, oaa=count, indexing=0)

    def _labels(self, y: np.ndarray) -> np.ndarray:
        places = np.searchsorted(self.classes_, y)
        return 2 * places - 1 if len(self.classes_) == 2 else places

    def decision_function(self, X: Any) -> np.ndarray:
        scores = self._scores(X)
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> np.ndarray:
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]

    @available_if(lambda self: self.loss_function == "logistic")
    def predict_proba(self, X: Any) -> np.ndarray:
        scores = self.decision_function(X)
        logs = log_expit(np.column_stack([-scores, scores]) if scores.ndim == 1 else scores)
        return softmax(logs, axis=1)


class Regressor(RegressorMixin, _LinearModel):
    """A linear regressor. Its parameters are as for `Classifier`.

    `loss_function` is "squared" or "quantile". y is standardised for learning, so `l1` and `l2`
    do not depend on its scale.
    """

    _losses = ("squared", "quantile")

    def __init__(
        self,
        *,
        loss_function: str = "squared",
        quantile_tau: float = 0.5,
        learning_rate: float = 0.5,
        l1: float = 0.0,
        l2: float = 0.0,
        passes: int | None = None,
        fit_intercept: bool = True,
        random_state: Any = 0,
    ) -> None:
        self.loss_function, self.quantile_tau = loss_function, quantile_tau
        self.learning_rate, self.l1, self.l2, self.passes = learning_rate, l1, l2, passes
        self.fit_intercept, self.random_state = fit_intercept, random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        matrix, y, weights = self._read(X, y, sample_weight, True)
        schedule = matrices.canonical_schedule(matrix, y.astype(np.float64), weights)
        self._start_scale(schedule)
        self._learn_passes(matrix, self._standardised(schedule))
        return self._unscaled()

    def partial_fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """One pass over the rows, in their order. The first call sets y's scale."""
        is_first = not self.__sklearn_is_fitted__()
        matrix, y, weights = self._read(X, y, sample_weight, is_first)
        rows = np.flatnonzero(weights)
        schedule = Schedule(rows, y[rows].astype(np.float64), weights[rows])
        if is_first:
            self._start_scale(schedule)
        self._learn(matrix, [self._standardised(schedule)])
        return self._unscaled()

    def _start_scale(self, schedule: Schedule) -> None:
        _, y, weights = schedule
        self._centre = float(np.average(y, weights=weights)) * self.fit_intercept
        spread = math.sqrt(np.average((y - self._centre) ** 2, weights=weights))
        self._scale = spread if spread > 1e-9 * abs(self._centre) else abs(self._centre) or 1.0
        tau = self.quantile_tau if self.loss_function == "quantile" else None
        self._start(1, quantile_tau=tau, min_prediction=-_UNCLIPPED, max_prediction=_UNCLIPPED)

    def _standardised(self, schedule: Schedule) -> Schedule:
        return schedule._replace(labels=(schedule.labels - self._centre) / self._scale)

    def _unscaled(self) -> Self:
        self.coef_ = self.coef_[0] * self._scale
        self.intercept_ = self.intercept_[0] * self._scale + self._centre
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self._scores(X)


def _checked_weights(sample_weight: Any, count: int) -> np.ndarray:
    if sample_weight is None or isinstance(sample_weight, Real):
        sample_weight = np.full(count, 1.0 if sample_weight is None else sample_weight)
    weights = check_array(sample_weight, ensure_2d=False, dtype=float, input_name="sample_weight")
    if weights.shape != (count,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, and X has {count} rows")
    if weights.min() < 0 or not weights.any():
        raise ValueError("sample_weight must not be negative, and not every weight may be zero")
    return weights
