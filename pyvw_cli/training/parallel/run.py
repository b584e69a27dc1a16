"""A run with `--workers` or `--scheduler`: each pass trains every shard, then merges them."""

import contextlib
import itertools
import os
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.model.statistics.counting import counters
from pyvw_cli.options import rules
from pyvw_cli.options.classes import AUTO, with_names
from pyvw_cli.options.declared import Options
from pyvw_cli.options.statistics import counts_first
from pyvw_cli.readers.passes import Passes, cache_path, input_paths
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.readers.text import Piece, display_name, is_regular
from pyvw_cli.training.bar import Bar
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.parallel import counts, dense, shards, sparse, state, tasks
from pyvw_cli.training.parallel.pool import Handle, Pool, Threads, Tree
from pyvw_cli.training.parallel.tasks import Orders, Report, Shard
from pyvw_cli.training.run import Run
from pyvw_cli.training.trainer import Trainer
from pyvw_kernels.records.progress import Tally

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
            command = _with_class_names(Team(pool, command, files), command)
        model, tally = open_model(Options(command.given | {"data": [path for path, _ in files]}))
        if model.is_training:
            sparse.check_mergeable(model.options)
        team = Team(pool, Options(model.options.given | {"data": command.data}), files)
        passes = stack.enter_context(_WholeInput(model.options, team))
        ShardedRun(Trainer(model, tally), passes, team).to_the_end()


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


def _with_class_names(team: "Team", command: Options) -> Options:
    from pyvw_cli.labels.finding import in_natural_order

    found = [team.pool.submit(tasks.find_names, shard) for shard in team.shards]
    names = set().union(*map(team.result, found))
    return Options(with_names(command.given, in_natural_order(names))) if names else command


class Team:
    """The shards of an input, in the pool that works on them."""

    def __init__(self, pool: Pool, options: Options, files: list[tuple[str, str]]) -> None:
        self.pool, self.wanted = pool, options.workers or pool.size()
        split = shards.split(files, self.wanted, is_striped=rules.shuffles(options))
        self.is_rereadable = all(map(is_regular, input_paths(options)))
        self.names = " ".join(name for _, name in files)
        self.pieces = shards.in_input_order(split)
        given = {n: v for n, v in options.given.items() if n not in _NOT_FOR_SHARDS}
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

    def __init__(self, options: Options, team: Team) -> None:
        uncached = {n: value for n, value in options.given.items() if n not in _CACHE_FLAGS}
        super().__init__(Options(uncached), repeats=False)
        self._team = team

    @property
    def is_cached(self) -> bool:
        return True  # as from a cache, no pass brings the text here

    def describe(self) -> list[str]:
        count, wanted = len(self._team.shards), self._team.wanted
        if count < wanted:
            messages.warn(
                f"the input makes only {count} of {wanted} shards: it has few lines, or files that "
                "cannot be cut, as compressed ones cannot"
            )
        return [f"Reading datafile = {self._team.names}", f"shards = {count}"]


class ShardedRun(Run):
    """Its own model takes the merged weights only when they are to be saved."""

    def __init__(self, trainer: Trainer, passes: Passes, team: Team) -> None:
        super().__init__(trainer, passes)
        self._reads_ahead, self._bar = False, Bar(sum(team.sizes) * self._options.passes)
        self._team, self._pool, self._pass_count = team, team.pool, 0
        self._is_rereadable = team.is_rereadable
        self._positions: dict[str, int] = {}
        self._weights: Handle = {}
        self._counts: Handle = None
        self._has_core_each = len(team.shards) <= team.pool.size()
        is_local = self._has_core_each and not self._options.scheduler
        self._merges_in_place = is_local and dense.suits(trainer.model, team.sizes)
        self._model_is_current = True

    def _orders(self) -> Orders:
        trainer = self._trainer
        return Orders(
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
        orders, tree = self._orders(), Tree(self._pool, sparse.average)
        start = orders, self._weights, self._counts
        reports = [
            tree.add_first_of(self._pool.submit(tasks.run_pass, shard, *start))
            for shard in self._team.shards
        ]
        merged = self._pool.submit(sparse.overlay, self._weights, tree.root())
        for shard, size in zip(self._team.shards, self._team.sizes, strict=True):
            report = self._team.result(reports.pop(0))
            if state.mix_negatives(state.conventions(trainer.labels), report.conventions):
                # Told what earlier shards saw, this one fails at the line that is to blame.
                self._team.result(self._pool.submit(tasks.survey, shard, self._orders()))
            self._count_in(report, orders)
            self._bar.advance(size)
        if self._merges_in_place:
            learners = [shard.trainers[orders.number] for shard in self._team.shards]
            shares = list(map(tasks.share_of, learners))
            dense.merge(trainer.model, [learner.model for learner in learners], shares)
            self._weights = {}
        else:
            # While the old weights are held, a worker lost in the merge costs one pass at most.
            self._earlier_weights = self._weights if self._options.scheduler else None
            self._weights, self._model_is_current = merged, not tasks.has_changes(self._options)
        trainer.progress.print_row()

    def _prepare(self) -> None:
        trainer = self._trainer
        if trainer.progress.has_holdout or trainer.labels.is_unsettled:
            self._survey()
        if counts_first(self._options):
            self._count()
        if tasks.has_changes(self._options):
            self._weights = self._pool.share(sparse.take(trainer.model, {}))

    def _count(self) -> None:
        model, pool, orders = self._trainer.model, self._pool, self._orders()
        self._counts = pool.share(counts.pack(counts.of(model)))
        for reading, counter in enumerate(counters(model)):
            earlier, tree = self._counts, Tree(pool, counts.add)
            ends = [
                tree.add_first_of(pool.submit(tasks.count, shard, orders, earlier, reading))
                for shard in self._team.shards
            ]
            total = tree.root()
            for end in ends:  # so that the earliest shard's error is the one reported
                self._team.result(end)
            counts.add_to(counts.of(model), self._team.result(total))
            self._counts = pool.share(counts.pack(counts.of(model)))
            counter.finish()  # which may use the counts up

    def _survey(self) -> None:
        """Find where each piece's examples stand in the input, and how its labels are written."""
        model, orders, examples = self._trainer.model, self._orders(), dict[str, int]()
        surveys = [self._pool.submit(tasks.survey, shard, orders) for shard in self._team.shards]
        for report in map(self._team.result, surveys):
            examples |= report.examples
            if report.conventions.first_class == 0 and not model.first_class_is_known:
                model.count_classes_from_zero()
            state.adopt(self._trainer.labels, report.conventions)
        names = [piece.name for piece in self._team.pieces]
        starts = itertools.accumulate((examples.get(name, 0) for name in names), initial=0)
        self._positions = dict(zip(names, starts, strict=False))

    def _count_in(self, report: Report, orders: Orders) -> None:
        trainer, labels = self._trainer, self._trainer.labels
        state.adopt(labels, report.conventions)
        state.add_tally(trainer.progress.tally, Tally.from_buffer_copy(report.tally))
        state.add_learning(trainer.model, orders.learning, report.learning)
        if orders.number == 1:
            state.add_gate(labels.gate, report.gate)
            labels.gate.position += report.examples
            self._hints.absorb(report.observations, self._team.relocate)
        for file, text in zip(self._prediction_files, report.predictions, strict=True):
            text.move_to(file)

    def _fetch_weights(self) -> None:
        if not self._model_is_current:
            self._model_is_current = True
            if not sparse.put(self._team.result(self._weights), self._trainer.model):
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
