"""A fitted model: linear in the features of its encoders."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyvw_cli.tools.fitting.encoders.binning import Binned, Binner
from pyvw_cli.tools.fitting.encoders.encoder import FeatureEncoder
from pyvw_cli.tools.fitting.encoders.sparse import padded_width
from pyvw_cli.tools.fitting.inputs.frame import Frame
from pyvw_cli.tools.fitting.inputs.schema import Schema
from pyvw_cli.tools.fitting.inputs.target import FitTarget

# For each encoder, a row for each feature, `padded_width` wide.
EncoderWeights = dict[FeatureEncoder, np.ndarray]

_ROWS_AT_ONCE = 8192


def linear_scores(weights: EncoderWeights, rows: Binned, outputs: int) -> np.ndarray:
    """A row's scores do not depend on the rows around it."""
    size = rows.frame.size
    scores = np.zeros((size, padded_width(outputs)), np.float32)
    for start in range(0, size, _ROWS_AT_ONCE):
        stop = start + _ROWS_AT_ONCE
        for encoder, own in weights.items():
            encoder.add_scores(rows.part(start, stop), own, scores[start:stop])
    return scores[:, :outputs]


@dataclass
class FittedModel:
    """Threads may share one."""

    schema: Schema
    target: FitTarget
    binner: Binner
    weights: EncoderWeights
    offsets: np.ndarray  # see `decision.decide`
    report: dict[str, Any] = field(default_factory=dict)  # what `fit` found, for `inspect`

    def scores(self, frame: Frame) -> np.ndarray:
        return linear_scores(self.in_use(), self.binner(frame), self.target.outputs)

    def in_use(self) -> EncoderWeights:
        """Without the encoders whose weights are all 0. The commonest features come first."""
        return {e: own for e, own in self.weights.items() if own[:64].any() or own.any()}
