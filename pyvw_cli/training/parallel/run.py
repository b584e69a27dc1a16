"""A run with `--workers` or `--scheduler`: each pass trains every shard, then merges them."""

import contextlib
import itertools
import os
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.labels.label_type import label_type_of
from pyvw_cli.options import rules
from pyvw_cli.options.classes import AUTO, with_names
from pyvw_cli.options.declared import Options
from pyvw_cli.options.statistics import counts_first
from pyvw_cli.readers.passes import Passes, cache_path, input_paths
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.readers.text import Piece, display_name, is_regular
from pyvw_cli.training.bar import ProgressBar
from pyvw_cli.training.counting import counters
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.parallel import counts, dense, shards, sparse, state, tasks
from pyvw_cli.training.parallel.pool import Handle, Pool, Threads, Tree
from pyvw_cli.training.parallel.tasks import PassConfig, Report, Shard
from pyvw_cli.training.run import Run
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.progress import LossStatistics

# These need all rows to pass through one learner.
_UNSHARDABLE = ("examples", "report", "plot", "audit")
_CACHE_FLAGS = ("cache", "cache_file")
_NOT_FOR_SHARDS = (
    "final_regressor",
    "save_per_pass",
    "readable_model",
    "invert_hash",
    *_CACHE_FLAGS,
)


def run(command: Options) -> None:
    paths = input_paths(command)
    _check(command, paths)
    with contextlib.ExitStack() as stack:
        files = [(stack.enter_context(rereadable(path)), display_name(path)) for path in paths]
        pool = stack.enter_context(contextlib.closing(_open_pool(command)))
        if command.classes == AUTO and not command.class_names and not command.initial_regressor:
            command = _with_class_names(WorkerPool(pool, command, files), command)
        model, stats = open_model(Options(command.given | {"data": [path for path, _ in files]}))
        if model.is_training:
            sparse.check_mergeable(model.options)
        workers = WorkerPool(pool, Options(model.options.given | {"data": command.data}), files)
        passes = stack.enter_context(_WholeInput(model.options, workers))
        ShardedRun(Trainer(model, stats), passes, workers).to_the_end()


def _check(command: Options, paths: list[str]) -> None:
    flag = "--scheduler" if command.scheduler else "--workers"
    for name in _UNSHARDABLE:
        if name in command.given:
            raise UsageError(f"--{name} needs one learner, so it cannot be used with {flag}")
    if not command.data and (not paths or os.isatty(0) or cache_path(command)):
        raise UsageError(f"{flag} needs the data itself; name it with -d")
    if not all(map(is_regular, paths)) and (command.scheduler or cache_path(command)):
        what = "--scheduler" if command.scheduler else "a cache for --workers"
        raise UsageError(f"{what} needs the data in files, and not in a pipe")
    if not command.testonly:
        sparse.check_mergeable(command)


def _open_pool(command: Options) -> Pool:
    if command.scheduler:
        from pyvw_cli.training.parallel.cluster import Cluster

        return Cluster(command.scheduler)
    assert command.workers
    return Threads(command.workers)


def _with_class_names(workers: "WorkerPool", command: Options) -> Options:
    from pyvw_cli.training.classes import in_natural_order

    found = [workers.pool.submit(tasks.find_names, shard) for shard in workers.shards]
    names = set().union(*map(workers.result, found))
    return Options(with_names(command.given, in_natural_order(names))) if names else command


class WorkerPool:
    """The shards of an input, in the pool that works on them."""

    def __init__(self, pool: Pool, options: Options, files: list[tuple[str, str]]) -> None:
        self.pool, self.wanted = pool, options.workers or pool.size()
        split = shards.split(
            files,
            self.wanted,
            is_striped=rules.shuffles(options),
            in_events=label_type_of(options).spans_lines,
        )
        self.is_rereadable = all(map(is_regular, input_paths(options)))
        self.names = " ".join(name for _, name in files)
        self.pieces = shards.in_input_order(split)
        given = options.without(*_NOT_FOR_SHARDS).given
        for name in given.keys() & {"initial_regressor", "feature_mask"}:
            given[name] = os.path.abspath(given[name])
        made = []
        for number, pieces in enumerate(split):
            own = {"data": tuple(pieces), "no_stdin": True}
            if (cache := cache_path(options)) and pieces:
                own["cache_file"] = f"{os.path.abspath(cache)}.{number + 1}of{len(split)}"
            made.append(Shard(given | own, number))
        self.shards, self.sizes = pool.place(made), [shard.size for shard in made]

    def result(self, handle: Handle) -> Any:
        try:
            return self.pool.result(handle)
        except DataError as error:
            self.pool.abandon()
            raise type(error)(self.relocate(str(error))) from None

    def relocate(self, message: str) -> str:
        return shards.relocate(message, self.pieces, self._lines_in)

    def _lines_in(self, pieces: list[Piece]) -> int:
        counts = [self.pool.submit(shards.count_lines, piece) for piece in pieces]
        return sum(map(self.pool.result, counts))


class _WholeInput(Passes):
    """For a look ahead at the labels, and for the names of --invert_hash."""

    def __init__(self, options: Options, workers: WorkerPool) -> None:
        super().__init__(options.without(*_CACHE_FLAGS), repeats=False)
        self._workers = workers

    @property
    def is_cached(self) -> bool:
        return True  # as from a cache, no pass brings the text here

    def describe(self) -> list[str]:
        count, wanted = len(self._workers.shards), self._workers.wanted
        if count < wanted:
            messages.warn(
                f"the input makes only {count} of {wanted} shards: it has few lines, or files that "
                "cannot be cut, as compressed ones cannot"
            )
        return [f"Reading datafile = {self._workers.names}", f"shards = {count}"]


class ShardedRun(Run):
    """Its own model takes the merged weights only when they are to be saved."""

    def __init__(self, trainer: Trainer, passes: Passes, workers: WorkerPool) -> None:
        super().__init__(trainer, passes)
        self._reads_ahead, self._bar = False, ProgressBar(sum(workers.sizes) * self._options.passes)
        self._workers, self._pool, self._pass_count = workers, workers.pool, 0
        self._is_rereadable = workers.is_rereadable
        self._positions: dict[str, int] = {}
        self._weights: Handle = {}
        self._counts: Handle = None
        self._has_core_each = len(workers.shards) <= workers.pool.size()
        is_local = self._has_core_each and not self._options.scheduler
        self._merges_in_place = is_local and dense.suits(trainer.model, workers.sizes)
        self._model_is_current = True

    def _pass_config(self) -> PassConfig:
        trainer = self._trainer
        return PassConfig(
            self._pass_count,
            state.of_learner(trainer.model),
            state.conventions(trainer.labels),
            trainer.progress.has_holdout,
            self._positions,
            self._has_core_each,
            self._merges_in_place,
        )

    def _run_pass(self) -> None:
        self._pass_count += 1
        trainer = self._trainer
        if self._pass_count == 1:
            self._prepare()
        config, tree = self._pass_config(), Tree(self._pool, sparse.average)
        start = config, self._weights, self._counts
        reports = [
            tree.add_first_of(self._pool.submit(tasks.run_pass, shard, *start))
            for shard in self._workers.shards
        ]
        merged = self._pool.submit(sparse.overlay, self._weights, tree.root())
        for shard, size in zip(self._workers.shards, self._workers.sizes, strict=True):
            report = self._workers.result(reports.pop(0))
            if state.mix_negatives(state.conventions(trainer.labels), report.conventions):
                # Told what earlier shards saw, this one fails at the line that is to blame.
                self._workers.result(
                    self._pool.submit(tasks.scan_labels, shard, self._pass_config())
                )
            self._count_in(report, config)
            self._bar.advance(size)
        if self._merges_in_place:
            learners = [shard.trainers[config.number] for shard in self._workers.shards]
            shares = list(map(tasks.share_of, learners))
            dense.merge(trainer.model, [learner.model for learner in learners], shares)
            self._weights = {}
        else:
            # While the old weights are held, a worker lost in the merge costs one pass at most.
            self._earlier_weights = self._weights if self._options.scheduler else None
            self._weights, self._model_is_current = merged, not tasks.has_changes(trainer.model)
        trainer.progress.print_row()

    def _prepare(self) -> None:
        trainer = self._trainer
        if trainer.progress.has_holdout or trainer.labels.is_unsettled:
            self._scan_labels()
        if counts_first(self._options):
            self._count()
        if tasks.has_changes(trainer.model):
            self._weights = self._pool.share(sparse.take(trainer.model, {}))

    def _count(self) -> None:
        model, pool, config = self._trainer.model, self._pool, self._pass_config()
        self._counts = pool.share(counts.pack(counts.of(model)))
        for reading, counter in enumerate(counters(model)):
            earlier, tree = self._counts, Tree(pool, counts.add)
            ends = [
                tree.add_first_of(pool.submit(tasks.count, shard, config, earlier, reading))
                for shard in self._workers.shards
            ]
            total = tree.root()
            for end in ends:  # so that the earliest shard's error is the one reported
                self._workers.result(end)
            counts.add_to(counts.of(model), self._workers.result(total))
            self._counts = pool.share(counts.pack(counts.of(model)))
            counter.finish()  # which may use the counts up

    def _scan_labels(self) -> None:
        """Find where each piece's examples stand in the input, and how its labels are written."""
        model, config, examples = self._trainer.model, self._pass_config(), dict[str, int]()
        scans = [
            self._pool.submit(tasks.scan_labels, shard, config) for shard in self._workers.shards
        ]
        for report in map(self._workers.result, scans):
            examples |= report.examples
            if report.conventions.first_class == 0 and not model.first_class_is_known:
                model.count_classes_from_zero()
            state.adopt(self._trainer.labels, report.conventions)
        names = [piece.name for piece in self._workers.pieces]
        starts = itertools.accumulate((examples.get(name, 0) for name in names), initial=0)
        self._positions = dict(zip(names, starts, strict=False))

    def _count_in(self, report: Report, config: PassConfig) -> None:
        trainer, labels = self._trainer, self._trainer.labels
        state.adopt(labels, report.conventions)
        state.add_stats(trainer.progress.stats, LossStatistics.from_buffer_copy(report.stats))
        state.add_learning(trainer.model, config.learning, report.learning)
        if config.number == 1:
            state.add_validation(labels.validation, report.validation)
            labels.validation.position += report.examples
            self._hints.absorb(report.observations, self._workers.relocate)
        for file, text in zip(self._prediction_files, report.predictions, strict=True):
            text.move_to(file)

    def _fetch_weights(self) -> None:
        if not self._model_is_current:
            self._model_is_current = True
            if not sparse.put(self._workers.result(self._weights), self._trainer.model):
                raise DataError(tasks.OVERFLOWED)

    def _remember_best(self) -> None:
        self._fetch_weights()
        super()._remember_best()

    def _return_to_best(self, best: Output) -> None:
        super()._return_to_best(best)
        self._model_is_current = True

    def _save_results(self) -> None:
        self._fetch_weights()
        super()._save_results()

    def _save(self, path: str) -> None:
        self._fetch_weights()
        super()._save(path)
