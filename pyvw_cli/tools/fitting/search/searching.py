"""The whole search: validate candidates, blend the best, and train those on all the rows."""

from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.tools.fitting.encoders.binning import Binner
from pyvw_cli.tools.fitting.encoders.sparse import padded_width
from pyvw_cli.tools.fitting.model import EncoderWeights
from pyvw_cli.tools.fitting.search import selection, space
from pyvw_cli.tools.fitting.search.blending import Blend
from pyvw_cli.tools.fitting.search.candidate import INTERCEPT, Dataset, Deadline, Fold, make_folds
from pyvw_cli.tools.fitting.search.objective import SearchMetric
from pyvw_cli.tools.fitting.search.selection import Blender, HeldOut, Member

_MIN_ROWS_TO_BLEND = 30
_MIN_SLOPE = 0.01  # leaves features to learn on, even where the rows so far are noise


class SearchResult(NamedTuple):
    weights: EncoderWeights
    offsets: np.ndarray
    report: dict[str, Any]


def search(
    data: Dataset, binner: Binner, objective: SearchMetric, is_by_time: bool, deadline: Deadline
) -> SearchResult:
    folds = make_folds(data, space.validation_rows(data), is_by_time)
    held, candidates = HeldOut.of(data, folds), space.candidates(data, binner, folds)
    if (
        is_by_time
        and len(held.truths) >= _MIN_ROWS_TO_BLEND
        and (held.dense == held.dense[0]).all()
    ):
        raise DataError(
            "the latest fifth of the rows all have one label, so --time cannot validate"
        )
    is_tiny = len(held.truths) < _MIN_ROWS_TO_BLEND
    families = selection.validate(candidates[:1] if is_tiny else candidates, folds, deadline)
    # Rows to come may need features that these did not, so the model keeps them at weight 0.
    spare = candidates[0].encoders()
    del candidates  # and with them, the features that only losers need
    target, prior = data.target, data.prior(data.every_row())
    blender = Blender(target, held, is_average=is_by_time and target.task == "regression")
    chosen = None if is_tiny else blender.choose(families, prior)
    members, blend = chosen or (
        families[0][-1:],
        Blend(np.array([1 if is_tiny else _MIN_SLOPE]), 0, 0),
    )
    del families
    rest = np.float32(0 if chosen else 1 - blend.slopes[0]) * prior.astype(np.float32)
    scores, shares = blend([m.scores for m in members]) + rest, data.mean_label(data.every_row())
    fair = blender.cross_fitted(members, blend) if chosen else scores
    report = validation_report(data, folds, held, objective, fair, is_by_time, None)
    report["blend"] = [
        [round(float(share), 3), member.candidate.describe(member.steps)]
        for member, share in zip(members, _shares(members, blend), strict=True)
    ]
    weights = _trained(members, blend, data.target.outputs)
    width = padded_width(data.target.outputs)
    for encoder in spare:
        weights.setdefault(encoder, np.zeros((encoder.feature_count, width), np.float32))
    weights[INTERCEPT][0, : target.outputs] += rest
    return SearchResult(weights, objective.offsets(scores, held, shares), report)


def validation_report(
    data: Dataset,
    folds: list[Fold],
    held: HeldOut,
    objective: SearchMetric,
    scores: np.ndarray,
    is_by_time: bool,
    offsets: np.ndarray | None,
) -> dict[str, Any]:
    """Without `offsets`, each half of the rows gets those that suit the other half."""
    shares, none = data.mean_label(data.every_row()), np.zeros(data.target.outputs, np.float32)
    prior = data.prior(folds[0].training if is_by_time else data.every_row())
    constant = np.tile(prior.astype(np.float32), (len(scores), 1))
    if offsets is None and len(scores) > 1:
        scores = scores.copy()
        halves = [
            (own, objective.offsets(scores[o], held.take(o), shares)) for own, o in held.halves()
        ]
        for own, found in halves:
            scores[own] += found
    baseline = objective.value(constant, objective.offsets(constant, held, shares), held)
    return {
        "metric": objective.metric,
        "validation": objective.value(scores, none if offsets is None else offsets, held),
        "baseline": baseline and (round(baseline, 4) + 0 if objective.metric == "r2" else baseline),
        "validation_rows": len(scores),
        "is_by_time": is_by_time,
    }


def _shares(members: list[Member], blend: Blend) -> np.ndarray:
    spreads = blend.slopes * [member.scores.std(axis=0).mean() + 1e-9 for member in members]
    return spreads / spreads.sum()


def _trained(members: list[Member], blend: Blend, outputs: int) -> EncoderWeights:
    trained = selection.in_parallel("training", lambda m: m.candidate.train(m.steps), members)
    weights: EncoderWeights = {}
    for slope in blend.slopes:
        for encoder, own in trained.pop(0).items():
            weights[encoder] = weights.get(encoder, 0) + np.float32(slope) * own
    weights[INTERCEPT][0, :outputs] += blend.bias
    return weights
