"""`Workspace` and the estimators, beside vowpalwabbit's and scikit-learn's."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import pyvw_cli
from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.inputs.catalog import TEXT
from benchmarks.programs import PYVW
from benchmarks.report import Row, microseconds, ratio, score, seconds
from benchmarks.timing.call import time_call
from benchmarks.timing.rounds import best
from benchmarks.workload import Workload, time_in_turns

REQUESTS = 3000


def _calls(settings: BenchmarkSettings) -> Iterator[Row]:
    generator = random.Random(settings.seed)

    def words(count: int) -> str:
        return " ".join(f"w{generator.randrange(10_000)}" for _ in range(count))

    def event() -> list[str]:
        actions = [f"{'0:1:0.5' * (action == 2)} |a {words(3)}" for action in range(5)]
        return [f"shared |u {words(5)}", *actions]

    makers: dict[str, Callable[[], Any]] = {
        "": lambda: f"{generator.choice((-1, 1))} | {words(20)}",
        "--oaa 10": lambda: f"{generator.randint(1, 10)} | {words(20)}",
        "--cb_explore 10": lambda: f"{generator.randint(1, 10)}:1:0.1 | {words(20)}",
        "--cb_explore_adf -q ua": event,
    }
    kinds = [pyvw_cli.Workspace]
    if "vw-pypi" in settings.peers:
        import vowpalwabbit

        kinds.append(vowpalwabbit.Workspace)
    for flags, make in makers.items():
        requests = [make() for _ in range(REQUESTS)]
        models = [kind(flags, quiet=True) for kind in kinds]
        row: Row = {"Options": f"`{flags}`" if flags else "None"}
        for name in ("learn", "predict"):
            jobs = [partial(time_call, _call_each, getattr(m, name), requests) for m in models]
            runs = best(jobs, settings.repeats, warms_up=True)
            ours, *peers = (run.seconds / REQUESTS for run in runs)
            row[f"`{name}`, µs"] = microseconds(ours)
            for theirs in peers:
                row[f"vw's `{name}`, µs"] = microseconds(theirs)
                row[f"`{name}` ratio"] = ratio(theirs, ours)
        yield row


def _call_each(method: Callable[[Any], Any], requests: list[Any]) -> None:
    for request in requests:
        method(request)


def _many(settings: BenchmarkSettings) -> Iterator[Row]:
    workload = Workload("text", TEXT, "--quiet", share=0.2)
    (command,) = time_in_turns([(workload, PYVW)], settings)
    path = workload.path(settings)
    for name, source in (("A file", path), ("A list", path.read_text().splitlines())):
        job = partial(
            time_call, lambda rows: pyvw_cli.Workspace(quiet=True).learn_many(rows), source
        )
        (ours,) = best([job], settings.repeats, warms_up=True)
        yield {
            "`learn_many` of": name,
            "Seconds": seconds(ours.seconds),
            "Of the command line's time": ratio(ours.seconds, command.seconds, is_averaged=False),
        }


def _estimators(settings: BenchmarkSettings) -> Iterator[Row]:
    from sklearn.linear_model import SGDClassifier

    from pyvw_cli.sklearn import Classifier

    models = {"`Classifier`": Classifier()}
    if "scikit-learn" in settings.peers:
        models["`SGDClassifier`"] = SGDClassifier(random_state=0)
    if "vw-pypi" in settings.peers:
        from vowpalwabbit.sklearn import VWClassifier

        models["vowpalwabbit's `VWClassifier`"] = VWClassifier()
    x, y = _sparse_rows(int(1000 * settings.size), settings.seed)
    split = len(y) * 9 // 10
    for name, model in models.items():
        # A second fit of `VWClassifier` would go on from the first.
        repeats = 1 if "VW" in name else settings.repeats
        job = partial(time_call, model.fit, x[:split], y[:split])
        (fit,) = best([job], repeats, warms_up=isinstance(model, Classifier))
        accuracy = score(model.score(x[split:], y[split:]))
        yield {"Estimator": name, "Seconds to fit": seconds(fit.seconds), "Accuracy": accuracy}


def _sparse_rows(count: int, seed: int, length: int = 50, columns: int = 100_000) -> tuple:
    """Rows of unit length with Zipf's frequencies, and labels from a logistic model."""
    from scipy import sparse
    from sklearn.preprocessing import normalize

    generator = np.random.default_rng(seed)
    indices = (columns ** generator.random(count * length)).astype(np.int32) - 1
    starts = np.arange(count + 1) * length
    x = sparse.csr_matrix((np.ones(len(indices)), indices, starts), (count, columns))
    x.sum_duplicates()
    x = normalize(x)
    margins = x @ generator.normal(0, 4, columns)
    return x, np.where(margins - np.median(margins) + generator.logistic(size=count) > 0, 1, -1)


BENCHMARKS = [
    Experiment("python-calls", _calls),
    Experiment("python-many", _many),
    Experiment("python-estimators", _estimators),
]
