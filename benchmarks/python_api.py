"""Times the Python API beside its peers: `python -m benchmarks.python_api`."""

import random
import subprocess
import time
from collections.abc import Callable
from typing import Any

import click
import numpy as np
import vowpalwabbit
from scipy import sparse
from sklearn.linear_model import SGDClassifier
from sklearn.preprocessing import normalize
from tabulate import tabulate
from vowpalwabbit.sklearn import VWClassifier

from benchmarks.inputs import TEXT
from benchmarks.timing import PYVW
from pyvw_cli import Workspace
from pyvw_cli.sklearn import Classifier


def _seconds(work: Callable[..., Any], *arguments: Any, repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def _calls() -> None:
    generator = random.Random(0)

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
    rows = []
    for flags, make in makers.items():
        requests = [make() for _ in range(3000)]
        models = [kind(flags, quiet=True) for kind in (Workspace, vowpalwabbit.Workspace)]
        for name in ("learn", "predict"):
            ours, theirs = (
                _seconds(lambda call, r: list(map(call, r)), getattr(model, name), requests) / 3e-3
                for model in models
            )
            rows.append((flags, name, ours, theirs, theirs / ours))
    print(tabulate(rows, ("Options", "Call", "µs", "vw's", "Ratio"), "github", floatfmt=".1f"))


def _many() -> None:
    path = TEXT.path(100)
    lines = path.read_text().splitlines()
    command = _seconds(subprocess.check_call, [*PYVW, path, "--quiet"])
    for name, source in (("a file", path), ("a list", lines)):
        ours = _seconds(lambda given: Workspace(quiet=True).learn_many(given), source)
        print(f"learn_many on {name} takes {ours / command:.2f} of the command line's time")


def _estimators(count: int = 500_000, length: int = 50, columns: int = 100_000) -> None:
    """Rows of unit length with Zipf's frequencies, and labels from a logistic model."""
    generator = np.random.default_rng(0)
    indices = (columns ** generator.random(count * length)).astype(np.int32) - 1
    starts = np.arange(count + 1) * length
    x = sparse.csr_matrix((np.ones(len(indices)), indices, starts), (count, columns))
    x.sum_duplicates()
    x = normalize(x)
    margins = x @ generator.normal(0, 4, columns)
    y = np.where(margins - np.median(margins) + generator.logistic(size=count) > 0, 1, -1)
    split, rows = count * 9 // 10, []
    train, test = (x[:split], y[:split]), (x[split:], y[split:])
    for name, model in {
        "pyvw_cli.sklearn.Classifier": Classifier(),
        "SGDClassifier": SGDClassifier(random_state=0),
        "SGDClassifier, logistic": SGDClassifier(loss="log_loss", random_state=0),
        "vowpalwabbit.sklearn.VWClassifier": VWClassifier(),
    }.items():
        seconds = _seconds(model.fit, *train, repeats=1 if "VW" in name else 2)
        rows.append((name, seconds, model.score(*test)))
    print(tabulate(rows, ("Estimator", "Seconds to fit", "Accuracy"), "github", floatfmt=".3f"))


_PARTS = {"calls": _calls, "many": _many, "estimators": _estimators}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(_PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for name in parts or _PARTS:
        _PARTS[name]()


if __name__ == "__main__":
    main()
