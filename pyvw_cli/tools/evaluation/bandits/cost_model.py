"""Predicts costs for the doubly robust estimate, each by a model that never saw its event."""

from collections.abc import Iterator

import numpy as np

from pyvw_cli.model.model import Model
from pyvw_cli.options import arguments
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.features.expander import ExampleError
from pyvw_cli.readers.sources import Job, example_error
from pyvw_cli.tools.arrays import as_array
from pyvw_cli.tools.evaluation.bandits.log import BanditLog, heads_of
from pyvw_cli.tools.evaluation.bandits.policies import Policy
from pyvw_kernels.records.batch import LABELLED, SKIPPED, UNLABELLED
from pyvw_kernels.records.table import Block

_FOLDS, _BITS = 2, 20


def cross_fitted_costs(log: BanditLog, policy: Policy) -> tuple[np.ndarray, np.ndarray]:
    """For each event with a cost: the prediction for the logged action, and the policy's mean."""
    costs, count = log.events.cost[log.labelled], len(log.events.cost)
    mean, spread = costs.mean(), costs.std() or 1
    folds = np.full(count, -1)
    folds[log.labelled] = np.random.default_rng(0).permutation(len(costs)) % _FOLDS
    models = [Model.create(_options(log)) for _ in range(_FOLDS)]

    for job, heads, events in _batches(log):
        labels = as_array(job.batch.costs, job.batch.examples[job.batch.count].first_cost)
        labels["cost"], labels["probability"] = (labels["cost"] - mean) / spread, 1
        for fold, model in enumerate(models):
            _set_roles(job, heads, (folds[events] != fold) & (folds[events] >= 0), LABELLED)
            for block in _blocks(model, job):
                model.learn(job.batch, block, 0, block.count)

    logged, expected = np.zeros(count), np.zeros(count)
    for job, heads, events in _batches(log):
        for fold, model in enumerate(models):
            is_own = folds[events] == fold
            _set_roles(job, heads, is_own, UNLABELLED)
            for block in _blocks(model, job):
                model.predict(job.batch, block, 0, block.count)
                owners, actions, scores = _scores(block, heads[is_own], events[is_own])
                scores = (mean + spread * scores.astype(float)).clip(
                    costs.min(), costs.max()
                ) - mean
                is_logged = actions == log.events.action[owners]
                logged[owners[is_logged]] = scores[is_logged]
                np.add.at(expected, owners, scores * policy(owners, actions))

    # A model that explains nothing would only add noise, so it counts as far as it fits.
    logged, expected = logged[log.labelled], expected[log.labelled]
    trust = np.clip(logged @ (costs - mean) / (logged @ logged or 1), 0, 1)
    return mean + trust * logged, mean + trust * expected


def _options(log: BanditLog) -> Options:
    """With every probability 1, the default --cb_type regresses on the logged action alone."""
    given = log.given | {"rank_all": True, "bit_precision": _BITS}
    if not log.has_events:
        return Options(given | {"cb": log.action_count})
    pairs = {bytes(sorted((s, a))) for s in log.shared_letters for a in log.action_letters}
    escaped = (b"".join(b"\\x%02x" % letter for letter in pair).decode() for pair in sorted(pairs))
    return Options(given | arguments.parse([word for p in escaped for word in ("-q", p)]).given)


def _batches(log: BanditLog) -> Iterator[tuple[Job, np.ndarray, np.ndarray]]:
    """Each job, with the first lines of its events and their places in the log."""
    done = 0
    for job in log.jobs():
        heads = heads_of(job.batch)
        if len(heads):
            yield job, heads, np.arange(done, done + len(heads))
        done += len(heads)


def _set_roles(job: Job, heads: np.ndarray, is_used: np.ndarray, role: int) -> None:
    as_array(job.batch.examples, job.batch.count)["role"][heads] = np.where(is_used, role, SKIPPED)


def _blocks(model: Model, job: Job) -> Iterator[Block]:
    first = 0
    while first < job.batch.count:
        try:
            model.prepare(job.batch, first, job.block)
        except ExampleError as error:
            raise example_error(job, first, str(error)) from None
        yield job.block
        first += job.block.count


def _scores(block: Block, heads: np.ndarray, events: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each predicted action's event, number and score."""
    inside = slice(*np.searchsorted(heads, [block.first, block.first + block.count]))
    lines, size = heads[inside] - block.first, block.count * block.score_stride
    counts = as_array(block.outcomes, block.count)["count"][lines].astype(int)
    shifts = lines * block.score_stride - (counts.cumsum() - counts)
    places = np.repeat(shifts, counts) + np.arange(counts.sum())
    actions, scores = as_array(block.actions, size)[places], as_array(block.scores, size)[places]
    return np.repeat(events[inside], counts), actions.astype(int), scores
