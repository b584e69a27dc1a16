"""Rows as sparse matrices of the features that pyvw's learners see."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from pyvw_cli.model.model import Model
from pyvw_cli.readers.features.expander import ExampleError
from pyvw_cli.readers.sources import example_error
from pyvw_cli.tools.tuning.labels import label_matrix
from pyvw_cli.tools.tuning.splits import Split
from pyvw_cli.training.labels import Labels
from pyvw_cli.training.pre_pass import validated
from pyvw_kernels.records.batch import LABELLED, Example

_MIN_BLOCK_SIZE = 1 << 18  # features and labels


class SparseRows(NamedTuple):
    features: Any  # a column for each row of the weight table
    labels: np.ndarray  # for lists, as `label_matrix` makes them
    weights: np.ndarray

    def take(self, positions: np.ndarray) -> "SparseRows":
        return SparseRows(*(column[positions] for column in self))


def blocks(part: Split, model: Model) -> Iterator[SparseRows]:
    """The labelled rows, a block at a time."""
    source, width = part.passes(model.options).next_source(), model.table.row_count
    with contextlib.closing(validated(source, Labels(model), lambda _job: None)) as jobs:
        for job, count in jobs:
            examples, at = np.frombuffer(job.batch.examples.first(count), np.dtype(Example)), 0
            while at < count:
                try:
                    features = model.expand(job.batch, at)
                except ExampleError as error:
                    raise example_error(job, at, str(error)) from None
                own = examples[at : at + features.count]
                starts = np.frombuffer(features.starts.first(len(own) + 1), np.int32)
                places = np.frombuffer(features.hashes.first(starts[-1]), np.int32) & (width - 1)
                values = np.frombuffer(features.values.first(starts[-1]), np.float32)
                matrix = sparse.csr_matrix((values, places, starts), shape=(len(own), width))
                labels = own["label"]
                if model.label_type.lists_classes:
                    labels = label_matrix(model, job.batch, at, at + len(own))
                rows = SparseRows(matrix, labels, own["weight"])
                if len(used := np.flatnonzero((own["role"] == LABELLED) & (own["weight"] > 0))):
                    yield rows.take(used)
                at += len(own)


def enlarged(blocks: Iterable[SparseRows]) -> Iterator[SparseRows]:
    """The same rows in fewer blocks: each call to a forest has a high fixed cost."""
    pieces, size = [], 0
    for rows in blocks:
        pieces.append(rows)
        size += rows.features.nnz + rows.labels.size
        if size >= _MIN_BLOCK_SIZE:
            yield _joined(pieces)
            pieces, size = [], 0
    if pieces:
        yield _joined(pieces)


def _joined(pieces: list[SparseRows]) -> SparseRows:
    features, labels, weights = zip(*pieces, strict=True)
    return SparseRows(sparse.vstack(features, "csr"), *map(np.concatenate, (labels, weights)))


class Reservoir:
    """A uniform sample of the rows added, in memory that does not grow with their number."""

    def __init__(self, size: int, seed: int) -> None:
        self._size, self._random = size, np.random.default_rng(seed)
        self._pieces: list[SparseRows] = []
        self._lots, self._highest_lot = np.empty(0), 1.0

    def add(self, rows: SparseRows) -> None:
        """Each row draws a lot, and the lowest lots stay."""
        lots = self._random.random(len(rows.labels))
        chosen = np.flatnonzero(lots < self._highest_lot)
        if len(chosen):
            self._pieces.append(rows.take(chosen))
            self._lots = np.append(self._lots, lots[chosen])
        if len(self._lots) > 2 * self._size:
            self._pieces = [self.rows()]
            self._lots = self._lots[self._kept()]
            self._highest_lot = self._lots.max()

    def _kept(self) -> np.ndarray:
        return np.sort(np.argsort(self._lots)[: self._size])

    def rows(self) -> SparseRows:
        return _joined(self._pieces).take(self._kept())


def narrowed(features: Any, columns: np.ndarray) -> Any:
    """Only these sorted columns: a tree spends time on each column, even an empty one."""
    places = np.searchsorted(columns, features.indices).clip(max=len(columns) - 1)
    values = features.data * (columns[places] == features.indices)
    content = values, places.astype(np.int32), features.indptr.copy()
    matrix = sparse.csr_matrix(content, shape=(features.shape[0], len(columns)))
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return matrix
