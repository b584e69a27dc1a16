"""pyvw's online learner, over features that are numbered already.

This is the only module of `fitting` that knows the trainer.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core import messages
from pyvw_cli.core.machine import core_count
from pyvw_cli.core.pipeline import share_cores
from pyvw_cli.options import arguments
from pyvw_cli.readers.sources import Job
from pyvw_cli.tools.fitting.encoders.sparse import FeatureBlock, padded_width, side_by_side
from pyvw_cli.tools.fitting.inputs.target import FitTarget
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.pre_pass import PrePass
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.batch import LABELLED, SLACK, Cost, Example, Segment

_FEATURES_A_BATCH = 1 << 17
_COMMON_FLAGS = "--noconstant --no_shuffle --holdout_off --min_prediction -50 --max_prediction 50"
_TASK_FLAGS = {"multiclass": "--oaa {} --indexing 0", "multilabel": "--multilabel_oaa {}"}


class Examples(NamedTuple):
    blocks: Sequence[FeatureBlock]
    truths: np.ndarray
    importance: np.ndarray


class OnlineLearner:
    """Weights go in and out as one matrix for each block, on the block's own unscaled features."""

    def __init__(self, target: FitTarget, blocks: Sequence[FeatureBlock], flags: str) -> None:
        self._target, self._scales = target, [block.scale for block in blocks]
        self._bounds = np.cumsum([0, *(block.feature_count for block in blocks)])
        bits = int(self._bounds[-1] | 255).bit_length() + (target.outputs - 1).bit_length()
        task_flags = _TASK_FLAGS.get(target.task, "").format(target.outputs)
        self._model, _ = open_model(
            arguments.parse(f"-b {bits} {_COMMON_FLAGS} {task_flags} {flags}".split())
        )
        self._trainer, self._must_count = Trainer(self._model), self._model.options.get("nbsvm")
        self._lots = np.random.default_rng(0)

    def learn(self, examples: Examples, rows: np.ndarray) -> None:
        """One pass over these rows, in a new order."""
        share_cores(core_count())  # callers keep the cores busy with a learner each
        with messages.using(messages.Verbosity(report=False, level="off")):
            if self._must_count:
                passes: Any = _RowSource(self._target, examples, rows)
                PrePass(self._trainer, passes).next_source()
                self._must_count = False
            self._trainer.run_pass(_RowSource(self._target, examples, self._lots.permutation(rows)))
        share_cores(1)

    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        """The table's weights, and each feature's row in it."""
        table, count = self._model.table, self._bounds[-1]
        shape, strides = (table.row_count + 1, table.width), (table.row_size, table.slot_step)
        steps = [4 * step for step in strides]
        weights = np.ndarray(shape, np.float32, table.weights.bytes, strides=steps)
        if table.directory:
            return weights, np.frombuffer(table.directory.bytes, np.uint32)[:count]
        return weights, np.arange(count)

    def weights(self) -> list[np.ndarray]:
        table, places = self._table()
        weights = np.zeros((len(places), padded_width(self._target.outputs)), np.float32)
        weights[:, : self._target.outputs] = table[places]
        parts = np.split(weights, self._bounds[1:-1])
        for part, scale in zip(parts, self._scales, strict=True):
            part *= np.float32(scale)
        return parts

    def start_from(self, weights: Sequence[np.ndarray]) -> None:
        """Needs `--initial_t`, under which the table has a row for every feature."""
        table, places = self._table()
        for first, part, scale in zip(self._bounds, weights, self._scales, strict=False):
            table[places[first : first + len(part)]] = part[:, : self._target.outputs] / scale


class _RowSource:
    """One pass, for the trainer."""

    may_stall = False

    def __init__(self, target: FitTarget, examples: Examples, rows: np.ndarray) -> None:
        self._target, self._examples = target, examples
        length = sum(len(block.rows.ids) for block in examples.blocks) / len(examples.truths)
        step = int(_FEATURES_A_BATCH / (length + 1)) + 1
        self._parts = (rows[start : start + step] for start in range(0, len(rows), step))

    def fetch(self, job: Job) -> bool:
        chosen = next(self._parts, None)
        if chosen is None:
            return False
        features = side_by_side(self._examples.blocks, chosen, SLACK)
        count, batch = len(chosen), job.batch
        examples, segments = np.zeros(count + 1, Example), np.zeros(count + 1, Segment)
        self._set_labels(self._examples.truths[chosen], examples, batch)
        examples["weight"][:-1], examples["role"] = self._examples.importance[chosen], LABELLED
        examples["first_segment"] = np.arange(count + 1)
        segments["namespace"] = ord(" ")
        segments["first_feature"] = segments["first_value"] = features.starts
        batch.examples, batch.segments = _span(Example, examples), _span(Segment, segments)
        batch.hashes, batch.values = _span(U32, features.ids), _span(F32, features.values)
        batch.count = batch.line_count = count
        return True

    def _set_labels(self, truths: np.ndarray, examples: np.ndarray, batch: Any) -> None:
        task = self._target.task
        if task == "multilabel":
            owners, classes = np.nonzero(truths)
            costs = np.zeros(len(classes) + 1, Cost)
            costs["label"][:-1], costs["cost"] = classes, np.nan
            examples["first_cost"] = np.searchsorted(owners, np.arange(len(examples)))
            batch.costs = _span(Cost, costs)
        elif task == "regression":
            examples["label"][:-1] = self._target.dense(truths)[:, 0]
        else:
            examples["label"][:-1] = 2 * truths - 1 if task == "binary" else truths

    def load(self, job: Job) -> None:
        """`fetch` leaves nothing to do."""

    finish = load

    # The counting pass takes its one source from what it believes to be many passes.

    def next_source(self) -> "_RowSource":
        return self

    def end_pass(self) -> None:
        pass


def _span(element: Any, array: np.ndarray) -> Span[Any]:
    return Span(element, over=array.view(np.uint8))
