"""Goes on learning from further rows, online, from a model's weights."""

from collections.abc import Iterable

import numpy as np

from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.tools.fitting.encoders.binning import Binned
from pyvw_cli.tools.fitting.model import EncoderWeights
from pyvw_cli.tools.fitting.search import selection
from pyvw_cli.tools.fitting.search.blending import loss
from pyvw_cli.tools.fitting.search.candidate import Dataset, Deadline, Fold
from pyvw_cli.tools.fitting.search.learner import Examples
from pyvw_cli.tools.fitting.search.online import OnlineCandidate, adagrad, natural_loss
from pyvw_cli.tools.fitting.search.selection import HeldOut, Member

_RATES, _PENALTY = (0.03, 0.1, 0.3, 1, 3), 10
_FEATURES_AT_ONCE = 1 << 21
_MAX_SEARCHED_FEATURES = 1 << 24
_MIN_ROWS_TO_SEARCH = 50


def grown(weights: EncoderWeights, rows: Binned) -> EncoderWeights:
    """With weights of 0 for the words and categories that are new in these rows."""
    pairs = ((encoder.grown(rows), own) for encoder, own in weights.items())
    return {new: np.pad(own, [(0, new.feature_count - len(own)), (0, 0)]) for new, own in pairs}


def rows_within(weights: EncoderWeights, data: Dataset, features: int) -> int:
    """How many rows have so many features."""
    width = sum(encoder.width for encoder in weights) + 3 * data.rows.frame.text_bytes / data.size
    return int(features / width) + 2


def searched_part(weights: EncoderWeights, data: Dataset) -> tuple[Dataset, Dataset]:
    """The rows to choose a rate on, and the rest."""
    count = rows_within(weights, data, _MAX_SEARCHED_FEATURES)
    return data.part(0, count), data.part(count, data.size)


def choose_rate(
    weights: EncoderWeights, data: Dataset, folds: list[Fold], passes: list[int], deadline: Deadline
) -> Member:
    blocks = {encoder: encoder.block(data.rows) for encoder in weights}
    name = natural_loss(data.target.task)
    rates = _RATES if data.size >= _MIN_ROWS_TO_SEARCH else _RATES[2:3]
    flags = [adagrad(name, rate / (4 if name == "squared" else 1), _PENALTY) for rate in rates]
    candidates = [
        OnlineCandidate(data, "further rows", blocks, own, passes, weights) for own in flags
    ]
    held = HeldOut.of(data, folds)
    members = (m for family in selection.validate([*candidates], folds, deadline) for m in family)
    return min(members, key=lambda m: loss(data.target, m.scores, held.dense, held.importance))


def refine(weights: EncoderWeights, chosen: Member, rest: Iterable[Dataset]) -> EncoderWeights:
    """Learn from the rows that `chosen` was searched on, and then once from the rest."""
    assert isinstance(chosen.candidate, OnlineCandidate)
    learner = chosen.candidate.trained(chosen.steps)

    def encode(data: Dataset) -> Examples:
        return Examples([e.block(data.rows) for e in weights], data.truths, data.importance)

    def parts() -> Iterable[Dataset]:
        for data in rest:
            if data.size:
                step = rows_within(weights, data, _FEATURES_AT_ONCE)
                yield from (data.part(at, at + step) for at in range(0, data.size, step))

    for examples in map_in_order(encode, parts()):
        learner.learn(examples, np.arange(len(examples.truths), dtype=np.uint32))
    return dict(zip(weights, learner.weights(), strict=True))
