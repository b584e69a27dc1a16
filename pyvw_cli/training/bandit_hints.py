"""Hints that a bandit's policy cannot see the context, or knows nothing of an action."""

import itertools
from collections.abc import Iterator

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.inputs import FULL_NAMES
from pyvw_cli.options.namespaces import WILDCARD
from pyvw_cli.options.option import spell
from pyvw_cli.readers.features.expander import interaction_terms
from pyvw_cli.readers.sources import Job
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.batch import FOLLOWING, SHARED, SLOT, Batch
from pyvw_kernels.records.coverage import ActionCoverage

_count_actions = Kernel("labels.coverage.count_actions")

_SAMPLED_LINES = 200
_MAX_ACTIONS = 2048  # more are taken for no fixed set, whose members could all be tried
_MIN_OFFERS, _MAX_NAMED = 10, 5
_NONLINEAR = ("nn", "lrq", "lrqfa", "rank")  # these join namespaces in their own ways


class BanditHints:
    """Watches the first pass of a run that learns."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer, model = trainer, trainer.model
        self._options, self._has_events = model.options, model.label_type.is_multiline
        self._is_log = model.label_type.is_bandit_log and "eval" not in model.options.given
        self._shared: set[int] = set()
        self._own: set[int] = set()
        self._coverage, self._firsts = ActionCoverage(), list[str]()
        self._coverage.reserve(actions=_MAX_ACTIONS, buckets=4 * _MAX_ACTIONS)

    def watch(self, job: Job) -> None:
        if not self._has_events:
            return
        if not self._own:
            self._sample_namespaces(job.batch)
        coverage = self._coverage
        if self._is_log and coverage.count < _MAX_ACTIONS:
            _count_actions(coverage, job.batch)
            for at in range(len(self._firsts), coverage.count):
                action = coverage.actions[at]
                where = f" of the event at {job.name}:{job.first_line + action.line}"
                self._firsts.append(f"{action.place}{where * (not job.shuffled_inputs)}")

    def _sample_namespaces(self, batch: Batch) -> None:
        for line in range(min(batch.count, _SAMPLED_LINES)):
            example = batch.examples[line]
            if example.kind == SLOT or (example.kind != SHARED and example.role != FOLLOWING):
                continue
            for at in range(example.first_segment, batch.examples[line + 1].first_segment):
                if batch.segments[at + 1].first_feature > batch.segments[at].first_feature:
                    letters = self._shared if example.kind == SHARED else self._own
                    letters.add(batch.segments[at].namespace)

    def hints(self) -> Iterator[str]:
        if self._shared and self._own and not self._sees_context():
            pairs = itertools.product(sorted(self._shared), sorted(self._own))
            words = [spell(bytes(pair)) for pair in pairs]
            flags = " ".join(f"-q {word}" if word.isalnum() else f"-q '{word}'" for word in words)
            yield (
                "the shared features had no effect on the choice, as nothing joins them to an "
                f"action's; add {flags if len(words) <= _MAX_NAMED else '-q ::'}"
            )
        if untried := self._untried():
            more = f" and {len(untried) - _MAX_NAMED} more" * (len(untried) > _MAX_NAMED)
            yield (
                f"the log never tried action {', '.join(untried[:_MAX_NAMED])}{more}; "
                "such an action can be chosen on its starting score alone"
            )

    def _sees_context(self) -> bool:
        if not self._options.given.keys().isdisjoint((*_NONLINEAR, FULL_NAMES)):
            return True
        shared, own = self._shared | {WILDCARD}, self._own | {WILDCARD}
        return any(
            first in shared and second in own
            for term in interaction_terms(self._options)
            for first, second in itertools.permutations(term, 2)
        )

    def _untried(self) -> list[str]:
        validation, actions = self._trainer.labels.validation, self._coverage.actions
        if not self._is_log or validation.labelled < _MIN_OFFERS:
            return []
        if not self._has_events:
            counts = self._trainer.labels.class_counts()[: self._options.classes]
            return [str(action) for action, count in enumerate(counts, 1) if not any(count)]
        firsts = enumerate(self._firsts if len(self._firsts) < _MAX_ACTIONS else ())
        return [
            name
            for at, name in firsts
            if actions[at].offered >= _MIN_OFFERS and not actions[at].tried
        ]
