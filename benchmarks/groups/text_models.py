"""The test accuracy of --nbsvm and --tfidf, beside scikit-learn's on such features."""

from collections.abc import Iterator
from functools import partial

from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.inputs.dataset import scratch
from benchmarks.inputs.tutorial import documents, public_file
from benchmarks.programs import PYVW, script
from benchmarks.report import Row, score
from benchmarks.timing.process import OUTPUT, time_process

# A corpus, the flags that convert it, and those that learn from it.
CORPORA = [
    ("imdb", "--positive pos", "--nbsvm --ngram 3 -b 24"),
    ("20news", "", "--oaa auto --tfidf -b 24"),
]


def _accuracy(corpus: str, naming: str, flags: str, settings: BenchmarkSettings) -> Iterator[Row]:
    files = {part: public_file(corpus, part) for part in ("train", "test")}
    with scratch() as folder:
        for part, path in files.items():
            time_process(PYVW, ["text", path, *naming.split(), "-o", part], folder)
        time_process(PYVW, ["-d", "train", *flags.split(), "-f", "model"], folder)
        testing = ["-d", "test", "-t", "-i", "model", *["--binary"] * bool(naming)]
        error = time_process(PYVW, testing, folder).loss()
        row: Row = {"Corpus": corpus, "Flags": f"`{flags}`", "pyvw": score(1 - error)}
        if "scikit-learn" in settings.peers:
            time_process(script("scikit-learn", "text_models"), [*files.values()], folder)
            pairs = zip(
                (folder / OUTPUT).read_text().splitlines(), documents(corpus, "test"), strict=True
            )
            hits = [found == document["label"] for found, document in pairs]
            row["scikit-learn"] = score(sum(hits) / len(hits))
    yield row


BENCHMARKS = [Experiment(f"text-models-{each[0]}", partial(_accuracy, *each)) for each in CORPORA]
