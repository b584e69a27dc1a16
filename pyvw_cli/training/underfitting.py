"""Warns of a regression that does worse than always predicting the mean label.

vw's default rate suits labels near 1. With labels in the hundreds, the weights never get there.
"""

import math
from collections.abc import Iterator

from pyvw_cli.model.model import Model
from pyvw_cli.training.progress import Progress
from pyvw_kernels.records.learning import CLASSIC, SQUARED

_MIN_EXAMPLES = 100
_MAX_LOSS_RATIO = 1.5  # learning from pure noise also costs a little more than the mean does
_MAX_LABEL_RATIO = 10  # to the learning rate


def warnings(model: Model, progress: Progress) -> Iterator[str]:
    stats, options = progress.stats, model.options
    is_squared = model.task.is_regression and model.task.loss.kind in (SQUARED, CLASSIC)
    if not (is_squared and model.is_training and model.optimizer.is_online):
        return
    if stats.example_count < _MIN_EXAMPLES or stats.distinct_labels < 3 or not stats.loss.weight:
        return
    mean_square = stats.squared_label_sum / stats.loss.weight
    variance = mean_square - (stats.label_sum / stats.loss.weight) ** 2
    # After several passes, the average would mostly tell of the first.
    loss = progress.best_holdout_loss if progress.has_holdout else progress.last_pass_loss
    if options.preserve_performance_counters or not 0 < _MAX_LOSS_RATIO * variance < loss:
        return
    size, cures = math.sqrt(mean_square), []
    if (
        "learning_rate" not in model.optimizer.ignores
        and size > _MAX_LABEL_RATIO * options.learning_rate
    ):
        cures.append(f"-l {float(f'{size:.0e}'):g}")
    cures += ["--passes 10"] * (options.passes == 1) + ["--shuffle"] * (not options.shuffle)
    cure = f"try {' '.join(cures)}, or pyvw fit on the table" if cures else "try pyvw tune"
    yield f"the loss is {loss / variance:,.1f} times that of predicting the mean label; {cure}"
