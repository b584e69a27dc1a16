"""The loss functions, in single precision as vw has them.

Each has a value, derivatives with respect to the prediction, and an importance-invariant step
(Karampatziakis and Langford, 2011): the total of infinitely many small steps that add up to
`rate`, when a unit step moves the prediction by `sensitivity`.
"""

import math

from pyvw_kernels.lang.core import f32, f64, inline, routine
from pyvw_kernels.records.learning import (
    CLASSIC,
    EXPECTILE,
    HINGE,
    LOGISTIC,
    POISSON,
    QUANTILE,
    Loss,
)

ZERO, ONE, TWO = f32(0), f32(1), f32(2)
_TINY_STEP = 1e-6  # below this, closed forms cancel to noise and the derivative serves instead
_LOGISTIC_VANISHES = f32(16.635532)  # the margin from which 1 + exp(-margin) rounds to 1
_POISSON_LIMIT = f32(44)


@routine
def value(loss: Loss, prediction: float, label: float) -> float:
    error = label - prediction
    if loss.kind == HINGE:
        return max(ONE - label * prediction, ZERO)
    if loss.kind == LOGISTIC:
        share = _positive_share(loss, label)
        if share * (ONE - share) == 0:
            return _logistic_value(prediction * (TWO * share - ONE))
        return share * _logistic_value(prediction) + (ONE - share) * _logistic_value(-prediction)
    if loss.kind == QUANTILE:
        return error * (loss.asymmetry if error > 0 else loss.asymmetry - ONE)
    if loss.kind == POISSON:
        log_mean = _poisson_clip(prediction)
        return TWO * (label * (math.log(label + f32(1e-6)) - log_mean) - label + math.exp(log_mean))
    return error * error * _squared_weight(loss, error)


@inline
def first_derivative(loss: Loss, prediction: float, label: float) -> float:
    """Zero wherever the loss is, since vw then leaves all state alone."""
    error = label - prediction
    if loss.kind == HINGE:
        return ZERO if label * prediction >= 1 else -label
    if loss.kind == LOGISTIC:
        share = _positive_share(loss, label)
        if share * (ONE - share) == 0:
            sign = TWO * share - ONE
            margin = sign * prediction
            return ZERO if margin >= _LOGISTIC_VANISHES else -sign / (ONE + math.exp(margin))
        return ONE / (ONE + math.exp(-prediction)) - share
    if loss.kind == QUANTILE:
        return ZERO if error == 0 else -loss.asymmetry if error > 0 else ONE - loss.asymmetry
    if loss.kind == POISSON:
        is_lossy = value(loss, prediction, label) > 0
        return math.exp(_poisson_clip(prediction)) - label if is_lossy else ZERO
    return -TWO * error * _squared_weight(loss, error)


@inline
def second_derivative(loss: Loss, prediction: float, label: float) -> float:
    if loss.kind in (HINGE, QUANTILE):
        return ZERO
    if loss.kind == LOGISTIC:
        chance = ONE / (ONE + math.exp(abs(prediction)))
        return chance * (ONE - chance)
    if loss.kind == POISSON:
        return math.exp(_poisson_clip(prediction))
    return TWO * _squared_weight(loss, label - prediction)


@inline
def invariant_step(
    loss: Loss, prediction: float, label: float, gradient: float, rate: float, sensitivity: float
) -> float:
    """`gradient` is the first derivative at this prediction."""
    error, reach = label - prediction, rate * sensitivity
    if loss.kind == HINGE:
        shortfall = ONE - label * prediction
        return label * (rate if reach < shortfall else shortfall / sensitivity)
    if loss.kind == QUANTILE:
        return -gradient * rate if abs(gradient * reach) < abs(error) else error / sensitivity
    if loss.kind == POISSON:
        return _poisson_step(_poisson_clip(prediction), label, rate, sensitivity)
    reach *= _squared_weight(loss, error)
    if loss.kind == CLASSIC or reach < _TINY_STEP:
        return -gradient * rate
    if loss.kind == LOGISTIC:
        share, step = _positive_share(loss, label), ZERO
        if share * (ONE - share) == 0:
            sign = TWO * share - ONE
            return sign * _logistic_gain(sign * prediction, reach) / sensitivity
        step = share * _logistic_gain(prediction, reach)
        return (step - (ONE - share) * _logistic_gain(-prediction, reach)) / sensitivity
    return error * (ONE - math.exp(-TWO * reach)) / sensitivity


@inline
def _squared_weight(loss: Loss, error: float) -> float:
    if loss.kind != EXPECTILE:
        return ONE
    return loss.asymmetry if error < 0 else ONE - loss.asymmetry


@inline
def _positive_share(loss: Loss, label: float) -> float:
    return (label - loss.lowest_label) / (loss.highest_label - loss.lowest_label)


@inline
def _logistic_value(margin: float) -> float:
    return math.log(ONE + math.exp(-margin))


@routine
def _logistic_gain(margin: float, reach: float) -> float:
    """The margin's gain, when the new margin m solves m + exp(m) = x.

    Then exp(m) is W(exp(x)), with Lambert's W. One step of Fritsch's iteration finds it, and
    vw's starting guess is needed to get vw's last digits.
    """
    x = f64(reach + margin + math.exp(margin))
    if x >= 1:
        guess = 0.86 * x + 0.01
        log_guess = math.log(guess)
    else:
        log_guess = 0.8 * x - 0.65
        guess = math.exp(log_guess)
    residual = x - log_guess - guess
    curve = 2 * (1 + guess) * (1 + guess + residual * (2 / 3))
    lambert = guess * (1 + residual * (curve - residual) / ((1 + guess) * (curve - 2 * residual)))
    return f32(x - lambert) - margin


@inline
def _poisson_clip(prediction: float) -> float:
    return min(max(prediction, -_POISSON_LIMIT), _POISSON_LIMIT)


@routine
def _poisson_step(log_mean: float, label: float, rate: float, sensitivity: float) -> float:
    mean, reach = f64(math.exp(log_mean)), f64(rate * sensitivity)
    if label <= 0:
        return f32(-math.log1p(mean * reach) / sensitivity)
    if label * reach > _POISSON_LIMIT:
        return (math.log(label) - log_mean) / sensitivity
    return f32(label * rate - math.log1p(mean * math.expm1(label * reach) / label) / sensitivity)
