"""Checks each label against the task and those before it, and picks the held-out examples."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.batch import (
    HELD_OUT,
    LABELLED,
    SAVE_COMMAND,
    SKIPPED,
    UNLABELLED,
    Batch,
    Example,
)
from pyvw_kernels.records.learning import ONE_AGAINST_ALL, Task
from pyvw_kernels.records.progress import (
    ADMITTED,
    LABEL_OUT_OF_RANGE,
    LIMIT_REACHED,
    MIXED_NEGATIVES,
    NOT_A_CLASS,
    SAVE_REQUESTED,
    Gate,
    Survey,
)


@export
def survey(task: Task, batch: Batch, seen: Survey) -> None:
    """Note the labels that tell how negatives and classes are written."""
    for index in range(batch.count):
        if batch.examples[index].role == LABELLED:
            note_label(task, batch.examples[index].label, seen)


@inline
def note_label(task: Task, label: float, seen: Survey) -> None:
    seen.has_zero |= label == 0
    seen.has_zero_first |= label == 0 and not seen.has_last_class
    seen.has_negative |= label < 0
    seen.has_positive |= label > 0
    seen.has_last_class |= label == task.classes


@export
def admit(gate: Gate, task: Task, batch: Batch, first: int, stop: int) -> int:
    """Gives the index of the first example that the driver must look at, or `stop`."""
    for index in range(first, stop):
        example = batch.examples[index]
        gate.stop = ADMITTED
        if gate.position == gate.example_limit:
            gate.stop = LIMIT_REACHED
        elif example.role == SAVE_COMMAND:
            gate.stop = SAVE_REQUESTED
        elif example.role == LABELLED and task.kind == ONE_AGAINST_ALL:
            gate.stop = _check_class(gate, task, example.label)
        elif example.role == LABELLED and task.kind < ONE_AGAINST_ALL:
            gate.stop = _check_label(gate, example)
        if gate.stop != ADMITTED:
            return index
        if example.role == SKIPPED:
            gate.skipped += 1
            continue
        gate.position += 1
        if example.role == UNLABELLED:
            has_tag = batch.examples[index + 1].first_tag_byte > example.first_tag_byte
            gate.tagged_without_label += has_tag
        elif gate.is_training:
            _assign_role(gate, task, example)
        elif 0 < gate.holdout_after < gate.position:
            example.role = HELD_OUT
    gate.stop = ADMITTED
    return stop


@inline
def _check_label(gate: Gate, example: Example) -> int:
    label = example.label
    if not gate.lowest_label <= label <= gate.highest_label:
        return LABEL_OUT_OF_RANGE if gate.is_training else ADMITTED
    if gate.reads_zero_as_negative:
        is_zero, is_signed = label == 0, (label != 0) & (label != 1)
        if (is_zero & (gate.saw_signed != 0)) | (is_signed & (gate.saw_zero != 0)):
            return MIXED_NEGATIVES
        gate.saw_zero |= is_zero
        gate.saw_signed |= is_signed
        example.label = label - is_zero
    return ADMITTED


@inline
def _check_class(gate: Gate, task: Task, label: float) -> int:
    if label != int(label) or not 0 <= label - task.first_class < task.classes:
        if gate.is_training:
            return NOT_A_CLASS
        gate.unknown_classes += 1
    return ADMITTED


@inline
def _assign_role(gate: Gate, task: Task, example: Example) -> None:
    label = example.label
    if gate.labelled:
        gate.rises += label > gate.previous_label
        gate.falls += label < gate.previous_label
    gate.labelled += 1
    gate.previous_label = label
    has_classes = task.kind >= ONE_AGAINST_ALL
    counts = gate.class_counts[int(label) - task.first_class if has_classes else int(label > 0)]
    if 0 < gate.holdout_after < gate.position or (
        gate.holdout_period and gate.position % gate.holdout_period == 0
    ):
        example.role = HELD_OUT
        counts.held_out += 1
    else:
        counts.trained += 1
