"""What single fields say about the label."""

import numpy as np

from pyvw_cli.tools.fitting.encoders.binning import Binned, Binner, edges_of, find_bins
from pyvw_cli.tools.fitting.encoders.forest import CategoryBins
from pyvw_cli.tools.fitting.encoders.keys import number_keys
from pyvw_cli.tools.fitting.inputs.arrays import category_keys
from pyvw_cli.tools.fitting.inputs.frame import Frame
from pyvw_cli.tools.fitting.inputs.target import FitTarget

_SMOOTHING = 10  # rows' worth of the mean label that each value starts with
_COMMON = 100  # rows, from which one's own label hardly moves its value's mean
_MAX_OUTPUTS = 12
_MAX_JUDGED_ROWS = 50_000
_MIN_GAIN_OF_KEYS = 0.002
_MIN_LEAK = 0.97


def centred_labels(target: FitTarget, truths: np.ndarray) -> np.ndarray:
    """A row for each of the outputs that vary most."""
    dense = target.dense(truths).T
    dense = dense[np.argsort(-dense.var(axis=1), kind="stable")[:_MAX_OUTPUTS]]
    return dense - dense.mean(axis=1, keepdims=True)


def explained(codes: np.ndarray, labels: np.ndarray, smoothing: float) -> float:
    """R² of predicting each row by the other rows with its code."""
    _, groups, counts = np.unique(codes, return_inverse=True, return_counts=True)
    sizes = counts[groups] - 1 + smoothing
    errors = sum(np.square((np.bincount(groups, y)[groups] - y) / sizes - y).sum() for y in labels)
    return 1 - float(errors) / (float(np.square(labels).sum()) or 1)


def make_binner(frame: Frame, target: FitTarget, truths: np.ndarray) -> Binner:
    """A whole number or a text also serves as a category where its exact value tells more."""
    edges = np.array([edges_of(values) for values in frame.numbers]).reshape(-1, 255)
    frame = frame.part(0, _MAX_JUDGED_ROWS)
    labels, numbers = centred_labels(target, truths[:_MAX_JUDGED_ROWS]), []
    for field, values in enumerate(frame.numbers):
        if np.isnan(edges[field, 64]) or (np.nan_to_num(values) % 1).any():
            continue
        coarse = find_bins(values[None], edges[field, None])[0] >> 2
        known = max(explained(coarse, labels, 3), 0)
        if explained(number_keys(values), labels, 3) > known + _MIN_GAIN_OF_KEYS:
            numbers.append(field)
    is_table = len(frame.numbers) + len(frame.categories) > 0
    texts = [
        field
        for field, text in enumerate(frame.texts)
        if is_table and explained(category_keys(text), labels, 3) > _MIN_GAIN_OF_KEYS
    ]
    return Binner(edges, numbers, texts)


def leaking_codes(rows: Binned, target: FitTarget, truths: np.ndarray) -> list[int]:
    """The codes that alone all but settle the label."""
    count = min(_MAX_JUDGED_ROWS, 2_000_000 // (len(rows.bins) + len(rows.keys) + 1))
    rows, labels = rows.part(0, count), centred_labels(target, truths[:count])
    numbers, leaks = len(rows.bins), []
    for at, codes in enumerate(rows.codes()):
        # Few rows leave fine bins nearly empty.
        shifts = (0, 2, 4) if at < numbers and len(codes) < 5000 else (0,)
        if any(explained(codes >> shift, labels, 1e-3) >= _MIN_LEAK for shift in shifts):
            leaks.append(at)
    return leaks


def one_hot_count(rows: Binned) -> int:
    """How many of each category's values get a column of their own, for trees."""
    return min(max(96 // (len(rows.keys) + 1), 3), 8)


def category_bins(
    code: int, keys: np.ndarray, labels: np.ndarray, one_hot: int
) -> tuple[CategoryBins, np.ndarray]:
    """For trees: which common value a row has, its value's count, and its value's mean labels.

    Also returns the bins of these rows. There, a rare value's mean comes only from earlier rows, or
    it would give the row's own label away (Prokhorenkova et al., 2018).
    """
    values, groups, counts = np.unique(keys, return_inverse=True, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[: one_hot if len(values) > 2 else 1]
    tables = [np.arange(-1, len(values)) == value for value in commonest]
    own = [groups == value for value in commonest]
    if len(values) > one_hot:
        tables.append(np.append(0, counts))
        own.append((counts - (counts < 5))[groups])  # a new row is not among those counted
    order = np.argsort(groups, kind="stable")
    firsts = np.repeat(np.cumsum(counts) - counts, counts)
    for y in labels if len(values) > 3 else ():
        means = np.bincount(groups, y) / (counts + _SMOOTHING)
        before, earlier = np.cumsum(y[order], dtype=np.float64) - y[order], np.empty(len(y))
        earlier[order] = (before - before[firsts]) / (np.arange(len(y)) - firsts + _SMOOTHING)
        tables.append(np.append(0, means))
        own.append(np.where(counts[groups] >= _COMMON, means[groups], earlier))
    rows = np.array(own, np.float64)
    edges = np.array([edges_of(statistic[:20_000]) for statistic in rows])
    bins = find_bins(np.array(tables, np.float64), edges)
    return CategoryBins(code, values, bins), find_bins(rows, edges)
