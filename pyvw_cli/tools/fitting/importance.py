"""The columns and words that matter most to a model."""

from collections import Counter
from typing import Any

import numpy as np

from pyvw_cli.readers.tables.arrow import column_of
from pyvw_cli.tools.fitting.encoders.grams import Grams
from pyvw_cli.tools.fitting.encoders.sparse import padded_width
from pyvw_cli.tools.fitting.explaining import column_shares, spelled
from pyvw_cli.tools.fitting.inputs.frame import Frame
from pyvw_cli.tools.fitting.model import FittedModel, linear_scores

_MAX_ROWS, _MAX_TEXT_BYTES, _MAX_WORDS = 500, 2 << 20, 5000
_LISTED = 10
_MIN_ROWS_WITH_WORD = 3  # a word from one or two rows may be somebody's secret


def report(model: FittedModel, frame: Frame) -> dict[str, Any]:
    return {"columns": _columns(model, frame.part(0, _MAX_ROWS)), "words": _words(model, frame)}


def _columns(model: FittedModel, frame: Frame) -> dict[str, float]:
    """Each one's share of the mean absolute contribution, the largest first."""
    outputs, rows = model.scores(frame).argmax(axis=1), model.binner(frame)
    shares = column_shares(model, frame, outputs)
    for encoder, weights in model.in_use().items():
        if isinstance(encoder, Grams):
            scores = linear_scores({encoder: weights}, rows, model.target.outputs)
            own = (scores - scores.mean(axis=0))[np.arange(frame.size), outputs]
            shares[model.schema.text_columns[encoder.text]] += own
    sizes = np.abs(shares).mean(axis=1)
    sizes /= sizes.sum() or 1
    order = np.argsort(-sizes, kind="stable")
    return {model.schema.names[at]: round(float(sizes[at]), 4) for at in order}


def _words(model: FittedModel, frame: Frame) -> dict[str, list[str]]:
    """For each class, the words that score highest as a text of their own, common ones first."""
    target = model.target
    frame = frame.part(0, frame.size * _MAX_TEXT_BYTES // (frame.text_bytes + 1) + 1)
    lines = (line for tokens in frame.texts for line in tokens.to_pylist())
    counts = Counter(word for line in lines for word in dict.fromkeys(line.split()))
    words = [word for word, n in counts.most_common(_MAX_WORDS) if n >= _MIN_ROWS_WITH_WORD]
    encoders = [encoder for encoder in model.in_use() if isinstance(encoder, Grams)]
    if not words or not encoders:
        return {}
    scores: np.ndarray = np.zeros((len(words), padded_width(target.outputs)), np.float32)
    for encoder in encoders:
        rows = encoder.of_tokens(column_of(words))
        rows.add_scores(np.arange(len(words), dtype=np.uint32), model.weights[encoder], scores)
    scores = scores[:, : target.outputs]
    scores = (scores - np.median(scores, axis=0)) * np.log([counts[word] for word in words])[
        :, None
    ]
    columns = [-scores[:, 0], scores[:, 0]] if target.outputs == 1 else list(scores.T)
    return {
        name: [spelled(words[at]) for at in np.argsort(-own)[:_LISTED] if own[at] > 0]
        for name, own in zip(target.classes or ["lower", "higher"], columns, strict=True)
    }
