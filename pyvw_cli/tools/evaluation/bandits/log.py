"""Reads what a log says of each event, through the trainer's own reader."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.sources import Job, TextSource, parsed_jobs
from pyvw_cli.readers.text import display_name
from pyvw_cli.tools.arrays import as_array
from pyvw_kernels.records.batch import FOLLOWING, LABELLED, SAVE_COMMAND, SHARED, SKIPPED, Batch


class Decisions(NamedTuple):
    """One entry for each event, as -p has. The cost is NaN where there is none."""

    line: np.ndarray
    is_bad: np.ndarray
    weight: np.ndarray
    choices: np.ndarray  # how many actions it had; 0 on a single line that lists none
    action: np.ndarray  # as `Cost.label`: from 0 in an event of several lines, and else from 1
    cost: np.ndarray
    probability: np.ndarray


class BanditLog:
    def __init__(self, path: str, given: dict[str, Any], actions: int | None = None) -> None:
        """`given` are the options that read it. `actions` is their number, if that is known."""
        self.path, self.has_events = path, "cb_adf" in given
        self.first_action = int(not self.has_events)
        self.given = given | ({"cb": actions} if actions and not self.has_events else {})
        self.shared_letters: set[int] = set()
        self.action_letters: set[int] = set()
        self.action_count = 0 if self.has_events else actions or 0
        parts = [self._read(job) for job in self.jobs()]
        if not any((~np.isnan(part.cost)).any() for part in parts):
            raise DataError(
                f"{display_name(path)} has no event with a cost\n"
                "the action that was taken has the label `ACTION:COST:PROBABILITY`"
            )
        self.events = Decisions(*map(np.concatenate, zip(*parts, strict=True)))
        self.labelled = np.flatnonzero(~np.isnan(self.events.cost))

    def jobs(self) -> Iterator[Job]:
        options = Options(self.given)
        with contextlib.closing(parsed_jobs(TextSource([self.path], options), options)) as jobs:
            yield from jobs

    def choices(self) -> np.ndarray:
        """How many actions each event had."""
        return np.where(self.events.choices > 0, self.events.choices, self.action_count)

    def _read(self, job: Job) -> Decisions:
        batch, heads = job.batch, heads_of(job.batch)
        examples = as_array(batch.examples, batch.count + 1)
        starts = np.append(np.flatnonzero(examples["role"][:-1] != FOLLOWING), batch.count)
        stops = starts[np.searchsorted(starts, heads) + 1]
        costs = as_array(batch.costs, examples["first_cost"][-1] if batch.count else 0)
        observed, own = costs[~np.isnan(costs["cost"])], examples[heads]
        is_labelled = own["role"] == LABELLED
        label = np.full((3, len(heads)), np.nan)
        label[:, is_labelled] = observed["label"], observed["cost"], observed["probability"]
        if self.has_events:
            choices = stops - heads - (own["kind"] == SHARED)
            self._note_namespaces(batch, examples)
        else:
            listed = (examples["first_cost"][stops] - own["first_cost"]).astype(int)
            choices = listed * (listed > is_labelled)
        highest = choices.max(initial=0) if self.has_events else costs["label"].max(initial=0)
        self.action_count = max(self.action_count, int(highest))
        return Decisions(
            own["line"].astype(int) + job.first_line,
            own["role"] == SKIPPED,
            own["weight"].astype(float),
            choices,
            np.nan_to_num(label[0]).astype(int),
            label[1],
            label[2],
        )

    def _note_namespaces(self, batch: Batch, examples: np.ndarray) -> None:
        starts = examples["first_segment"]
        letters = as_array(batch.segments, starts[-1])["namespace"]
        is_shared = np.repeat(examples["kind"][:-1] == SHARED, np.diff(starts))
        self.shared_letters.update(np.bincount(letters[is_shared]).nonzero()[0].tolist())
        self.action_letters.update(np.bincount(letters[~is_shared]).nonzero()[0].tolist())


def heads_of(batch: Batch) -> np.ndarray:
    """The first line of each event."""
    roles = as_array(batch.examples, batch.count)["role"]
    return np.flatnonzero((roles != FOLLOWING) & (roles != SAVE_COMMAND))
