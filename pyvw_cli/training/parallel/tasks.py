"""The work on one shard, on a thread or on a Dask worker.

A task's result depends only on its arguments, so a lost one can be run again anywhere.
"""

import contextlib
import functools
import math
import os
import threading
import weakref
from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec, TypeVar

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native import loader
from pyvw_cli.model import mask
from pyvw_cli.model.model import Model
from pyvw_cli.options import rules
from pyvw_cli.options.declared import Options
from pyvw_cli.options.statistics import counts_first
from pyvw_cli.readers.passes import Passes
from pyvw_cli.readers.sources import Job, Source
from pyvw_cli.readers.text import Piece
from pyvw_cli.training.counting import counters
from pyvw_cli.training.hints import Hints
from pyvw_cli.training.labels import Labels
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.parallel import counts, sparse, state
from pyvw_cli.training.parallel.counts import Packed
from pyvw_cli.training.parallel.sparse import Sparse
from pyvw_cli.training.parallel.spool import Spool
from pyvw_cli.training.pre_pass import PrePass, validated
from pyvw_cli.training.predictions import Writer, send_lines
from pyvw_cli.training.progress import Progress
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.progress import LabelValidation

OVERFLOWED = "the weights overflowed\nlower -l or --l2, or rescale the features"


class PassConfig(NamedTuple):
    """What every shard is told for one pass."""

    number: int  # from 1
    learning: state.Learning
    conventions: state.Conventions
    has_holdout: bool
    positions: dict[str, int]  # for the holdout: the examples before each piece, by its name
    keeps_tables: bool  # between passes; not when shards take turns on a core
    merges_in_place: bool  # so the kept tables are read and set where they lie


class ShardScan(NamedTuple):
    conventions: state.Conventions
    examples: dict[str, int]  # in each piece


class Report(NamedTuple):
    """All but the weights of one shard's pass."""

    conventions: state.Conventions
    examples: int
    validation: dict[str, Any]
    stats: bytes
    learning: state.Learning
    observations: Any  # for hints
    predictions: list[Spool]  # for each file


class _Counted:
    """A source that numbers each piece's examples as the whole input would, and counts them."""

    def __init__(self, source: Source, passes: "_ShardPasses") -> None:
        self.may_stall, self.fetch, self.load = source.may_stall, source.fetch, source.load
        self._source, self._passes = source, passes

    def finish(self, job: Job) -> None:
        self._source.finish(job)
        if self._passes.is_abandoned.is_set():
            raise DataError("the run has ended")
        if job.first_line == 1:
            self._passes.enter(job.name)


class _ShardPasses(Passes):
    def __init__(self, options: Options, is_abandoned: threading.Event) -> None:
        super().__init__(options, repeats=options.passes > 1 or counts_first(options))
        self.is_abandoned = is_abandoned

    def count_with(self, validation: LabelValidation, positions: dict[str, int]) -> None:
        self._validation, self._positions, self._piece = validation, positions, ""
        self._counts: dict[str, int] = {}

    def enter(self, piece: str) -> None:
        self.counts()
        self._piece, self._validation.position = piece, self._positions.get(piece, 0)

    def counts(self) -> dict[str, int]:
        if self._piece:
            self._counts[self._piece] = self._validation.position - self._positions.get(
                self._piece, 0
            )
        return self._counts

    def next_source(self) -> Source:
        return _Counted(super().next_source(), self)


class Shard:
    """Some pieces of the input, and what is kept between passes to read them faster.

    A copy on another machine starts without that. Temporary files go when the object does.
    """

    def __init__(self, given: dict[str, Any], number: int) -> None:
        self.options, self.number = Options(given), number
        self.size = sum(piece.stop - piece.start for piece in given["data"])
        self.is_abandoned, self.in_use = threading.Event(), threading.Lock()
        self.trainers: dict[int, Trainer] = {}  # at most one, by the pass that it finished
        self._pre_pass: PrePass | None = None
        self._open = contextlib.ExitStack()
        weakref.finalize(self, self._open.close)

    def __reduce__(self) -> tuple[Any, ...]:
        return Shard, (self.options.given, self.number)

    @functools.cached_property
    def passes(self) -> _ShardPasses:
        for piece in self.options.data:
            assert isinstance(piece, Piece)
            if os.path.getsize(piece) != piece.file_size:
                raise DataError(f"{piece} has changed, or is another file on this worker")
        return self._open.enter_context(_ShardPasses(self.options, self.is_abandoned))

    def source(self, trainer: Trainer, pass_number: int) -> Source:
        if not rules.shuffles(self.options):
            return self.passes.next_source()
        if self._pre_pass is None or pass_number == 1:
            self._pre_pass = PrePass(trainer, self.passes, has_counts=True)
            self._open.callback(self._pre_pass.close)
        return self._pre_pass.next_source(f"{self.options.random_seed} {self.number} {pass_number}")

    def close(self) -> None:
        self._open.close()


P = ParamSpec("P")
T = TypeVar("T")


def _alone(task: Callable[P, T]) -> Callable[P, T]:
    """A retry may reach a shard while the task that it replaces still runs."""

    @functools.wraps(task)
    def locked(*arguments: P.args, **keywords: P.kwargs) -> T:
        shard = arguments[0]
        assert isinstance(shard, Shard)
        with shard.in_use:
            return task(*arguments, **keywords)

    return locked


def find_names(shard: Shard) -> set[bytes]:
    from pyvw_cli.training.classes import names_in_files

    return names_in_files(shard.options)


@_alone
def scan_labels(shard: Shard, config: PassConfig) -> ShardScan:
    """Count the examples, and fill the cache on the way."""
    labels = _labels(shard, config)
    for _ in validated(shard.passes.next_source(), labels, lambda _job: None):
        pass
    shard.passes.end_pass()
    return ShardScan(state.conventions(labels), shard.passes.counts())


@_alone
def count(shard: Shard, config: PassConfig, earlier: Packed, reading: int) -> tuple[Packed, None]:
    """One reading of the counting pass. Returns the counts of this shard alone."""
    labels = _labels(shard, config)
    counts.start_afresh(labels.model, earlier)
    counter = counters(labels.model)[reading]
    with contextlib.closing(validated(shard.passes.next_source(), labels, counter.prepare)) as jobs:
        for job, valid_count in jobs:
            counter.add(job, valid_count)
    shard.passes.end_pass()
    return counts.pack(counts.of(labels.model)), None


def _labels(shard: Shard, config: PassConfig, labels: Labels | None = None) -> Labels:
    """Set to validate the shard's examples as one learner would."""
    labels = labels or Labels(Model(shard.options))
    state.adopt(labels, config.conventions)
    labels.hold_out(config.has_holdout)
    shard.passes.count_with(labels.validation, config.positions)
    return labels


def has_changes(model: Model) -> bool:
    """Whether a pass changes weights."""
    return model.is_training and model.optimizer.has_update_rule


@_alone
def run_pass(
    shard: Shard, config: PassConfig, start: Sparse, counted: Packed | None
) -> tuple[Sparse, Report]:
    """Learn from the shard, starting at these weights. Returns those that changed."""
    passes, trainer = shard.passes, _trainer_at(shard, config, start, counted)
    model = trainer.model
    labels, hints = _labels(shard, config, trainer.labels), Hints(trainer)
    stats = trainer.progress.stats
    stats.next_row_weight = math.inf
    last_job = [Job()]

    def watch(job: Job) -> None:
        if shard.is_abandoned.is_set():
            raise DataError("the run has ended")
        if not job.shuffled_inputs:
            hints.watch(job)
        last_job[0] = job

    def refuse_save(_name: str) -> None:
        raise DataError(
            f"{last_job[0].name}: a save command cannot be obeyed with several learners\n"
            "remove it, and use -f or --save_per_pass"
        )

    trainer.on_job, trainer.on_save = watch, refuse_save
    predictions = _keep_predictions(trainer)
    trainer.run_pass(shard.source(trainer, config.number))
    passes.end_pass()
    changes = {}
    if config.merges_in_place:
        model.apply_penalties()
    elif has_changes(model):
        changes = sparse.take(model, start, share_of(trainer))
    report = Report(
        state.conventions(labels),
        sum(passes.counts().values()),
        state.of_validation(labels),
        bytes(stats),
        state.of_learner(model),
        hints.observations(),
        predictions,
    )
    if config.keeps_tables:
        shard.trainers[config.number] = trainer
    else:
        model.forget_weights()  # a pre-pass outlives the pass, and holds the model
    return changes, report


def share_of(trainer: Trainer) -> float:
    """What its weights count for in the mean, or 0 if each has its gradients for that."""
    return 0 if trainer.model.optimizer.is_adaptive else trainer.progress.stats.loss.weight


def _trainer_at(shard: Shard, config: PassConfig, start: Sparse, counted: Packed | None) -> Trainer:
    """Last pass's table serves as well as a new one: `start` overwrites all that it changed."""
    trainer, shard.trainers = shard.trainers.get(config.number - 1), {}
    trainer = trainer or Trainer(_open_model(shard.options, config, counted))
    model = trainer.model
    trainer.labels, trainer.progress, trainer.listeners = Labels(model), Progress(model), []
    if model.is_training:
        model.weights.expect_input(shard.size)
        state.set_learning(model, config.learning)
        if not sparse.put(start, model):
            raise DataError(OVERFLOWED)
    return trainer


def _open_model(options: Options, config: PassConfig, counted: Packed | None) -> Model:
    if options.testonly:
        return open_model(options)[0]
    model = Model(options)
    loader.load(*model.units(), sparse.UNIT)
    if options.feature_mask:
        mask.load(model)
    if counted:
        model.task.first_class = 0 if config.conventions.first_class == 0 else 1
        counts.follow(model, counted)
    return model


def _keep_predictions(trainer: Trainer) -> list[Spool]:
    texts: list[Spool] = []

    def keep(_path: str) -> Writer:
        texts.append(Spool())
        return texts[-1].write

    send_lines(trainer, keep)
    return texts
