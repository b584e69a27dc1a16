"""Accuracy, and time from raw files to predictions, beside scikit-learn, vw and fastText.

A corpus is a folder with train.jsonl and test.jsonl, compressed or not, whose rows have a `label`
and a `text`. Two classes get the NBSVM commands, and more get the TF-IDF ones.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from benchmarks import text_model_peers
from benchmarks.timing import PYVW
from pyvw_cli.tools.text_table import text_table

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ("pyvw", *text_model_peers.PEERS)
_PYVW_REPEATS = 3  # the first may compile kernels


def corpora(folder: Path) -> list[tuple[Path, Path]]:
    """The training file and the test file of the folder, or of each folder in it."""
    pairs = [
        tuple(min(place.glob(f"{part}.jsonl*"), default=None) for part in ("train", "test"))
        for place in (folder, *sorted(folder.iterdir()))
    ]
    return [(train, test) for train, test in pairs if train and test]


def run_pyvw(train: Path, test: Path, classes: list[str], work: Path) -> None:
    is_binary = len(classes) == 2
    naming = ["--positive", classes[1]] * is_binary
    learning = "--nbsvm --ngram 3 -b 24" if is_binary else "--oaa auto --tfidf -b 24"
    for arguments in (
        ["text", train, *naming, "-o", work / "train.vw"],
        ["text", test, *naming, "-o", work / "test.vw"],
        [work / "train.vw", *learning.split(), "-f", work / "model", "--quiet"],
        [work / "test.vw", "-t", "-i", work / "model", "-p", work / "predictions", "--quiet"],
    ):
        run_checked([*PYVW, *arguments])


def run_checked(command: list[str | Path]) -> None:
    process = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if process.returncode:
        raise click.ClickException(process.stderr.strip().splitlines()[-1])


def measure(program: str, train: Path, test: Path, classes: list[str]) -> tuple[list[str], float]:
    """The predicted classes, and the seconds that they took."""
    times = []
    for _ in range(_PYVW_REPEATS if program == "pyvw" else 1):
        with tempfile.TemporaryDirectory() as folder:
            work, start = Path(folder), time.perf_counter()
            if program == "pyvw":
                run_pyvw(train, test, classes, work)
            else:
                run_checked(
                    [sys.executable, "-m", text_model_peers.__name__, program, train, test, work]
                )
            times.append(time.perf_counter() - start)
            predicted = (work / "predictions").read_text().splitlines()
    if program == "pyvw" and len(classes) == 2:
        predicted = [classes[float(score) > 0] for score in predicted]
    return predicted, min(times)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(True, False, resolve_path=True, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(PROGRAMS), help="Run just these.")
def main(data: Path, only: tuple[str, ...]) -> None:
    if not corpora(data):
        raise click.UsageError(f"{data} holds no train.jsonl and test.jsonl, nor do its folders")
    rows = [("corpus", "program", "accuracy", "seconds", "times pyvw's")]
    for train, test in corpora(data):
        classes, truth = (
            sorted(set(text_model_peers.read(train)[0])),
            text_model_peers.read(test)[0],
        )
        ours = None
        for program in (name for name in PROGRAMS if name in only or not only):
            click.echo(f"{train.parent.name}: {program}", err=True)
            predicted, seconds = measure(program, train, test, classes)
            ours = seconds if program == "pyvw" else ours
            accuracy = sum(a == b for a, b in zip(predicted, truth, strict=True)) / len(truth)
            ratio = f"{seconds / ours:.1f}" if ours else "-"
            rows.append((train.parent.name, program, f"{accuracy:.4f}", f"{seconds:.2f}", ratio))
    click.echo(text_table(rows, left=2))


if __name__ == "__main__":
    main()
