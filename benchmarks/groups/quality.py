"""`pyvw fit` and `predict`, with no option but the label, beside the usual peers.

Prediction is timed on the test rows repeated, as CSV. Every time is a whole process's.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.inputs.dataset import scratch
from benchmarks.inputs.tutorial import public_file
from benchmarks.programs import PYVW, Program, script
from benchmarks.report import Row, megabytes, ratio, score, seconds
from benchmarks.timing.process import time_process
from benchmarks.timing.rounds import best

_TREES, _TEXT_PEERS = ("lightgbm",), ("scikit-learn", "fasttext")


class PublicSet(NamedTuple):
    name: str
    label: str
    metric: str
    peers: tuple[str, ...]
    drop: tuple[str, ...] = ()


SETS = [
    PublicSet("flights", "dep_delayed_15min", "auc", _TREES),
    PublicSet("adult", "Target", "auc", _TREES),
    PublicSet("games", "Critic_Score", "r2", _TREES, drop=("Name",)),
    PublicSet("bikes", "cnt", "r2", _TREES),
    PublicSet("banking77", "category", "accuracy", _TEXT_PEERS),
    PublicSet("intents", "intents", "f1_micro", _TEXT_PEERS),
    PublicSet("imdb", "label", "accuracy", ()),  # on these two, the peers take many minutes
    PublicSet("20news", "label", "accuracy", ()),
]


def _commands(name: str, data: PublicSet, train: Path) -> tuple[Program, list, list]:
    """The program; its words to fit; and those to predict, before an output and an input."""
    if name == PYVW.name:
        drops = [f"--drop={column}" for column in data.drop]
        extras = ["--probabilities"] * (data.metric == "auc")
        fit = ["fit", train, "--label", data.label, *drops, "-f", "model"]
        return PYVW, fit, ["predict", "-i", "model", *extras, "-o"]
    fit = ["fit", train, data.label, data.metric, *data.drop]
    return script(name, "quality", name, "model"), fit, ["predict"]


def _score(metric: str, truth: Any, predictions: Path) -> float:
    import pandas as pd
    from sklearn import metrics
    from sklearn.preprocessing import MultiLabelBinarizer

    found = pd.read_csv(predictions, keep_default_na=False, skip_blank_lines=False)
    if metric == "auc":
        positive = max(truth)
        return metrics.roc_auc_score(truth == positive, found[f"probability_{positive.strip()}"])
    if metric == "f1_micro":
        lists = [list(filter(None, cell.split(","))) for cell in found["prediction"]]
        binarise = MultiLabelBinarizer().fit([*truth, *lists]).transform
        return metrics.f1_score(binarise(truth), binarise(lists), average="micro")
    measure = metrics.r2_score if metric == "r2" else metrics.accuracy_score
    return measure(truth, found["prediction"])


def _repeated(features: Any, size: float) -> str:
    """At the default size, 5 MB of text or 2 million rows."""
    is_text = "text" in features
    copies = size * (1e4 / features["text"].str.len().sum() if is_text else 4000 / len(features))
    header, _, body = features.to_csv(index=False).partition("\n")
    return f"{header}\n{body * max(round(copies), 1)}"


def _quality(data: PublicSet, settings: BenchmarkSettings) -> Iterator[Row]:
    from benchmarks.peers.quality import read

    train, test = (public_file(data.name, part) for part in ("train", "test"))
    features = read(test)
    truth = features.pop(data.label)
    ours = None
    for name in (PYVW.name, *(peer for peer in data.peers if peer in settings.peers)):
        program, fit_words, predict_words = _commands(name, data, train)
        with scratch() as folder:
            (folder / "large.csv").write_text(_repeated(features, settings.size))
            steps = fit_words, [*predict_words, "out.csv", "large.csv"]
            jobs = [partial(time_process, program, words, folder) for words in steps]
            fit, predict = (best([job], settings.repeats, program == PYVW)[0] for job in jobs)
            time_process(program, [*predict_words, "out.csv", test], folder)
            found = _score(data.metric, truth, folder / "out.csv")
        yield {
            "Set": f"`{data.name}`",
            "Metric": data.metric,
            "Program": name,
            "Score": score(found),
            "Fit, s": seconds(fit.seconds),
            "Fit, MB": megabytes(fit.peak_bytes),
            "Predict, s": seconds(predict.seconds),
            "Predict, MB": megabytes(predict.peak_bytes),
            "Times pyvw's, to predict": ours and ratio(predict.seconds, ours.seconds, False),
        }
        ours = ours or predict


BENCHMARKS = [Experiment(f"quality-{data.name}", partial(_quality, data)) for data in SETS]
