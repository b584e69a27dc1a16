"""`--plot`: a map on which similar rows lie close together."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pyvw_cli.core.errors import DataError, require
from pyvw_cli.readers.tables.arrow import compute, pa
from pyvw_cli.tools.figures import Panel, save_panels, short_name
from pyvw_cli.tools.table.counting import as_arrow
from pyvw_cli.tools.table.encoders import Encoder, OneHot
from pyvw_cli.tools.table.fields import FieldBatch
from pyvw_cli.tools.table.plan import Plan

SAMPLE_ROWS = 1000
_MAX_COLOURS = 9


class RowMap:
    def __init__(self, path: str, method: str) -> None:
        self._path, self._method = path, method
        self._manifold = require("sklearn.manifold", "table")
        self._random = np.random.default_rng(0)
        self._keys = np.empty(0)
        self._sample: FieldBatch | None = None

    def watching(self, batches: Iterable[FieldBatch]) -> Iterator[FieldBatch]:
        """Passes the rows on, and keeps a uniform sample: those that draw the lowest keys."""
        for rows in batches:
            self._add(rows)
            yield rows

    def _add(self, rows: FieldBatch) -> None:
        keys = np.append(self._keys, self._random.random(rows.size))
        if self._sample is not None:
            pairs = zip(self._sample.columns(), rows.columns(), strict=True)
            rows = FieldBatch.of(
                None if old is None else pa.concat_arrays([old, new]) for old, new in pairs
            )
        kept = np.argsort(keys)[:SAMPLE_ROWS]
        self._keys = keys[kept]
        self._sample = rows.changed(lambda column: compute("take", column, as_arrow(kept)))

    def save(self, plan: Plan, encoder: Encoder) -> None:
        rows = self._sample
        if rows is None or rows.size < 3:
            raise DataError("--plot needs at least 3 rows")
        points = self._points(_squared_distances(encoder, rows))
        labels = [""] * rows.size if rows.labels is None else rows.labels.to_pylist()
        is_scale = plan.has_number_labels and len(set(labels)) > _MAX_COLOURS

        def draw(axes: Any) -> None:
            method = "t-SNE" if self._method == "tsne" else "MDS"
            axes.set(title=f"{method} of {rows.size:,} rows ({encoder.name})", xticks=[], yticks=[])
            (_draw_scale if is_scale else _draw_classes)(axes, points, labels)

        save_panels(self._path, [Panel(draw, 7.5, 6)])

    def _points(self, squares: np.ndarray) -> np.ndarray:
        """Classical MDS is also where t-SNE starts."""
        centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
        spreads, axes = np.linalg.eigh(-centred / 2)
        points = axes[:, :-3:-1] * np.sqrt(np.maximum(spreads[:-3:-1], 0))
        if self._method == "mds" or not points.any():
            return points
        tsne = self._manifold.TSNE(
            metric="precomputed",
            init=points / points[:, 0].std() * 1e-4,
            perplexity=min(30, len(points) / 3),
            random_state=0,
        )
        return tsne.fit_transform(np.sqrt(squares))


def _squared_distances(encoder: Encoder, rows: FieldBatch) -> np.ndarray:
    """Numbers count in standard deviations, and two different categories as one-hot vectors do."""
    if isinstance(encoder, OneHot):
        encoder = Encoder(encoder.fields)
    squares, numbers = np.zeros((rows.size, rows.size)), []
    for _, column in encoder.columns(rows.fields):
        if column.type == pa.string():
            codes = np.unique([cell or "" for cell in column.to_pylist()], return_inverse=True)[1]
            squares += 2 * (codes[:, None] != codes)
        else:
            numbers.append(np.array(column.to_pylist(), float))
    if numbers:
        with warnings.catch_warnings(action="ignore"):  # a column may be constant or empty
            matrix = np.array(numbers).T
            matrix = (matrix - np.nanmean(matrix, 0)) / np.nanstd(matrix, 0)
        matrix[~np.isfinite(matrix)] = 0
        squares += require("sklearn.metrics", "table").euclidean_distances(matrix, squared=True)
    return squares


def _draw_scale(axes: Any, points: np.ndarray, labels: list[str]) -> None:
    dots = axes.scatter(*points.T, s=10, c=[float(label or "nan") for label in labels])
    axes.figure.colorbar(dots, label="label")


def _draw_classes(axes: Any, points: np.ndarray, labels: list[str]) -> None:
    common = [name for name, _ in Counter(labels).most_common(_MAX_COLOURS)]
    groups = np.array([common.index(name) if name in common else len(common) for name in labels])
    names = [short_name(name) or "no label" for name in common] + ["others"]
    dots = [axes.scatter(*points[groups == at].T, s=10, alpha=0.7) for at in np.unique(groups)]
    axes.legend(dots, names[: len(dots)], loc="upper left", bbox_to_anchor=(1, 1))
