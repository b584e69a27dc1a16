"""Accuracy, and time from raw files to predictions, beside scikit-learn, vw and fastText.

Two classes get the NBSVM commands, and more get the TF-IDF ones.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.inputs.dataset import scratch
from benchmarks.inputs.tutorial import documents, public_file
from benchmarks.peers.text_models import PEERS
from benchmarks.programs import PYVW, script
from benchmarks.report import Row, megabytes, ratio, score, seconds
from benchmarks.timing.process import time_process
from benchmarks.timing.rounds import Timing, best


def _run_pyvw(train: Path, test: Path, classes: list[str], folder: Path) -> Timing:
    is_binary = len(classes) == 2
    naming = ["--positive", classes[1]] * is_binary
    learning = "--nbsvm --ngram 3 -b 24" if is_binary else "--oaa auto --tfidf -b 24"
    commands = (
        ["text", train, *naming, "-o", "train.vw"],
        ["text", test, *naming, "-o", "test.vw"],
        ["train.vw", *learning.split(), "-f", "model", "--quiet"],
        ["test.vw", "-t", "-i", "model", "-p", "predictions", "--quiet"],
    )
    steps = [time_process(PYVW, words, folder) for words in commands]
    return Timing(sum(step.seconds for step in steps), max(step.peak_bytes for step in steps))


def _corpus(corpus: str, settings: BenchmarkSettings) -> Iterator[Row]:
    train, test = (public_file(corpus, part) for part in ("train", "test"))
    truth = [str(row["label"]) for row in documents(corpus, "test")]
    classes, ours = sorted(set(truth)), None
    for name in (PYVW.name, *(peer for peer in PEERS if peer in settings.peers)):
        with scratch() as folder:
            if name == PYVW.name:
                job = partial(_run_pyvw, train, test, classes, folder)
                job()  # it may compile kernels
            else:
                peer = script(name, "text_models", name)
                job = partial(time_process, peer, [train, test, folder], folder)
            (run,) = best([job], settings.repeats)
            predicted = (folder / "predictions").read_text().splitlines()
        if name == PYVW.name and len(classes) == 2:
            predicted = [classes[float(margin) > 0] for margin in predicted]
        right = sum(found == label for found, label in zip(predicted, truth, strict=True))
        yield {
            "Corpus": corpus,
            "Program": name,
            "Accuracy": score(right / len(truth)),
            "Seconds": seconds(run.seconds),
            "Peak, MB": megabytes(run.peak_bytes),
            "Times pyvw's": ours and ratio(run.seconds, ours.seconds, is_averaged=False),
        }
        ours = ours or run


BENCHMARKS = [
    Experiment(f"text-models-{corpus}", partial(_corpus, corpus)) for corpus in ("imdb", "20news")
]
