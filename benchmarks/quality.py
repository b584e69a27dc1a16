"""`pyvw fit` and `predict`, with no option but the label, beside the usual peers.

A set is a folder in DATA with a train and a test file. Prediction is timed on the test rows
repeated, as CSV. Every time includes starting the program and reading its input.
"""

import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
import pandas as pd
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

from benchmarks import quality_peers
from benchmarks.text_models import ROOT, run_checked
from benchmarks.timing import PYVW
from pyvw_cli.tools.text_table import text_table


class DataSet(NamedTuple):
    label: str
    metric: str
    is_text: bool = False
    drop: tuple[str, ...] = ()


SETS = {
    "flights": DataSet("dep_delayed_15min", "auc"),
    "adult": DataSet("Target", "auc"),
    "games": DataSet("Critic_Score", "r2", drop=("Name",)),
    "bikes": DataSet("cnt", "r2"),
    "banking77": DataSet("category", "accuracy", True),
    "intents": DataSet("intents", "f1_micro", True),
    "imdb": DataSet("label", "accuracy", True),
    "20news": DataSet("label", "accuracy", True),
}
_SLOW = ("imdb", "20news")  # their peers take many minutes, so they run only if named
_TABLE_ROWS, _TEXT_BYTES = 2_000_000, 5_000_000


def commands(program: str, data: DataSet, train: Path, model: Path) -> tuple[list, list]:
    """To fit; and to predict, given an input and an output."""
    if program == "pyvw":
        drops = [f"--drop={name}" for name in data.drop]
        extras = ["--probabilities"] * (data.metric == "auc")
        fit = [*PYVW, "fit", train, "--label", data.label, *drops, "-f", model]
        return fit, [*PYVW, "predict", "-i", model, *extras, "-o"]
    peer = [sys.executable, "-m", quality_peers.__name__, program, model]
    return [*peer, "fit", train, data.label, data.metric, *data.drop], [*peer, "predict"]


def score(data: DataSet, truth: pd.Series, predictions: Path) -> float:
    found = pd.read_csv(predictions, keep_default_na=False, skip_blank_lines=False)
    if data.metric == "auc":
        positive = max(truth)
        chances = found[f"probability_{positive.strip()}"]
        return metrics.roc_auc_score(truth == positive, chances)
    if data.metric == "f1_micro":
        lists = [list(filter(None, cell.split(","))) for cell in found["prediction"]]
        binarise = MultiLabelBinarizer().fit([*truth, *lists]).transform
        return metrics.f1_score(binarise(truth), binarise(lists), average="micro")
    measure = metrics.r2_score if data.metric == "r2" else metrics.accuracy_score
    return measure(truth, found["prediction"])


def _timed(command: list) -> float:
    start = time.perf_counter()
    run_checked(command)
    return time.perf_counter() - start


def measure(folder: Path, data: DataSet, programs: list[str], work: Path) -> list[list[str]]:
    train, test = (min(folder.glob(f"{part}.*")) for part in ("train", "test"))
    features = quality_peers.read(test)
    truth = features.pop(data.label)
    copies = (
        _TEXT_BYTES / features["text"].str.len().sum() if data.is_text else _TABLE_ROWS / len(truth)
    )
    header, _, body = features.to_csv(index=False).partition("\n")
    (work / "large.csv").write_text(f"{header}\n{body * max(round(copies), 1)}")
    rows = []
    for program in programs:
        click.echo(f"{folder.name}: {program}", err=True)
        fit, predict = commands(program, data, train, work / "model")
        if program == "pyvw":
            run_checked(fit)  # it may compile kernels
        times = [_timed(fit), _timed([*predict, work / "out.csv", work / "large.csv"])]
        run_checked([*predict, work / "out.csv", test])
        found = f"{score(data, truth, work / 'out.csv'):.4f}"
        rows.append([folder.name, data.metric, program, found, *(f"{t:.1f}" for t in times)])
    return rows


@click.command(help=__doc__)
@click.argument(
    "data", type=click.Path(True, False, path_type=Path), default=ROOT.parent / "shared/datasets"
)
@click.option("--set", "names", multiple=True, type=click.Choice(SETS), help="Run just these.")
@click.option("--only", multiple=True, type=click.Choice(["pyvw", *quality_peers.PEERS]))
def main(data: Path, names: tuple[str, ...], only: tuple[str, ...]) -> None:
    rows = [["set", "metric", "program", "score", "fit, s", "predict, s"]]
    for name in names or (name for name in SETS if (data / name).is_dir()):
        peers = ["scikit-learn", "fastText"] if SETS[name].is_text else ["LightGBM"]
        programs = ["pyvw", *(peers if names or name not in _SLOW else [])]
        with tempfile.TemporaryDirectory() as work:
            chosen = [program for program in programs if program in only or not only]
            rows += measure((data / name).resolve(), SETS[name], chosen, Path(work))
    click.echo(text_table(rows, left=3))


if __name__ == "__main__":
    main()
