"""Summarises vw data, as the trainer parses and expands it."""

import contextlib
import re
from collections import Counter, defaultdict
from collections.abc import Generator
from typing import Any

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.classes import AUTO
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.features.detail import DetailedExpander
from pyvw_cli.readers.features.expander import ExampleError, Expander
from pyvw_cli.readers.features.making import make_expander
from pyvw_cli.readers.sources import Job, TextSource, example_error, parsed_jobs
from pyvw_cli.reductions.weights import bits_for
from pyvw_cli.tools.arrays import as_array
from pyvw_cli.tools.evaluation.label_scan import read_task
from pyvw_cli.tools.evaluation.task import LIST_TASKS
from pyvw_cli.tools.inspection.labels import LabelCounts
from pyvw_cli.tools.inspection.sketches import DistinctCount, FrequentKeys, summed_by_key
from pyvw_cli.training.readable.buffers import written
from pyvw_cli.training.readable.names import TRACED_ROOM, with_names
from pyvw_kernels.records.features import Features
from pyvw_kernels.records.readable import Text

_spell = Kernel("readable.collecting.spell")

ALL_ROWS = "all rows"
_ROOM = 1 << 19
_EXACT_FEATURES, _EXACT_IN_NAMESPACE, _EXACT_PAIRS = 1 << 21, 1 << 17, 1 << 22
_MAX_NAMES_A_LETTER = 10
_HASH_BITS = 32


def summarise_data(
    paths: list[str], options: Options, task: str | None, top: int
) -> dict[str, Any]:
    """The paths are read for their task, to count hashes, and until frequent ones have names."""
    labels = LabelCounts(task or read_task(paths), skips_bad_lines=options.skip_bad_lines)
    # Classes still to be found make the parser leave labels alone, so they can be of any kind.
    options = Options(options.given | {"oaa": AUTO, "noconstant": True})
    counts = _DataCounts(options, labels)
    with contextlib.closing(parsed_jobs(TextSource(paths, options), options)) as jobs:
        for job in jobs:
            if options.skip_bad_lines or not job.fault:  # labels are read from the whole chunk
                counts.add(job)
    frequent, summary = counts.most_frequent(top), counts.summary()
    names = _names_of({key for pairs in frequent.values() for key, _ in pairs}, paths, options)
    summary["frequent_features"] = {
        label: [{"name": names[key], "count": count} for key, count in pairs]
        for label, pairs in frequent.items()
    }
    return summary


def _expansions(job: Job, expander: Expander) -> Generator[Features, None, None]:
    first = 0
    while first < job.batch.count:
        try:
            features = expander.expand(job.batch, first, job.batch.count)
        except ExampleError as error:
            raise example_error(job, first, str(error)) from None
        yield features
        first += features.count


def _hashes(features: Features) -> np.ndarray:
    return as_array(features.hashes, features.starts[features.count])


def _names_of(wanted: set[int], paths: list[str], options: Options) -> dict[int, str]:
    expander, text = DetailedExpander(options, TRACED_ROOM, True), Text()
    names: dict[int, str] = {}
    left = np.array(sorted(wanted), np.uint32)
    source = TextSource(paths, with_names(options))
    with contextlib.closing(parsed_jobs(source, options)) as jobs:
        for job in jobs:
            for features in _expansions(job, expander):
                found, places, _ = np.intersect1d(_hashes(features), left, return_indices=True)
                for key, place in zip(found.tolist(), places.tolist(), strict=True):
                    name = written(_spell, text, expander.config, job.batch, expander.detail, place)
                    names[key] = str(name, errors="replace")
                left = np.setdiff1d(left, found, assume_unique=True)
                if len(left) == 0:
                    return names
    if len(left):
        raise DataError("the input changed while it was being read")
    return names


class _NamespaceCounts:
    def __init__(self) -> None:
        self.names: set[bytes] = set()
        self.rows = self.features = 0
        self.distinct = DistinctCount(_EXACT_IN_NAMESPACE)


class _DataCounts:
    def __init__(self, options: Options, labels: LabelCounts) -> None:
        self._labels, self._expander = labels, make_expander(options, _ROOM)
        self._lengths, self._missing_values = Counter[int](), 0
        self._namespaces: dict[int, _NamespaceCounts] = defaultdict(_NamespaceCounts)
        self._distinct, self._pairs = DistinctCount(_EXACT_FEATURES), FrequentKeys(_EXACT_PAIRS)

    def add(self, job: Job) -> None:
        sets = self._labels.add(job, as_array(job.batch.examples, job.batch.count))
        is_example = np.bincount(sets.rows, minlength=job.batch.count) > 0
        self._missing_values += job.batch.missing_values
        self._add_namespaces(job, is_example)
        for features in _expansions(job, self._expander):
            first, stop = features.first, features.first + features.count
            starts, hashes = (
                as_array(features.starts, features.count + 1).astype(int),
                _hashes(features),
            )
            lengths, is_counted = np.diff(starts), is_example[first:stop]
            distinct_lengths, counts = np.unique(lengths[is_counted], return_counts=True)
            self._lengths.update(dict(zip(distinct_lengths.tolist(), counts.tolist(), strict=True)))
            own = slice(*np.searchsorted(sets.rows, [first, stop]))
            rows = sets.rows[own] - first
            lengths = lengths[rows]
            if self._labels.task in LIST_TASKS or not is_counted.all():  # not each row once
                shifts = starts[rows] - (lengths.cumsum() - lengths)
                hashes = hashes[np.repeat(shifts, lengths) + np.arange(lengths.sum())]
            self._pairs.add(np.repeat(sets.classes[own] << _HASH_BITS, lengths) | hashes)
            self._distinct.add(hashes)

    def _add_namespaces(self, job: Job, is_example: np.ndarray) -> None:
        first_segments = as_array(job.batch.examples, job.batch.count + 1)["first_segment"]
        segments = as_array(job.batch.segments, first_segments[-1] + 1)
        rows = np.repeat(np.arange(job.batch.count), np.diff(first_segments))
        letters = np.where(is_example[rows], segments["namespace"][:-1].astype(np.int16), -1)
        sizes = np.diff(segments["first_feature"])
        hashes = as_array(job.batch.hashes, segments["first_feature"][-1])
        feature_letters = np.repeat(letters, sizes)
        names = set(re.findall(rb"\|([^ \t\r\n|:]*)", job.chunk.text.first(job.chunk.size)))
        for letter in np.unique(letters[letters >= 0]).tolist():
            space = self._namespaces[letter]
            space.rows += int(np.count_nonzero(np.diff(rows[letters == letter], prepend=-1)))
            space.features += int(sizes[letters == letter].sum())
            space.distinct.add(hashes[feature_letters == letter])
            space.names |= {name for name in names if (name or b" ")[0] == letter}
            space.names = set(sorted(space.names)[:_MAX_NAMES_A_LETTER])

    def summary(self) -> dict[str, Any]:
        if not self._lengths:
            raise DataError("the input has no examples")
        distinct, slots = self._distinct.count(), self._labels.slots_needed()
        return {
            "kind": "data",
            "rows": self._lengths.total(),
            **self._labels.summary(),
            "features": sum(length * rows for length, rows in self._lengths.items()),
            "missing_values": self._missing_values,
            "distinct_features": distinct,
            "weights_per_feature": slots,
            "bits_needed": bits_for(distinct, slots),
            "row_length": self._row_lengths(),
            "namespaces": [
                {
                    "letter": bytes([letter]).decode(errors="backslashreplace"),
                    "names": [name.decode(errors="replace") for name in sorted(space.names)],
                    "rows": space.rows,
                    "features": space.features,
                    "distinct_features": space.distinct.count(),
                    "is_exact": space.distinct.is_exact,
                }
                for letter, space in sorted(self._namespaces.items())
            ],
            "is_exact": self._distinct.is_exact,
            "frequencies_are_exact": self._pairs.is_exact,
        }

    def _row_lengths(self) -> dict[str, Any]:
        lengths, rows = np.array(sorted(self._lengths.items())).T
        shares = {"min": 0, "median": 0.5, "p90": 0.9, "p99": 0.99, "max": 1}
        places = np.searchsorted(rows.cumsum(), np.array(list(shares.values())) * rows.sum())
        return {
            **dict(zip(shares, lengths[places].tolist(), strict=True)),
            "mean": float(np.average(lengths, weights=rows)),
            "rows_by_length": sorted(self._lengths.items()),
        }

    def most_frequent(self, top: int) -> dict[str, list[tuple[int, int]]]:
        """Hashes and their counts, for each class."""
        keys, counts = self._pairs.counts()
        groups = {ALL_ROWS: 0}
        if self._labels.class_ids:
            groups = {name: self._labels.class_ids[name] for name in self._labels.class_names()}
        else:
            keys, counts = summed_by_key(keys.astype(np.uint32).astype(np.int64), counts)
        frequent = {}
        for name, group in groups.items():
            start, stop = np.searchsorted(keys, [group << _HASH_BITS, (group + 1) << _HASH_BITS])
            best = start + np.argsort(-counts[start:stop], kind="stable")[:top]
            hashes = keys[best].astype(np.uint32).tolist()
            frequent[name] = list(zip(hashes, counts[best].tolist(), strict=True))
        return frequent
