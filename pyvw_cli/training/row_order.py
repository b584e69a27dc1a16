"""Finds an order of rows that defeats learning, from what the first pass has counted anyway.

The run then starts again with the option that cures it, so other inputs pay nothing.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.model.model import Model
from pyvw_cli.options.declared import Options
from pyvw_cli.options.rules import shuffles
from pyvw_cli.training.trainer import Trainer

T = TypeVar("T")

MIN_SORTED_ROWS = 1000
_MIN_LOST_ROWS = 10  # a smaller class may fall into the holdout by chance
_SORTED = "the rows are sorted or grouped by label, which misleads an online learner"
_LOST = "the labels repeat in step with the holdout, which took a whole class"


class RowOrderError(DataError):
    """The run must start again, with these options added."""

    def __init__(self, message: str, cure: dict[str, Any]) -> None:
        super().__init__(message)
        self.cure = cure


def with_restarts(run: Callable[[Options], T], command: Options) -> T:
    while True:
        try:
            return run(command)
        except RowOrderError as error:
            messages.inform(str(error))
            command = Options(command.given | error.cure)


def check(trainer: Trainer, *, can_restart: bool) -> None:
    """Call it after the first pass."""
    options = trainer.model.options
    if order_matters(trainer.model) and not options.no_shuffle and is_sorted(trainer):
        if options.predictions or options.raw_predictions or options.audit:
            raise DataError(
                f"{_SORTED}\ntrain with --shuffle, and predict or audit with -t -i; "
                "or keep the order with --no_shuffle"
            )
        if not can_restart:
            raise DataError(f"{_SORTED}\nadd --shuffle, or keep the order with --no_shuffle")
        message = f"{_SORTED}; starting again with --shuffle (--no_shuffle keeps their order)"
        raise RowOrderError(message, {"shuffle": True})
    if _has_lost_class(trainer) and options.given.keys().isdisjoint(
        ("holdout_period", "holdout_after")
    ):
        period = options.holdout_period + 1  # which shares no factor with the labels' cycle
        if not can_restart:
            raise DataError(f"{_LOST}\nadd --holdout_period {period}, or --holdout_off")
        message = f"{_LOST}; starting again with --holdout_period {period}"
        raise RowOrderError(message, {"holdout_period": period})


def order_matters(model: Model) -> bool:
    optimizer = model.optimizer
    return optimizer.has_update_rule and not (optimizer.is_batch or shuffles(model.options))


def is_sorted(trainer: Trainer) -> bool:
    """Whether the label changes far less often than in a random order, or goes one way."""
    validation = trainer.labels.validation
    changes = validation.rises + validation.falls
    if validation.labelled < MIN_SORTED_ROWS or not changes:
        return False
    if shares := _class_shares(trainer):
        expected = validation.labelled * (1 - sum(share**2 for share in shares))
        return expected > changes * (2 if changes < len(shares) else 10)
    fewer, more = sorted((validation.rises, validation.falls))
    has_long_runs = validation.labelled > 100 * changes  # as ratings have, in several sorted files
    return more > fewer * (3 if has_long_runs else 20)  # a noisy trend goes both ways


def _class_shares(trainer: Trainer) -> list[float]:
    """Of the classes that occur. A regression has none."""
    validation, stats = trainer.labels.validation, trainer.progress.stats
    if trainer.model.task.is_regression and stats.distinct_labels != 2:
        return []
    sizes = [trained + held_out for trained, held_out in trainer.labels.class_counts()]
    if trainer.model.task.is_regression and not all(sizes) and stats.loss.weight:
        mean = stats.label_sum / stats.loss.weight  # of two labels on one side of 0
        share = (mean - stats.first_label) / (stats.second_label - stats.first_label)
        return [share, 1 - share]
    return [size / validation.labelled for size in sizes if size]


def _has_lost_class(trainer: Trainer) -> bool:
    if trainer.model.label_type.lists_classes:
        return False
    if trainer.model.task.is_regression and trainer.progress.stats.distinct_labels > 2:
        return False
    return any(
        held >= _MIN_LOST_ROWS and not trained for trained, held in trainer.labels.class_counts()
    )
