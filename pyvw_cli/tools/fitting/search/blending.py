"""Weighs candidates' scores into one, calibrated: Platt's scaling, with a slope for each."""

from typing import NamedTuple

import numpy as np

from pyvw_cli.tools.fitting.inputs.target import FitTarget

_MAX_STEPS, _TOLERANCE = 30, 1e-4


def loss(target: FitTarget, scores: np.ndarray, dense: np.ndarray, importance: np.ndarray) -> float:
    """The mean log loss, or half the squared error."""
    if target.task == "regression":
        losses = np.square(scores - dense)[:, 0] / 2
    elif target.task == "multiclass":
        lowered = scores - scores.max(axis=1, keepdims=True)
        losses = np.log(np.exp(lowered).sum(axis=1)) - np.einsum("ij,ij->i", lowered, dense)
    else:
        softplus = np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores)))
        losses = (softplus - scores * dense).sum(axis=1)
    return float(np.average(losses, weights=importance.astype(np.float64)))


class Blend(NamedTuple):
    slopes: np.ndarray
    bias: float
    loss: float

    def __call__(self, scores: list[np.ndarray]) -> np.ndarray:
        blended = np.full_like(scores[0], self.bias)
        for slope, own in zip(self.slopes, scores, strict=True):
            blended += np.float32(slope) * own
        return blended


def fit_blend(
    target: FitTarget,
    scores: list[np.ndarray],
    dense: np.ndarray,
    importance: np.ndarray,
    start: Blend | None = None,
) -> Blend:
    """By Newton's method. `start` may lack the last slopes."""
    if target.task != "regression":  # or rows that are all right would drive the slopes up for ever
        doubt = np.float32(1 / (len(dense) + 2))
        classes = target.outputs if target.task == "multiclass" else 2
        dense = dense * (1 - doubt) + doubt / classes
    terms = np.array([*scores, np.ones_like(dense)], np.float32)
    shares = (importance / importance.sum())[:, None]

    def at(point: np.ndarray) -> tuple[Blend, np.ndarray]:
        blended = np.einsum("m,mij->ij", point.astype(np.float32), terms)
        return Blend(
            point[:-1], float(point[-1]), loss(target, blended, dense, importance)
        ), blended

    point = np.zeros(len(terms))
    point[0] = 1
    if start:
        point[: len(start.slopes)], point[-1] = start.slopes, start.bias
    blend, blended = at(point)
    for _ in range(_MAX_STEPS):
        step, promise = _newton_step(target, terms, target.expected(blended), dense, shares)
        if promise <= _TOLERANCE * blend.loss:
            break
        for length in 0.25 ** np.arange(8):
            trial, blended = at(point - length * step)
            if trial.loss < blend.loss:
                break
        else:
            break
        point, blend = point - length * step, trial
    return blend


def _newton_step(
    target: FitTarget,
    terms: np.ndarray,
    expected: np.ndarray,
    dense: np.ndarray,
    shares: np.ndarray,
) -> tuple[np.ndarray, float]:
    """The step, and twice the loss that it promises to save."""
    if target.task == "multiclass":
        terms, curvature = terms - np.einsum("mij,ij->mi", terms, expected)[..., None], expected
    else:
        curvature = (
            np.ones_like(dense) if target.task == "regression" else expected * (1 - expected)
        )
    flat = terms.reshape(len(terms), -1)
    gradient = (flat * ((expected - dense) * shares).ravel()).sum(axis=1).astype(np.float64)
    bent = flat * (curvature * shares).ravel()
    hessian = np.array([(bent * term).sum(axis=1) for term in flat], np.float64)
    if target.task == "multiclass":  # where a bias for all classes changes nothing
        gradient[-1], hessian[-1, -1] = 0, 1
    step = np.linalg.solve(hessian + np.diag(1e-5 * hessian.diagonal() + 1e-12), gradient)
    return step, float(step @ gradient)
