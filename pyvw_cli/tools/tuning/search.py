"""Asks Optuna for settings, runs them on every core, and keeps the best."""

import contextlib
import itertools
import math
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from tqdm import tqdm

from pyvw_cli.core import messages, pipeline
from pyvw_cli.core.errors import DataError, UsageError, require
from pyvw_cli.core.machine import core_count, memory_size
from pyvw_cli.options import arguments
from pyvw_cli.options.declared import Options
from pyvw_cli.tools.evaluation.metrics import LOWER_IS_BETTER
from pyvw_cli.tools.evaluation.task import LIST_TASKS
from pyvw_cli.tools.tuning import features
from pyvw_cli.tools.tuning import space as spaces
from pyvw_cli.tools.tuning.space import Space
from pyvw_cli.tools.tuning.trials import TrialResult, TrialRunner

# Setting N is chosen from the results up to N - _IN_FLIGHT, whichever have finished by then.
# So the search takes the same path on any number of cores.
_IN_FLIGHT = 8
_RARE_SHARE = 0.2  # below it, accuracy says little about the rarer class
_MAX_GRID_SIZE = 1000
_SLOT_BYTES = 16
_MAX_SCREENED = 20
_SCREENING_BITS = 22  # in the default table, new features would lose by their collisions


class Budget(NamedTuple):
    trials: float
    deadline: float  # on the monotonic clock


class Tuner:
    def __init__(self, command: Options, trials: TrialRunner) -> None:
        self._command, self._trials = command, trials
        self._best, self._best_score, self._count = command, math.inf, 0
        self._failures: list[DataError] = []

    def run(self, asked: Space, metric: str | None, budget: Budget, seed: int) -> Options:
        """The first trial is the user's own command, so the winner is never worse than that."""
        optuna = require("optuna", "tune")
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        start = spaces.applied(self._command, {name: v.first() for name, v in asked.items()})
        first = self._trials.run(start)
        # What a model under -i keeps counts as given. What --tfidf and its kin imply does not.
        known = Options(start.given | first.options.given) if start.initial_regressor else start
        space = (
            spaces.default(known, is_classifier=first.task not in ("regression", "costs", "events"))
            | asked
        )
        if first.options.shuffle and "shuffle" not in asked:
            space.pop("shuffle", None)
        self._metric = _checked_metric(metric or default_metric(first), first, space)
        self._sign = 1 if self._metric in {*LOWER_IS_BETTER, "loss"} else -1
        untried = features.candidates(self._trials.training, first.options, {*known.given, *space})
        untried = untried[: int(min(budget.trials / 3, _MAX_SCREENED))]
        searched = ", ".join([*space, *dict(untried)]) or "nothing"
        self._say(f"searching {searched} for the best {self._metric}")
        total = None if budget.trials == math.inf else budget.trials
        self._bar = tqdm(
            total=total, unit="trial", leave=False, disable=self._command.quiet or None
        )
        with self._bar, self._workers(space) as self._pool, contextlib.suppress(TimeoutError):
            self._record(start, first)
            space |= self._screened(untried, asked, space, budget.deadline)
            study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
            settings = _settings(study, space, budget.trials - self._count)
            for trial, score in self._scores(settings, budget.deadline):
                if trial:
                    study.tell(trial, score)
        if self._failures:
            reason = str(self._failures[0]).splitlines()[0]
            self._say(f"{len(self._failures)} trials failed; the first: {reason}")
        score = self._sign * self._best_score
        self._say(f"best of {self._count} trials: {self._metric} {score:.6f}")
        return self._best

    def _screened(
        self, candidates: list[tuple[str, Any]], asked: Space, space: Space, deadline: float
    ) -> Space:
        """Each gets one trial. Only those that help join the search, which stays small so."""
        if not candidates:
            return {}
        base = {name: values.first() for name, values in asked.items()}
        if "bit_precision" in space.keys() - asked.keys():
            base["bit_precision"] = _SCREENING_BITS
        settings = [(None, base), *((pair, base | dict([pair])) for pair in candidates)]
        (_, plain), *tried = self._scores(settings, deadline)
        helpful: dict[str, list[Any]] = {}
        for (name, value), score in sorted(tried, key=lambda trial: trial[1]):
            if score < plain:
                helpful.setdefault(name, []).append(value)
        screened: Space = {}
        for name, values in helpful.items():
            singles = [value[0] for value in values if len(value) == 1 and value[0] != b"::"]
            together = [tuple(singles)] if name == "quadratic" and singles else []
            screened[name] = spaces.Categorical(tuple(dict.fromkeys([None, values[0], *together])))
        return screened

    @contextlib.contextmanager
    def _workers(self, space: Space) -> Iterator[ThreadPoolExecutor]:
        threads = self._thread_count(space)
        inherit_verbosity = messages.inheritor()

        def start_thread() -> None:
            inherit_verbosity()
            pipeline.share_cores(threads)

        pool = ThreadPoolExecutor(threads, initializer=start_thread)
        try:
            yield pool
        finally:
            self._trials.is_over.set()
            pool.shutdown(cancel_futures=True)

    def _scores(
        self, settings: Iterable[tuple[Any, dict[str, Any]]], deadline: float
    ) -> Iterator[tuple[Any, float]]:
        """Each setting's key and score, in order. Lower is better."""
        waiting: deque[tuple[Any, Options, Future[TrialResult]]] = deque()
        for key, setting in settings:
            options = spaces.applied(self._command, setting)
            waiting.append((key, options, self._pool.submit(self._trials.run, options)))
            if len(waiting) == _IN_FLIGHT:
                yield self._wait(*waiting.popleft(), deadline)
        while waiting:
            yield self._wait(*waiting.popleft(), deadline)

    def _thread_count(self, space: Space) -> int:
        """As many as there are cores, if their tables fit in half of the memory."""
        bits = space.get("bit_precision", spaces.Categorical((self._command.bit_precision,)))
        table_bytes = _SLOT_BYTES << bits.largest()
        return max(min(core_count(), _IN_FLIGHT, memory_size() // 2 // table_bytes), 1)

    def _wait(
        self, key: Any, options: Options, future: Future[TrialResult], deadline: float
    ) -> tuple[Any, float]:
        left, result = deadline - time.monotonic(), None
        if left <= 0:
            raise TimeoutError
        try:
            result = future.result(None if left == math.inf else left)
        except DataError as error:  # such as a step size at which the scores overflow
            self._failures.append(error)
        return key, self._record(options, result)

    def _record(self, options: Options, result: TrialResult | None) -> float:
        value = result.metrics.get(self._metric) if result else None
        score = math.inf if value is None or math.isnan(value) else self._sign * value
        self._count += 1
        self._bar.update()
        if score < self._best_score:
            self._best, self._best_score = options, score
            fixed = self._command.given
            changed = {n: v for n, v in options.given.items() if fixed.get(n) != v}
            flags = " ".join(arguments.unparse(changed)) or "as given"
            self._say(f"trial {self._count:<4} {self._metric} {value:.6f}  {flags}")
        return score

    def _say(self, line: str) -> None:
        if not self._command.quiet:
            tqdm.write(line, sys.stderr)


def _settings(study: Any, space: Space, max_count: float) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Optuna's trials with their settings; or every setting once, if the budget covers them."""
    if math.prod(values.size() for values in space.values()) <= min(max_count, _MAX_GRID_SIZE):
        settings = itertools.product(*(values.all() for values in space.values()))
        listed = ((None, dict(zip(space, setting, strict=True))) for setting in settings)
    else:
        asked = (study.ask() for _ in itertools.count())
        listed = ((t, {name: v.suggest(t, name) for name, v in space.items()}) for t in asked)
    return itertools.islice(listed, None if max_count == math.inf else int(max_count))


def default_metric(first: TrialResult) -> str:
    options = first.options
    if first.task == "events":
        return "loss"
    if first.task in LIST_TASKS:
        return "regret" if first.task == "costs" else "f1_micro"
    if first.task == "regression":
        return "rmse" if options.loss_function in ("squared", "classic") else "loss"
    if options.probabilities or (options.link == "logistic" and first.metrics.get("log_loss")):
        return "log_loss"
    is_lopsided = first.task == "binary" and 0 < first.rarer_share < _RARE_SHARE
    return "auc" if is_lopsided and not options.binary else "accuracy"


def _checked_metric(metric: str, first: TrialResult, space: Space) -> str:
    known = [name for name, value in first.metrics.items() if value is not None]
    if metric not in known:
        raise UsageError(
            f"--metric {metric} does not apply to these {first.task} rows and flags\n"
            f"choose from {', '.join(known)}"
        )
    is_error_rate = first.options.binary or first.task in ("multiclass", *LIST_TASKS)
    losses = space.get("loss_function")
    if metric == "loss" and not is_error_rate and losses and losses.size() > 1:
        raise UsageError("--metric loss cannot compare different losses; give --loss_function")
    return metric
