"""The one rule by which every command infers the task from the labels."""

import math
import re
from collections.abc import Collection, Iterable

TASKS = ("binary", "multiclass", "regression", "costs", "multilabel")
LIST_TASKS = ("costs", "multilabel")

# A class and its cost or score.
SCORED_CLASS = re.compile(r"(.+):([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")

_MAX_ARBITRARY_CLASSES = 20
_MIN_SHARE_IN_USE = 0.95
_MAX_EXACT_INTEGER = 2**53
_PADDED = re.compile(r"0[0-9]+")


def infer_task(labels: Iterable[str]) -> str:
    """Returns one of `TASKS`, given each different label as it is written.

    Two classes are `binary` only as 1 with -1 or 0. Under other names they are `multiclass`.
    """
    labels = set(labels)
    if any(map(_is_cost_list, labels)):
        return "costs"
    if _are_sets(labels):
        return "multilabel"
    values = {label: number_in(label.replace(",", ".")) for label in labels}
    numbers = {value for value in values.values() if value is not None}
    # A few words among numbers, such as NA, are bad labels: the reader will name them.
    if sum(value is None for value in values.values()) >= len(numbers):
        return "multiclass"
    task = task_of_numbers(numbers)
    are_codes = any(map(_PADDED.fullmatch, labels)) and all(map(float.is_integer, numbers))
    return "multiclass" if task == "regression" and are_codes else task


def task_of_numbers(numbers: Collection[float]) -> str:
    """As `infer_task`, for different labels that are all plain numbers."""
    if len(numbers) <= 2 and (set(numbers) <= {-1, 1} or set(numbers) <= {0, 1}):
        return "binary"
    if not all(number == int(number) for number in numbers):
        return "regression"
    are_classes = len(numbers) <= _MAX_ARBITRARY_CLASSES or are_class_numbers(numbers)
    return "multiclass" if are_classes else "regression"


def are_class_numbers(numbers: Collection[float], min_share: float = _MIN_SHARE_IN_USE) -> bool:
    """Whether whole numbers count up from about 1, and use this share of those on the way."""
    return 0 <= min(numbers) <= 2 / min_share and len(numbers) >= min_share * max(numbers)


def number_in(text: str) -> float | None:
    """The value of a number or a percentage. An id too long for a float is no number."""
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        return None
    is_id = text.isdigit() and value >= _MAX_EXACT_INTEGER
    if is_id or not text.isascii() or "_" in text or not math.isfinite(value):
        return None
    return value / 100 if text.endswith("%") else value


def _is_cost_list(label: str) -> bool:
    return len(words := label.split()) > 1 and all(map(SCORED_CLASS.fullmatch, words))


def _are_sets(labels: set[str]) -> bool:
    """A comma may also be a decimal point, or belong to one class's name."""
    sets = [label.split(",") for label in labels if "," in label]
    if all(len(parts) == 2 for parts in sets):
        are_halves = len(sets) > 2 and all(fraction == "5" for _, fraction in sets)
        if are_halves or any(_is_decimal(*parts) for parts in sets):
            return False
    known = labels | ({parts[0] for parts in sets} & {parts[-1] for parts in sets})
    return any(all(map(str.isdigit, parts)) or not known.isdisjoint(parts) for parts in sets)


def _is_decimal(whole: str, fraction: str) -> bool:
    """Whether no set is written so: -1,5 or 2,2 or 3,05."""
    if not (whole.removeprefix("-").isdigit() and fraction.isdigit()):
        return False
    is_padded = bool(_PADDED.fullmatch(fraction)) and len(whole) != len(fraction)
    return whole.startswith("-") or whole == fraction or is_padded
