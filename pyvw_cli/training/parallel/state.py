"""What a learner knows beside its weights, as plain values that can travel and be added up."""

from typing import Any, NamedTuple

from pyvw_cli.model.model import Model
from pyvw_cli.training.labels import Labels
from pyvw_kernels.records.optimizers import Normalizer
from pyvw_kernels.records.progress import ClassCount, LabelValidation, LossStatistics, Mean

_NOT_SUMS = (
    "pass_count", "next_row_weight", "row_is_due", "distinct_labels", "first_label", "second_label"
)  # fmt: skip
_VALIDATION_SUMS = (
    "unknown_classes",
    "skipped",
    "tagged_without_label",
    "labelled",
    "rises",
    "falls",
)


class Learning(NamedTuple):
    rate: float
    time: float
    lowest: float
    highest: float
    normalizers: list[tuple[float, float]]


def of_learner(model: Model) -> Learning:
    shared, normalizers = model.shared, model.optimizer.normalizers
    pairs = [
        (normalizers[at].weighted_norm, normalizers[at].weight) for at in range(len(normalizers))
    ]
    return Learning(model.optimizer.rate, shared.time, shared.lowest, shared.highest, pairs)


def set_learning(model: Model, state: Learning) -> None:
    rate, model.shared.time, model.shared.lowest, model.shared.highest, pairs = state
    model.optimizer.set_rate(rate)
    for slot, pair in enumerate(pairs):
        model.optimizer.normalizers[slot] = Normalizer(*pair)


def add_learning(model: Model, before: Learning, after: Learning) -> None:
    """Count in what another learner saw between these two states."""
    shared, normalizers = model.shared, model.optimizer.normalizers
    shared.time += after.time - before.time
    shared.lowest = min(shared.lowest, after.lowest)
    shared.highest = max(shared.highest, after.highest)
    for slot, (old, new) in enumerate(zip(before.normalizers, after.normalizers, strict=True)):
        normalizers[slot].weighted_norm += new[0] - old[0]
        normalizers[slot].weight += new[1] - old[1]


def add_stats(total: LossStatistics, part: LossStatistics) -> None:
    for name in LossStatistics.__annotations__.keys() - _NOT_SUMS:
        own, other = getattr(total, name), getattr(part, name)
        if isinstance(own, Mean):
            setattr(total, name, Mean(own.total + other.total, own.weight + other.weight))
        else:
            setattr(total, name, own + other)
    seen = [(t.first_label, t.second_label)[: t.distinct_labels] for t in (total, part)]
    labels = list(dict.fromkeys(seen[0] + seen[1]))
    total.distinct_labels = min(max(len(labels), total.distinct_labels, part.distinct_labels), 3)
    total.first_label, total.second_label = [*labels, 0, 0][:2]


def of_validation(labels: Labels) -> dict[str, Any]:
    sums = {n: getattr(labels.validation, n) for n in (*_VALIDATION_SUMS, "previous_label")}
    return sums | {"class_counts": labels.class_counts()}


def add_validation(validation: LabelValidation, part: dict[str, Any]) -> None:
    if validation.labelled and part["labelled"]:  # rows may be sorted across shards
        validation.rises += not part["rises"] and part["previous_label"] > validation.previous_label
        validation.falls += not part["falls"] and part["previous_label"] < validation.previous_label
    validation.previous_label = part["previous_label"]
    for name in _VALIDATION_SUMS:
        setattr(validation, name, getattr(validation, name) + part[name])
    for slot, (trained, held_out) in enumerate(part["class_counts"]):
        own = validation.class_counts[slot]
        validation.class_counts[slot] = ClassCount(own.trained + trained, own.held_out + held_out)


class Conventions(NamedTuple):
    """How the user writes negatives and counts classes. Any shard may be the one to find out."""

    first_class: int | None
    negative_label: float | None
    saw_zero: int
    saw_signed: int


def conventions(labels: Labels) -> Conventions:
    model, validation = labels.model, labels.validation
    return Conventions(
        model.task.first_class if model.first_class_is_known else None,
        model.task.negative_label if model.negative_label_is_known else None,
        validation.saw_zero,
        validation.saw_signed,
    )


def adopt(labels: Labels, found: Conventions) -> None:
    """Take over whichever of these conventions are still open here."""
    model, validation = labels.model, labels.validation
    if found.first_class is not None and not model.first_class_is_known:
        model.task.first_class, model.first_class_is_known = found.first_class, True
    if found.negative_label is not None and not model.negative_label_is_known:
        model.task.negative_label, model.negative_label_is_known = found.negative_label, True
    if not validation.saw_zero and not validation.saw_signed:
        validation.saw_zero, validation.saw_signed = found.saw_zero, found.saw_signed


def mix_negatives(one: Conventions, other: Conventions) -> bool:
    return bool((one.saw_zero and other.saw_signed) or (one.saw_signed and other.saw_zero))
