"""Checks each label against the task and those before it, and picks the held-out examples."""

from collections.abc import Callable

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.vectors import prefetch_to_write
from pyvw_kernels.records.batch import (
    FOLLOWING,
    HELD_OUT,
    LABELLED,
    SAVE_COMMAND,
    SKIPPED,
    UNLABELLED,
    Batch,
    Example,
)
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.progress import (
    LIMIT_REACHED,
    NOT_A_CLASS,
    SAVE_REQUESTED,
    VALID,
    LabelStatistics,
    LabelValidation,
)

_AHEAD = 96  # examples, which another core has parsed


def validator(check: Callable[[LabelValidation, Task, Batch, int], int]) -> Callable[..., int]:
    """`check` returns VALID, or what is wrong with the example or event at an index.

    It leaves the number to blame as the example's label.
    """

    def validate(
        validation: LabelValidation, task: Task, batch: Batch, first: int, stop: int
    ) -> int:
        """Returns the index of the first example that the driver must look at, or `stop`."""
        for index in range(first, stop):
            example = batch.examples[index]
            prefetch_to_write(batch.examples, index + _AHEAD)
            if example.role == FOLLOWING:
                continue
            validation.stop = VALID
            if validation.position == validation.example_limit:
                validation.stop = LIMIT_REACHED
            elif example.role == SAVE_COMMAND:
                validation.stop = SAVE_REQUESTED
            elif example.role != SKIPPED:
                validation.stop = check(validation, task, batch, index)
            if validation.stop != VALID:
                return index
            if example.role == SKIPPED:
                validation.skipped += 1
                continue
            validation.position += 1
            if example.role == UNLABELLED:
                has_tag = batch.examples[index + 1].first_tag_byte > example.first_tag_byte
                validation.tagged_without_label += has_tag
            elif validation.is_training:
                _assign_role(validation, task, example)
            elif 0 < validation.holdout_after < validation.position:
                example.role = HELD_OUT
        validation.stop = VALID
        return stop

    return validate


def scan_single_labels(task: Task, batch: Batch, seen: LabelStatistics) -> None:
    """Note the labels that tell how negatives and classes are written."""
    for index in range(batch.count):
        if batch.examples[index].role == LABELLED:
            note_label(task, batch.examples[index].label, seen)


@inline
def note_label(task: Task, label: float, seen: LabelStatistics) -> None:
    seen.has_zero |= label == 0
    seen.has_zero_first |= label == 0 and not seen.has_last_class
    seen.has_negative |= label < 0
    seen.has_positive |= label > 0
    seen.has_last_class |= label == task.classes


@inline
def is_out_of_range(validation: LabelValidation, example: Example, number: float) -> bool:
    """Whether the loss cannot learn from this number, which then becomes the label to blame."""
    is_outside = number < validation.lowest_label or number > validation.highest_label
    if is_outside and validation.is_training:
        example.label = number
        return True
    return False


@inline
def check_class(validation: LabelValidation, task: Task, label: float) -> int:
    if label != int(label) or not 0 <= label - task.first_class < task.classes:
        if validation.is_training:
            return NOT_A_CLASS
        validation.unknown_classes += 1
    return VALID


@inline
def _assign_role(validation: LabelValidation, task: Task, example: Example) -> None:
    label = example.label
    if validation.labelled:
        validation.rises += label > validation.previous_label
        validation.falls += label < validation.previous_label
    validation.labelled += 1
    validation.previous_label = label
    counts = validation.class_counts[
        int(label) - task.first_class if task.has_classes else int(label > 0)
    ]
    if 0 < validation.holdout_after < validation.position or (
        validation.holdout_period and validation.position % validation.holdout_period == 0
    ):
        example.role = HELD_OUT
        counts.held_out += 1
    else:
        counts.trained += 1
