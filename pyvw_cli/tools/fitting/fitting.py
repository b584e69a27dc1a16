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
from pyvw_cli.tools.fitting.model import FittedModel, linear_scores
from pyvw_cli.tools.fitting.search import refining, statistics
from pyvw_cli.tools.fitting.search.blending import loss
from pyvw_cli.tools.fitting.search.candidate import Dataset, Deadline, make_folds
from pyvw_cli.tools.fitting.search.objective import SearchMetric
from pyvw_cli.tools.fitting.search.searching import search, validation_report
from pyvw_cli.tools.fitting.search.selection import HeldOut

_ENOUGH_ROWS = 2000  # to choose a rate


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
        for frame in self._chunks:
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
    chunks: Iterator[tuple[Frame, np.ndarray]], target: FitTarget, binner: Binner, total: int
) -> Iterator[Dataset]:
    with _bar("learning", total) as bar:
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
        sample = frame.take(np.arange(min(frame.size, 4000)))
        del data, frame, found
        _learn_the_rest(model, _datasets(chunks, target, binner, source.read - source.used))
    model.report |= {"rows": source.used, "unused_rows": source.read - source.used}
    model.report |= importance.report(model, sample)
    return model


def _standardise(target: FitTarget, amounts: np.ndarray) -> None:
    if np.abs(amounts).max() > 1e150:
        raise DataError("a label is beyond 1e150; rescale the labels")
    target.mean, target.deviation = float(amounts.mean()), float(amounts.std())
    if amounts.min() == amounts.max():
        raise DataError(f"every label is {amounts[0]:g}, so there is nothing to learn")


def _learn_the_rest(model: FittedModel, rest: Iterator[Dataset]) -> None:
    """Keeps the new weights if they are no worse on some rows that neither has seen."""
    first = next(rest, None)
    if first is None or first.size < 5:
        return
    unseen, first = first.part(0, first.size // 4), first.part(first.size // 4, first.size)
    searched, others = refining.searched_part(model.weights, first)
    folds = make_folds(searched, _ENOUGH_ROWS, is_by_time=False)
    chosen = refining.choose_rate(model.weights, searched, folds, [1], Deadline())
    refined = refining.refine(model.weights, chosen, itertools.chain([others], rest))
    dense, target = model.target.dense(unseen.truths), model.target
    losses = [
        loss(target, linear_scores(own, unseen.rows, target.outputs), dense, unseen.importance)
        for own in (model.weights, refined)
    ]
    model.report["rest"] = [chosen.candidate.describe(1), *losses]
    if losses[1] <= losses[0]:
        model.weights = refined


def fit_further(model: FittedModel, reader: FrameReader, options: FitOptions) -> None:
    """Learn from new rows. The columns, classes, trees and thresholds stay."""
    target = model.target
    with contextlib.closing(RowStore()) as store:
        source = _LabelledRows(reader, store)
        chunks = source.chunks(target)
        frame, truths = source.first_of(chunks)
        first = Dataset(target, model.binner(frame), truths)
        searched, others = refining.searched_part(model.weights, first)
        weights = refining.grown(model.weights, searched.rows)
        folds = make_folds(searched, _ENOUGH_ROWS, is_by_time=False)
        passes = [1] if others.size else [1, 2, 4]
        chosen = refining.choose_rate(weights, searched, folds, passes, options.deadline())
        rest = _datasets(chunks, target, model.binner, source.read - source.used)
        model.weights = refining.refine(weights, chosen, itertools.chain([others], rest))
    objective, held = SearchMetric(target, model.report["metric"]), HeldOut.of(searched, folds)
    report = validation_report(
        searched, folds, held, objective, chosen.scores, False, model.offsets
    )
    model.report |= report | importance.report(model, frame.part(0, 4000))
    model.report["rows"] += source.used
    model.report["unused_rows"] = source.read - source.used
