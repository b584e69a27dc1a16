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

_FEATURES_AT_ONCE = 1 << 20


def linear_scores(weights: EncoderWeights, rows: Binned, outputs: int) -> np.ndarray:
    """A row's scores do not depend on the rows around it."""
    size = rows.frame.size
    scores = np.zeros((size, padded_width(outputs)), np.float32)
    step = max(_FEATURES_AT_ONCE // max(encoder.width for encoder in weights), 64)
    for start in range(0, size, step):
        part = rows.part(start, start + step)
        every_row = np.arange(part.frame.size, dtype=np.uint32)
        for encoder, own in weights.items():
            encoder.encode(part).add_scores(every_row, own, scores[start : start + step])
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
        return linear_scores(self.weights, self.binner(frame), self.target.outputs)
