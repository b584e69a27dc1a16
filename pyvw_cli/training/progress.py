"""vw's progress table and closing summary."""

import ctypes
import math
from collections.abc import Callable

from pyvw_cli.core import messages
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model, class_name
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import UNLABELLED, Batch
from pyvw_kernels.records.progress import Mean, Tally
from pyvw_kernels.records.table import Block

_judge, _measure_loss = Kernel("predictions.judge"), Kernel("predictions.measure_loss")
_measure_probability = Kernel("predictions.measure_probability")
UNIT = _judge.unit

_ROW = "{:<8.8} {:<8.8} {:>12.12} {:>14.14} {:>14.14} {:>14.14} {:>8.8}"


def _average(mean: Mean, when_empty: str) -> str:
    return f"{mean.total / mean.weight:.6f}" if mean.weight > 0 else when_empty


class Progress:
    def __init__(self, model: Model, tally: Tally | None = None) -> None:
        """Goes on from `tally`, if there is one."""
        self._model, self.tally = model, tally or Tally()
        self._interval = model.options.progress
        self._judge = Kernel("classes.lists.judge") if model.options.has_lists else _judge
        self.has_holdout = False
        self.best_holdout_loss = math.inf
        self.on_row: Callable[[], None] = lambda: None
        self.on_pass_end: Callable[[float, bool], None] = lambda _holdout_loss, _is_best: None
        self._heading = model.rule.table_heading if model.is_training else ""
        self._has_rows = not self._heading and bool(messages.is_reporting() or model.options.plot)
        if not 0 < self.tally.next_row_weight < 3e38:  # a model may say that none is ever due
            counts_rows = self._has_rows and isinstance(self._interval, int)
            self.tally.next_row_weight = self._interval if counts_rows else 1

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
        lines += model.rule.describe() + input_lines
        lines += (
            f"Num weight bits = {options.bit_precision}",
            f"learning rate = {model.learner.rate:g}",
        )
        lines += f"initial_t = {model.learner.time:g}", f"power_t = {options.power_t:g}"
        if options.passes > 1:
            lines.append(f"decay_learning_rate = {options.decay_learning_rate:g}")
        lines.append(_ROW.format("average", "since", "example", "example", *["current"] * 3))
        lines.append(
            _ROW.format("loss", "last", "counter", "weight", "label", "predict", "features")
        )
        if self._heading:
            lines[-2:] = [self._heading]
        messages.report("\n".join(lines))

    def judge(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        """Make predictions of this range of the block's scores, and count them in."""
        task, tally = self._model.task, self.tally
        while first < stop:
            first = self._judge(task, tally, batch, block, first, stop, self._has_rows)
            if tally.row_is_due:
                self.on_row()
                features = str(block.outcomes[first - 1].feature_count)
                self.print_row(*self._describe(batch, block, first - 1), features)

    def print_row(self, label: str = "", prediction: str = "", features: str = "") -> None:
        if not self._has_rows:
            return
        tally = self.tally
        weight = tally.loss.weight + tally.unlabelled_weight
        shows_holdout = self.has_holdout and tally.pass_count > 0
        if shows_holdout:
            losses = [
                _average(m, "unknown") for m in (tally.holdout_loss, tally.recent_holdout_loss)
            ]
            tally.recent_holdout_loss = Mean()
        else:
            losses = [_average(mean, "n.a.") for mean in (tally.loss, tally.recent_loss)]
        cells = *losses, str(tally.example_count), f"{weight:.1f}", label, prediction, features
        messages.report(_ROW.format(*cells) + " h" * shows_holdout)
        tally.recent_loss = Mean()
        if isinstance(self._interval, int):
            tally.next_row_weight = weight + self._interval
        else:
            tally.next_row_weight = weight * (self._interval + (self._interval <= 1))
        tally.next_row_weight = ctypes.c_float(tally.next_row_weight).value  # as vw keeps it

    def _describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        task, example = self._model.task, batch.examples[block.first + index]
        predicted = block.outcomes[index].prediction
        if task.kind > learning.ONE_AGAINST_ALL:
            from pyvw_cli.labels import lists

            label, prediction = lists.describe(task, batch, block, index)
        elif task.kind != learning.ONE_AGAINST_ALL:
            given = (
                task.negative_label
                if task.kind == learning.BINARY and example.label == -1
                else example.label
            )
            label, prediction = f"{given:.4f}", f"{predicted:.4f}"
        else:
            label, prediction = class_name(task, example.label), class_name(task, predicted)
            if task.class_output == learning.CLASS_PROBABILITIES and not task.names:
                chance: Span[float] = Span(F32, 1)
                slot = int(predicted) - task.first_class
                _measure_probability(block, index, task.classes, slot, chance)
                prediction += f"({100 * chance[0]:2.0f}%)"
        return "unknown" if example.role == UNLABELLED else label, prediction

    def end_pass(self) -> bool:
        """Whether this pass's holdout loss is the best so far."""
        tally, mean = self.tally, self.tally.pass_holdout_loss
        loss = Span.of(F32, [mean.total / mean.weight])[0] if mean.weight > 0 else math.inf
        is_best = loss < self.best_holdout_loss
        self.best_holdout_loss = min(loss, self.best_holdout_loss)
        tally.pass_holdout_loss = Mean()
        tally.pass_count += 1
        self.on_pass_end(loss, is_best)
        return is_best

    def print_summary(self) -> None:
        tally, passes = self.tally, self.tally.pass_count
        lines = ["", "finished run"]
        if passes > 1:
            lines.append(f"number of examples per pass = {tally.example_count // passes}")
            lines.append(f"passes used = {passes}")
        else:
            lines.append(f"number of examples = {tally.example_count}")
        lines.append(f"weighted example sum = {tally.loss.weight + tally.unlabelled_weight:.6f}")
        lines.append(f"weighted label sum = {tally.label_sum:.6f}")
        loss = (
            f"{self.best_holdout_loss:.6f} h" if self.has_holdout else _average(tally.loss, "n.a.")
        )
        lines.append(f"average loss = {loss}")
        if self._model.task.class_output == learning.CLASS_PROBABILITIES:
            log_loss = tally.holdout_log_loss if self.has_holdout else tally.log_loss
            mark = " h" * self.has_holdout
            lines.append(f"average multiclass log loss = {_average(log_loss, 'n.a.')}{mark}")
        lines += self._best_constant()
        lines.append(f"total feature number = {tally.feature_count}")
        messages.report("\n".join(lines))

    def _best_constant(self) -> list[str]:
        """Known for the squared loss, and for some others when there are only two labels."""
        tally, task, weight = self.tally, self._model.task, self.tally.loss.weight
        low, high = sorted((tally.first_label, tally.second_label))
        if not tally.distinct_labels or low == high or weight <= 0:
            return []
        high_weight = (tally.label_sum - low * weight) / (high - low)
        low_weight, kind = weight - high_weight, task.loss.kind
        if kind in (learning.SQUARED, learning.CLASSIC):
            constant = tally.label_sum / weight
        elif tally.distinct_labels > 2 or kind in (learning.EXPECTILE, learning.POISSON):
            return []
        elif kind == learning.QUANTILE:
            constant = high if task.loss.asymmetry * weight < high_weight else low
        elif kind == learning.HINGE or min(low_weight, high_weight) <= 0:
            constant = 1.0 if high_weight > low_weight else -1.0
        else:
            constant = math.log(high_weight / low_weight)
        lines, loss = [f"best constant = {constant:.6f}"], Mean()
        if tally.distinct_labels <= 2:
            _measure_loss(task, constant, low, low_weight, loss)
            _measure_loss(task, constant, high, high_weight, loss)
            lines.append(f"best constant's loss = {_average(loss, 'n.a.')}")
        return lines
