"""Counts how often each action of a log was tried. An action is known by its features' names."""

from pyvw_kernels.features.ranges import line_features
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.parsing.events import actions_of
from pyvw_kernels.records.batch import LABELLED, Batch
from pyvw_kernels.records.coverage import ActionCoverage


@export
def count_actions(coverage: ActionCoverage, batch: Batch) -> None:
    for head in range(batch.count):
        if batch.examples[head].role != LABELLED:
            continue
        lines = actions_of(batch, head)
        for line in lines:
            key = _key_of(batch, line)
            bucket = _bucket(coverage, key)
            if not coverage.buckets[bucket]:
                if coverage.count == len(coverage.actions):
                    return
                new = coverage.actions[coverage.count]
                new.key, new.line, new.place = key, batch.examples[head].line, line - lines.start
                coverage.buckets[bucket] = coverage.count = coverage.count + 1
            action = coverage.actions[coverage.buckets[bucket] - 1]
            action.offered += 1
            action.tried += batch.examples[line + 1].first_cost > batch.examples[line].first_cost


@inline
def _key_of(batch: Batch, line: int) -> int:
    key = 0
    for at in line_features(batch, line):
        key += batch.hashes[at] * (batch.hashes[at] + 1)
    return key


@inline
def _bucket(coverage: ActionCoverage, key: int) -> int:
    """The one that holds this key, or else the empty one where it would go."""
    bucket = key * 0x2545F4914F6CDD1D >> 40
    while True:
        bucket = (bucket + 1) & (len(coverage.buckets) - 1)
        place = coverage.buckets[bucket]
        if place == 0 or coverage.actions[place - 1].key == key:
            return bucket
