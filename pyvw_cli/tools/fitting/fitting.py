"""One run of `pyvw fit`: read every row, search on a sample, and learn from the rest."""

import contextlib
import itertools
import math
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.rows import excerpt
from pyvw_cli.tools.fitting import importance
from pyvw_cli.tools.fitting.encoders.binning import Binner
from pyvw_cli.tools.fitting.inputs.frame import Frame
from pyvw_cli.tools.fitting.inputs.reading import FrameReader
from pyvw_cli.tools.fitting.inputs.schema import Schema
from pyvw_cli.tools.fitting.inputs.store import RowStore
from pyvw_cli.tools.fitting.inputs.target import FitTarget, LabelCounter
from pyvw_cli.tools.fitting.model import EncoderWeights, FittedModel, linear_scores
from pyvw_cli.tools.fitting.search import refining, statistics
from pyvw_cli.tools.fitting.search.candidate import Dataset, Deadline, Fold, make_folds
from pyvw_cli.tools.fitting.search.objective import SearchMetric
from pyvw_cli.tools.fitting.search.searching import search, validation_report
from pyvw_cli.tools.fitting.search.selection import HeldOut

_ENOUGH_ROWS = 2000  # to choose a rate
_MAX_SCORES = 8_000_000  # rows times outputs, in a chunk
_MAX_UNSEEN_ROWS, _DESCRIBED_ROWS = 20_000, 4000


class FitOptions(NamedTuple):
    task: str | None = None
    positive: str | None = None
    metric: str | None = None
    seconds: float | None = None

    def deadline(self) -> Deadline:
        return Deadline(time.monotonic() + (math.inf if self.seconds is None else self.seconds))


class _LabelledRows:
    """Reads a whole source, and then gives its labelled rows a shuffled chunk at a time."""

    def __init__(self, reader: FrameReader, store: RowStore) -> None:
        self._reader, self.labels = reader, LabelCounter(reader.schema.label)
        self.used = 0
        total_weight = 0.0
        with _bar("reading", None) as bar:
            for frame in reader.frames():
                self.labels.add(frame.labels)
                store.add(frame)
                total_weight += frame.importance.sum(dtype=np.float64)
                bar.update(frame.size)
        self.read = store.row_count
        self._mean_weight, self._chunks = np.float32(total_weight / self.read), store.chunks()

    def chunks(self, target: FitTarget) -> Iterator[tuple[Frame, np.ndarray]]:
        assert self._reader.amounts
        step = _MAX_SCORES // target.outputs
        for frame in (part for chunk in self._chunks for part in chunk.parts(step)):
            others: list[str] = []
            truths = target.read(frame.labels, self._reader.amounts, others)
            if others:
                raise DataError(
                    f"{self._reader.source}: the model has no class {excerpt(others[0])}\n"
                    "to add classes, fit afresh on the old rows and the new"
                )
            rows = np.flatnonzero(target.is_labelled(truths) & (frame.importance > 0))
            if len(rows) < frame.size:
                frame, truths = frame.take(rows), truths[rows]
            self.used += len(rows)
            if len(rows):
                yield frame._replace(importance=frame.importance / self._mean_weight), truths

    def first_of(self, chunks: Iterator[tuple[Frame, np.ndarray]]) -> tuple[Frame, np.ndarray]:
        first = next(chunks, None)
        if first is None or first[0].size < 2:
            raise DataError(
                f"{self._reader.source} needs two or more rows with a label and a weight"
            )
        return first


def _bar(title: str, total: int | None) -> tqdm:
    hidden = None if messages.is_informing() else True
    return tqdm(None, title, total, False, unit=" rows", unit_scale=True, disable=hidden, delay=1)


def _datasets(
    chunks: Iterator[tuple[Frame, np.ndarray]],
    target: FitTarget,
    binner: Binner,
    source: _LabelledRows,
) -> Iterator[Dataset]:
    with _bar("learning", source.read - source.used) as bar:
        for frame, truths in chunks:
            yield Dataset(target, binner(frame), truths)
            bar.update(frame.size)


def fit(
    reader: FrameReader, options: FitOptions, announce: Callable[[Schema, FitTarget], None]
) -> FittedModel:
    """`announce` is told what was decided, before the search."""
    schema = reader.schema
    with contextlib.closing(RowStore()) as store:
        source = _LabelledRows(reader, store)
        is_corpus = len(schema.text_columns) == len(schema.names)
        target = source.labels.target(options.task, options.positive, is_corpus)
        objective, chunks = SearchMetric(target, options.metric), source.chunks(target)
        frame, truths = source.first_of(chunks)
        if target.task == "regression":
            _standardise(target, truths)
        announce(schema, target)
        deadline, binner = options.deadline(), statistics.make_binner(frame, target, truths)
        data = Dataset(target, binner(frame), truths)
        found = search(data, binner, objective, schema.time is not None, deadline)
        model = FittedModel(schema, target, binner, *found)
        leaks = statistics.leaking_codes(data.rows, target, truths)
        columns = dict.fromkeys(binner.columns(schema)[leaks].tolist())
        model.report |= {"leaks": [schema.names[at] for at in columns], "searched_rows": data.size}
        sample = frame.take(np.arange(min(frame.size, _DESCRIBED_ROWS)))
        del data, frame, found
        total, rest = source.read - source.used, _datasets(chunks, target, binner, source)
        if first := next(rest, None):
            refined, unseen = _streamed(model.weights, first, rest, total)
            if refining.loss_on(unseen, refined) <= refining.loss_on(unseen, model.weights):
                model.weights = refined
    model.report |= {"rows": source.used, "unused_rows": source.read - source.used}
    model.report |= importance.report(model, sample)
    return model


def _standardise(target: FitTarget, amounts: np.ndarray) -> None:
    if np.abs(amounts).max() > 1e150:
        raise DataError("a label is beyond 1e150; rescale the labels")
    target.mean, target.deviation = float(amounts.mean()), float(amounts.std())
    if amounts.min() == amounts.max():
        raise DataError(f"every label is {amounts[0]:g}, so there is nothing to learn")


def _streamed(
    weights: EncoderWeights, first: Dataset, rest: Iterator[Dataset], total: int
) -> tuple[EncoderWeights, Dataset]:
    """The weights after a pass over all but a few of these rows; and those few."""
    count = min(first.size // 4 + 1, _MAX_UNSEEN_ROWS)
    unseen, others = first.part(0, count), first.part(count, first.size)
    chunks = itertools.chain([others] if others.size else [], rest)
    return refining.stream(weights, chunks, total, unseen), unseen


def fit_further(model: FittedModel, reader: FrameReader, options: FitOptions) -> None:
    """Learn from new rows. The columns, classes, trees and thresholds stay."""
    target = model.target
    with contextlib.closing(RowStore()) as store:
        source = _LabelledRows(reader, store)
        chunks = source.chunks(target)
        frame, truths = source.first_of(chunks)
        data = Dataset(target, model.binner(frame), truths)
        weights = refining.grown(model.weights, data.rows)
        rest = _datasets(chunks, target, model.binner, source)
        second = list(itertools.islice(rest, 1))
        if not second and refining.is_searchable(weights, data):
            folds = make_folds(data, _ENOUGH_ROWS, is_by_time=False)
            chosen = refining.search_rate(weights, data, folds, options.deadline())
            model.weights, scores = chosen.candidate.train(chosen.steps), chosen.scores
        else:
            others = itertools.chain(second, rest)
            model.weights, data = _streamed(weights, data, others, source.read)
            folds = [Fold(data.every_row(), data.every_row())]
            scores = linear_scores(model.weights, data.rows, target.outputs)
    metric, held = SearchMetric(target, model.report["metric"]), HeldOut.of(data, folds)
    model.report |= validation_report(data, folds, held, metric, scores, False, model.offsets)
    model.report |= importance.report(model, frame.part(0, _DESCRIBED_ROWS))
    model.report["rows"] += source.used
    model.report["unused_rows"] = source.read - source.used
