"""vw's progress table and closing summary."""

import ctypes
import math
from collections.abc import Callable

from pyvw_cli.core import messages
from pyvw_cli.core.native.loader import PreparedCall
from pyvw_cli.model.model import Model
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import UNLABELLED, Batch
from pyvw_kernels.records.calls import VARYING
from pyvw_kernels.records.progress import LossStatistics, Mean
from pyvw_kernels.records.table import Block

_ROW = "{:<8.8} {:<8.8} {:>12.12} {:>14.14} {:>14.14} {:>14.14} {:>8.8}"


def _average(mean: Mean, when_empty: str) -> str:
    return f"{mean.total / mean.weight:.6f}" if mean.weight > 0 else when_empty


class Progress:
    def __init__(self, model: Model, stats: LossStatistics | None = None) -> None:
        """Goes on from `stats`, if there is one."""
        self._model, self.stats = model, stats or LossStatistics()
        self._interval = model.options.progress
        self._evaluate = model.label_type.kernel("evaluate")
        self.has_holdout = False
        self.best_holdout_loss = math.inf
        self.last_pass_loss, self._earlier_loss = 0.0, (0.0, 0.0)
        self.on_row: Callable[[], None] = lambda: None
        self.on_pass_end: Callable[[float, bool], None] = lambda _holdout_loss, _is_best: None
        self._heading = model.optimizer.table_heading if model.is_training else ""
        self._has_rows = not self._heading and bool(messages.is_reporting() or model.options.plot)
        if not 0 < self.stats.next_row_weight < 3e38:  # a model may say that none is ever due
            counts_rows = self._has_rows and isinstance(self._interval, int)
            self.stats.next_row_weight = self._interval if counts_rows else 1

    def print_settings(self, input_lines: list[str]) -> None:
        model, options, lines = self._model, self._model.options, []
        if not model.is_training:
            lines.append("only testing")
        lines += [
            f"using {n} regularization = {getattr(options, n):g}"
            for n in ("l1", "l2")
            if getattr(options, n)
        ]
        for name in ("final_regressor", "predictions", "raw_predictions"):
            if name in options.given:
                lines.append(f"{name.replace('raw_', 'raw ')} = {options.given[name]}")
        lines += [line for layer in model.stack.layers[::-1] for line in layer.describe()]
        lines += input_lines
        lines += (
            f"Num weight bits = {options.bit_precision}",
            f"learning rate = {model.optimizer.rate:g}",
        )
        lines += f"initial_t = {model.shared.time:g}", f"power_t = {options.power_t:g}"
        if options.passes > 1:
            lines.append(f"decay_learning_rate = {options.decay_learning_rate:g}")
        lines.append(_ROW.format("average", "since", "example", "example", *["current"] * 3))
        lines.append(
            _ROW.format("loss", "last", "counter", "weight", "label", "predict", "features")
        )
        if self._heading:
            lines[-2:] = [self._heading]
        messages.report("\n".join(lines))

    def evaluate(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        """Make predictions of this range of the block's scores, and count them in."""
        task, stats = self._model.task, self.stats
        while first < stop:
            first = self._evaluate(task, stats, batch, block, first, stop, self._has_rows)
            self.print_due_row(batch, block, first - 1)

    def evaluate_apart(
        self, batch: Batch, block: Block, first: int, stop: int
    ) -> LossStatistics | None:
        """As `evaluate`, but into new sums, so on any thread. Declines if a row is about due."""
        stats, part = self.stats, LossStatistics()
        weight = stats.loss.weight + stats.unlabelled_weight + stop - first
        if self._has_rows and weight >= stats.next_row_weight:
            return None
        self._evaluate(self._model.task, part, batch, block, first, stop, False)
        return part

    def prepare_call(self, batch: Batch, block: Block) -> PreparedCall:
        """That of `evaluate`, for one event."""
        task = self._model.task
        return self._evaluate.prepare(task, self.stats, batch, block, 0, VARYING, self._has_rows)

    def print_due_row(self, batch: Batch, block: Block, index: int) -> None:
        if self.stats.row_is_due:
            self.on_row()
            features = str(block.outcomes[index].feature_count)
            self.print_row(*self._describe(batch, block, index), features)

    def print_row(self, label: str = "", prediction: str = "", features: str = "") -> None:
        if not self._has_rows:
            return
        stats = self.stats
        weight = stats.loss.weight + stats.unlabelled_weight
        shows_holdout = self.has_holdout and stats.pass_count > 0
        if shows_holdout:
            losses = [
                _average(m, "unknown") for m in (stats.holdout_loss, stats.recent_holdout_loss)
            ]
            stats.recent_holdout_loss = Mean()
        else:
            losses = [_average(mean, "n.a.") for mean in (stats.loss, stats.recent_loss)]
        label, prediction = (t if len(t) <= 14 else f"{t[:11]}..." for t in (label, prediction))
        cells = *losses, str(stats.example_count), f"{weight:.1f}", label, prediction, features
        messages.report(_ROW.format(*cells) + " h" * shows_holdout)
        stats.recent_loss = Mean()
        if isinstance(self._interval, int):
            stats.next_row_weight = weight + self._interval
        else:
            stats.next_row_weight = weight * (self._interval + (self._interval <= 1))
        stats.next_row_weight = ctypes.c_float(stats.next_row_weight).value  # as vw keeps it

    def _describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        label, prediction = self._model.label_type.describe(batch, block, index)
        is_unlabelled = batch.examples[block.first + index].role == UNLABELLED
        is_unknown = is_unlabelled and not self._model.label_type.describes_unlabelled
        return "unknown" if is_unknown else label, prediction

    def end_pass(self) -> bool:
        """Whether this pass's holdout loss is the best so far."""
        stats, mean = self.stats, self.stats.pass_holdout_loss
        loss = Span.of(F32, [mean.total / mean.weight])[0] if mean.weight > 0 else math.inf
        is_best = loss < self.best_holdout_loss
        self.best_holdout_loss = min(loss, self.best_holdout_loss)
        total, weight = self._earlier_loss
        self.last_pass_loss = (stats.loss.total - total) / ((stats.loss.weight - weight) or 1)
        self._earlier_loss = stats.loss.total, stats.loss.weight
        stats.pass_holdout_loss = Mean()
        stats.pass_count += 1
        self.on_pass_end(loss, is_best)
        return is_best

    def print_summary(self) -> None:
        stats, passes = self.stats, self.stats.pass_count
        lines = ["", "finished run"]
        if passes > 1:
            lines.append(f"number of examples per pass = {stats.example_count // passes}")
            lines.append(f"passes used = {passes}")
        else:
            lines.append(f"number of examples = {stats.example_count}")
        lines.append(f"weighted example sum = {stats.loss.weight + stats.unlabelled_weight:.6f}")
        lines.append(f"weighted label sum = {stats.label_sum:.6f}")
        loss = (
            f"{self.best_holdout_loss:.6f} h" if self.has_holdout else _average(stats.loss, "n.a.")
        )
        lines.append(f"average loss = {loss}")
        if self._model.task.class_output == learning.CLASS_PROBABILITIES:
            log_loss = stats.holdout_log_loss if self.has_holdout else stats.log_loss
            mark = " h" * self.has_holdout
            lines.append(f"average multiclass log loss = {_average(log_loss, 'n.a.')}{mark}")
        lines += self._model.label_type.summarize(stats)
        lines.append(f"total feature number = {stats.feature_count}")
        lines += [line for layer in self._model.stack.layers for line in layer.summarize()]
        messages.report("\n".join(lines))
