"""Goes on learning from further rows, online, from a model's weights."""

from collections.abc import Iterable, Iterator

import numpy as np

from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.tools.fitting.encoders.binning import Binned
from pyvw_cli.tools.fitting.encoders.sparse import FeatureBlock, Sparse
from pyvw_cli.tools.fitting.model import EncoderWeights, linear_scores
from pyvw_cli.tools.fitting.search import selection
from pyvw_cli.tools.fitting.search.blending import loss
from pyvw_cli.tools.fitting.search.candidate import Dataset, Deadline, Fold
from pyvw_cli.tools.fitting.search.learner import Examples, OnlineLearner
from pyvw_cli.tools.fitting.search.online import (
    MANY_WEIGHTS,
    OnlineCandidate,
    adagrad,
    natural_loss,
)
from pyvw_cli.tools.fitting.search.selection import HeldOut, Member

_RATES, _PENALTY = (0.02, 0.06, 0.2, 0.6, 2), 1
_FEATURES_AT_ONCE = 1 << 21
_MAX_SEARCHED_FEATURES = 1 << 24
_MIN_ROWS_TO_SEARCH = 50
_RACING_RATES, _RACED_SHARE = (1, 0.3), 0.25  # of a stream; then the better one goes on alone


def grown(weights: EncoderWeights, rows: Binned) -> EncoderWeights:
    """With weights of 0 for the words and categories that are new in these rows."""
    pairs = ((encoder.grown(rows), own) for encoder, own in weights.items())
    return {new: np.pad(own, [(0, new.feature_count - len(own)), (0, 0)]) for new, own in pairs}


def _rows_within(weights: EncoderWeights, data: Dataset, features: int) -> int:
    """About how many rows have so many features."""
    width = sum(encoder.width for encoder in weights) + 3 * data.rows.frame.text_bytes / data.size
    return int(features / width) + 2


def is_searchable(weights: EncoderWeights, data: Dataset) -> bool:
    """Whether the features of all these rows can be held at once."""
    return data.size <= _rows_within(weights, data, _MAX_SEARCHED_FEATURES)


def search_rate(
    weights: EncoderWeights, data: Dataset, folds: list[Fold], deadline: Deadline
) -> Member:
    blocks = {encoder: encoder.block(data.rows) for encoder in weights}
    rates = _RATES if data.size >= _MIN_ROWS_TO_SEARCH else _RATES[2:3]
    name = natural_loss(data.target.task)
    flags = [adagrad(name, rate / 4 if name == "squared" else rate, _PENALTY) for rate in rates]
    candidates = [OnlineCandidate(data, "", blocks, own, [1, 2, 4], weights) for own in flags]
    held = HeldOut.of(data, folds)
    members = (m for family in selection.validate([*candidates], folds, deadline) for m in family)
    return min(members, key=lambda m: loss(data.target, m.scores, held.dense, held.importance))


def loss_on(data: Dataset, weights: EncoderWeights) -> float:
    scores = linear_scores(weights, data.rows, data.target.outputs)
    return loss(data.target, scores, data.target.dense(data.truths), data.importance)


def stream(
    weights: EncoderWeights, chunks: Iterable[Dataset], total: int, unseen: Dataset
) -> EncoderWeights:
    """One pass over about `total` rows, in steps like Newton's.

    Summed squared gradients estimate the curvature. Dividing by them, rather than by their root,
    lets rare values learn while common ones settle.
    """
    name = natural_loss(unseen.target.task)
    # Under the squared loss, they are the curvature times twice the errors' variance.
    unit = 4 * loss_on(unseen, weights) + 1e-6 if name == "squared" else 1

    def start(rate: float) -> OnlineLearner:
        no_rows = Sparse.even(np.empty((0, 0), np.uint32))
        blocks = [FeatureBlock(no_rows, e.feature_count, e.scale) for e in weights]
        flags = f"{adagrad(name, rate * unit, _PENALTY * unit)} --power_t 1"
        learner = OnlineLearner(unseen.target, blocks, flags)
        learner.start_from(list(weights.values()))
        return learner

    def weights_of(learner: OnlineLearner) -> EncoderWeights:
        return dict(zip(weights, learner.weights(), strict=True))

    def best(learners: list[OnlineLearner]) -> OnlineLearner:
        return min(learners, key=lambda learner: loss_on(unseen, weights_of(learner)))

    is_large = sum(own.size for own in weights.values()) > MANY_WEIGHTS
    learners, done = list(map(start, _RACING_RATES[: 1 if is_large else None])), 0
    for examples in _encoded(weights, chunks):
        for learner in learners:
            learner.learn(examples, np.arange(len(examples.truths), dtype=np.uint32))
        done += len(examples.truths)
        if len(learners) > 1 and done > _RACED_SHARE * total:
            learners = [best(learners)]
    return weights_of(best(learners))


def _encoded(weights: EncoderWeights, chunks: Iterable[Dataset]) -> Iterator[Examples]:
    def parts() -> Iterator[Dataset]:
        for data in chunks:
            step = _rows_within(weights, data, _FEATURES_AT_ONCE)
            yield from (data.part(at, at + step) for at in range(0, data.size, step))

    def encode(data: Dataset) -> Examples:
        return Examples([e.block(data.rows) for e in weights], data.truths, data.importance)

    return map_in_order(encode, parts())
