"""Refuses lines that are valid in vw's format, but cannot mean what they say.

One such line proves nothing, so each check gathers evidence over the first pass.
"""

import itertools
import re

from pyvw_cli.core.errors import DataError
from pyvw_cli.model.model import Model
from pyvw_cli.readers.parser import Fault
from pyvw_cli.readers.sources import Job, example_error
from pyvw_kernels.records.batch import LABELLED, NAMESPACE_SEEN, NAMESPACE_SHARED

_MIN_WEIGHTS, _MAX_WEIGHTS = 20, 2000  # rows at the start of each input
_MIN_TIMESTAMP = 1e7  # 20240101 is a date
_MIN_LARGE_ID = 1e5
_MAX_SEARCHES = 4  # of a chunk's text, which takes far longer than parsing it


class PlausibilityChecks:
    def __init__(self, model: Model) -> None:
        self._weights, self._scales = _IdsAsWeights(), _ValuesOnNamespaces(model)
        self._tags, self._is_training = _LabelsAsTags(model), model.is_training
        self._has_watched_tags = False  # of the job at hand

    def watch(self, job: Job) -> None:
        """Call it before the job's examples are validated, which may change their weights."""
        if self._is_training:
            self._weights.watch(job)
        self._scales.watch(job)
        self._has_watched_tags = False

    def watch_tags(self, job: Job) -> None:
        """Call it for a job that has a tag without a label."""
        if not self._has_watched_tags:
            self._tags.watch(job)
        self._has_watched_tags = True

    def finish(self, *, has_labels: bool) -> None:
        self._weights.finish()
        self._scales.finish()
        if has_labels:
            self._tags.finish()


class _IdsAsWeights:
    """`1 4100017 | a`"""

    def __init__(self) -> None:
        self._weights: list[float] = []
        self._is_sampling = True
        self._error: DataError | None = None

    def watch(self, job: Job) -> None:
        if job.starts_input:
            self.finish()
            self._is_sampling = True
        examples, weights = job.batch.examples, self._weights
        for index in range(job.batch.count):
            if not self._is_sampling:
                return
            example = examples[index]
            if example.role != LABELLED:
                continue
            has_tag = examples[index + 1].first_tag_byte > example.first_tag_byte
            is_usual = example.weight == 1 and 1 in weights
            if has_tag or is_usual or not example.weight.is_integer():
                weights.clear()
                self._is_sampling = False
                return
            if not weights:
                self._error = example_error(
                    job,
                    index,
                    "the number after each label looks like a row id or a time, and would be the "
                    "row's importance weight\nmake it a tag, as in `1 '17 | a`; "
                    "if it is a weight, put a tag after it, as in `1 17 'row | a`",
                )
            weights.append(example.weight)
            if len(weights) == _MAX_WEIGHTS:
                self.finish()

    def finish(self) -> None:
        weights, self._weights, self._is_sampling = self._weights, [], False
        if self._error and len(weights) >= _MIN_WEIGHTS and _are_ids(weights):
            raise self._error


def _are_ids(numbers: list[float]) -> bool:
    lowest, highest = min(numbers), max(numbers)
    if lowest >= _MIN_TIMESTAMP or (lowest >= _MIN_LARGE_ID and lowest < highest < 1.1 * lowest):
        return True
    steps = [after - before for before, after in itertools.pairwise(numbers)]
    if min(steps) > 0 or set(steps) == {-1}:
        return True
    # Counts as dense as these would repeat by chance.
    is_dense = len(numbers) ** 2 > 20 * (highest - lowest)
    return is_dense and len(set(numbers)) == len(numbers)


class _ValuesOnNamespaces:
    """`|price:3.5`, where no line gives that namespace a feature to scale."""

    _PATTERN = rb"\|(([^\s|:]+):[^\s|]+)[ \t]*(?=[|\r\n])"
    _MAX_SUSPECTS = 16

    def __init__(self, model: Model) -> None:
        self._model, self._searches = model, 0
        self._suspects: dict[bytes, DataError] = {}
        self._scales: set[bytes] = set()
        self._namespaces = 0  # every batch's `namespaces`, joined by bitwise or

    def watch(self, job: Job) -> None:
        self._namespaces |= int.from_bytes(job.batch.namespaces.bytes, "little")
        if not job.chunk.has_empty_scale or self._searches == _MAX_SEARCHES:
            return
        self._searches += 1
        text = bytes(job.chunk.text.first(job.chunk.size))
        for match in itertools.islice(re.finditer(self._PATTERN, text), self._MAX_SUSPECTS):
            if self._has_features(match[2]):
                continue
            self._scales.add(match[1])
            word = match[1].decode(errors="replace")
            message = (
                f"`|{word}` scales a namespace that never has a feature, so the value is lost\n"
                f"for a feature, put a space after the bar: `| {word}`"
            )
            self._suspects.setdefault(match[2], _error_at(job, text, match.start(1), message))

    def _has_features(self, name: bytes) -> bool:
        import mmh3

        seen = self._namespaces >> 64 * name[0]
        if seen & NAMESPACE_SHARED or name.isdigit():
            return bool(seen & NAMESPACE_SEEN)
        own = mmh3.hash(name, self._model.options.hash_seed, signed=False) | NAMESPACE_SEEN
        return seen & own == own

    def finish(self) -> None:
        for name, error in self._suspects.items():
            # A few rows to score may all lack a namespace, but its scale would then not vary.
            varies = sum(word.startswith(name + b":") for word in self._scales) > 1
            if (self._model.is_training or varies) and not self._has_features(name):
                raise error


class _LabelsAsTags:
    """`1| a`, among lines that have labels."""

    _PATTERN = rb"\n[ \t]*([^\s|'#][^\s|]*)\|"  # a fixed first byte makes the search quick
    _MAX_TAGS = 200

    def __init__(self, model: Model) -> None:
        self._model, self._has_ids, self._searches = model, False, 0
        self._names = set(model.options.class_names)
        self._numbers: list[float] = []  # the first of them
        self._error: DataError | None = None
        # Only a run that predicts has a use for rows with an id and no label.
        self._predicts = bool(
            model.options.predictions or model.options.raw_predictions or not model.is_training
        )

    def watch(self, job: Job) -> None:
        if self._has_ids or self._searches == _MAX_SEARCHES:
            return
        self._searches += 1
        text = bytes(job.chunk.text.first(job.chunk.size))
        matches = re.finditer(self._PATTERN, b"\n" + text.replace(b"\r", b"\n"))
        for match in itertools.islice(matches, self._MAX_TAGS):
            if not self._is_like_label(match[1]):
                self._has_ids |= self._predicts
            elif not self._error:
                word = match[1].decode(errors="replace")
                message = (
                    f"{word!r} touches the bar, so it is a tag and the row has no label\n"
                    "put a space after a label, or begin a tag with '"
                )
                self._error = _error_at(job, text, match.start(1) - 1, message)

    def _is_like_label(self, word: bytes) -> bool:
        if self._names:
            return re.split(rb"[,:]", word)[0] in self._names or word in self._names
        if self._model.label_type.lists_classes:
            word = re.split(rb"[,:]", word)[0]
        if not re.fullmatch(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", word):
            return False
        self._numbers.append(float(word))
        return True

    def finish(self) -> None:
        task, learner = self._model.task, self._model.shared
        lowest, highest = min(learner.lowest, -1), max(learner.highest, 1)
        if task.has_classes:
            lowest, highest = 0, task.classes
        elif self._model.options.loss_function == "logistic":
            lowest, highest = -1, 1
        numbers = self._numbers
        are_ids = len(set(numbers)) == len(numbers) > 2 and all(n.is_integer() for n in numbers)
        are_labels = not are_ids and all(lowest <= number <= highest for number in numbers)
        if self._error and not self._has_ids and (are_labels or not self._predicts):
            raise self._error


def _error_at(job: Job, text: bytes, offset: int, message: str) -> DataError:
    lines = text[: offset + 1].splitlines()
    column = len(lines[-1].decode(errors="replace"))
    return Fault(len(lines) - 1, column, message).error(job.name, job.first_line)
