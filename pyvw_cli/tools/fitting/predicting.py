"""A fitted model's predictions, as Arrow tables; and their evaluation."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import Column, column_of, compute, pa, spelled
from pyvw_cli.readers.tables.rows import RecordBatch, TableReader
from pyvw_cli.tools.evaluation.metrics import Evaluation
from pyvw_cli.tools.fitting import decision
from pyvw_cli.tools.fitting.explaining import explanations
from pyvw_cli.tools.fitting.file import load
from pyvw_cli.tools.fitting.inputs.frame import to_arrow
from pyvw_cli.tools.fitting.inputs.reading import FrameReader, SourceOptions, follow, open_for
from pyvw_cli.tools.fitting.inputs.target import FitTarget
from pyvw_cli.tools.fitting.model import FittedModel
from pyvw_cli.tools.table.source import ProfiledFile

_ROWS_AT_ONCE = 1 << 14
_SCORES_AT_ONCE = 1 << 21


class PredictOptions(NamedTuple):
    ids: Sequence[str] = ()
    probabilities: bool = False
    top: int = 0
    explain: bool = False

    def check(self, target: FitTarget) -> None:
        if target.task == "regression" and (self.probabilities or self.top):
            raise UsageError("--probabilities and --top need classes, and the model has none")


class _ArrowSource(TableReader):
    def __init__(self, table: Any) -> None:
        self.source, self.names, self._table = "the table", table.column_names, table
        numeric = pa.types.is_floating, pa.types.is_integer, pa.types.is_decimal
        self.typed = frozenset(
            f.name for f in table.schema if any(test(f.type) for test in numeric)
        )

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        for start in range(0, self._table.num_rows, _ROWS_AT_ONCE):
            rows = self._table.slice(start, _ROWS_AT_ONCE)
            yield [self._text(rows[name], name) for name in names]

    def _text(self, values: Any, name: str) -> Column:
        try:
            return spelled(values.combine_chunks())
        except pa.ArrowException as error:
            raise self.not_single(name, str(values[0])) from error


def predict(model: FittedModel, table: Any, **options: Any) -> Any:
    """From an Arrow table to one of what `pyvw predict` writes. Takes `PredictOptions`' fields."""
    file = ProfiledFile(lambda: _ArrowSource(table), is_rereadable=True)
    parts = predictions(model, file, SourceOptions(), PredictOptions(**options))
    return pa.concat_tables(parts)


def predictions(
    model: FittedModel, file: ProfiledFile, source: SourceOptions, options: PredictOptions
) -> Iterator[Any]:
    """Some rows at a time, in order."""
    options.check(model.target)
    options = options._replace(ids=[file.table.column(name) for name in dict.fromkeys(options.ids)])
    reader = follow(model.schema, file, source, extras=options.ids)
    batches = _slices(reader.batches, model.target.outputs)
    return map_in_order(lambda batch: predict_batch(model, reader, batch, options), batches)


def predict_batch(
    model: FittedModel, reader: FrameReader, batch: RecordBatch, options: PredictOptions
) -> Any:
    frame = reader(batch)
    scores = model.scores(frame)
    answers = decision.decide(model.target, scores, model.offsets)
    columns = [(name, batch.columns[name]) for name in options.ids]
    columns += _answer_columns(model.target, scores, answers, options)
    if options.explain:
        cells = [batch.columns[name] for name in reader.schema.names]
        texts = explanations(model, frame, cells, scores, answers)
        columns.append(("explanation", column_of(texts)))
    names, arrays = zip(*columns, strict=True)
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise DataError(f"--id {name} would repeat a name in the output; rename the column")
    return pa.table(list(arrays), names=list(names))


def _slices(batches: Iterator[RecordBatch], outputs: int) -> Iterator[RecordBatch]:
    step = _SCORES_AT_ONCE // outputs
    for batch in batches:
        for start in range(0, batch.size, step):
            columns = {name: cells[start : start + step] for name, cells in batch.columns.items()}
            size = min(step, batch.size - start)
            yield RecordBatch(columns, size, batch.rows_before + start, batch.source)


def _answer_columns(
    target: FitTarget, scores: np.ndarray, answers: np.ndarray, options: PredictOptions
) -> list[tuple[str, Any]]:
    if target.task == "regression":
        return [("prediction", to_arrow(answers))]
    chances, names = target.expected(scores), column_of(target.classes)
    if target.task == "binary":
        chances = np.column_stack([target.expected(-scores), chances])
    if target.task == "multilabel":
        owners, classes = np.nonzero(answers)
        starts = to_arrow(np.searchsorted(owners, np.arange(len(answers) + 1)))
        lists = pa.ListArray.from_arrays(starts, compute("take", names, to_arrow(classes)))
        labels = compute("binary_join", lists, pa.scalar(","))
        confidence = np.where(answers, chances, 1 - chances).prod(axis=1)
    else:
        labels = compute("take", names, to_arrow(answers))
        confidence = chances[np.arange(len(answers)), answers]
    columns = [("prediction", labels), ("confidence", to_arrow(confidence))]
    if options.top:
        best = np.argsort(-chances, axis=1, kind="stable")[:, : options.top]
        for rank, classes in enumerate(best.T, 1):
            own = to_arrow(chances[np.arange(len(answers)), classes])
            columns.append((f"top_{rank}", compute("take", names, to_arrow(classes))))
            columns.append((f"top_{rank}_probability", own))
    if options.probabilities:
        pairs = zip(target.classes, chances.T, strict=True)
        columns += [(f"probability_{name}", to_arrow(own)) for name, own in pairs]
    return columns


def evaluate_file(
    model_path: str, path: str, given: dict[str, Any], threshold: float | None, beta: float | None
) -> Evaluation:
    """`given` has the fields of `SourceOptions` and `ReadOptions`."""
    model, source = load(model_path), SourceOptions.among(given)
    target, offsets = model.target, model.offsets
    if threshold is not None:
        if target.task not in ("binary", "multilabel") or not 0 < threshold < 1:
            raise UsageError("--threshold needs two classes or lists, and lies between 0 and 1")
        offsets = np.full(target.outputs, math.log(1 / threshold - 1))
    reader = follow(model.schema, open_for(model.schema, path, source), source, has_labels=True)
    assert reader.amounts

    def score(batch: RecordBatch) -> tuple[np.ndarray, Column, np.ndarray]:
        frame = reader(batch)
        return model.scores(frame), frame.labels, frame.importance

    scores, labels, weights = zip(*map_in_order(score, reader.batches), strict=True)
    others: list[str] = []
    truths = target.read(pa.concat_arrays(labels), reader.amounts, others)
    importance, is_labelled = np.concatenate(weights), target.is_labelled(truths)
    is_foreign = truths > 1 if target.task == "binary" else np.zeros(len(truths), bool)
    rows = is_labelled & ~is_foreign
    if not importance[rows].any():
        raise DataError(f"no row of {reader.source} has a weight and a label that the model knows")
    kept = np.concatenate(scores)[rows], offsets, truths[rows], importance[rows]
    evaluation = decision.evaluate(target, *kept, tuple(others), beta)
    evaluation.leave_out("unlabelled", ~is_labelled)
    evaluation.leave_out("of neither class", is_foreign)
    return evaluation
