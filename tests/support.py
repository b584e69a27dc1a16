"""Runs pyvw and vw as users do."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "data"
REVIEWS = SAMPLES / "reviews.train.vw"
TOPICS = SAMPLES / "topics.vw"
HOUSES = SAMPLES / "houses.vw"
DATASETS = ROOT.parent / "shared" / "datasets"
PYVW = [sys.executable, "-m", "pyvw_cli"]
VW = [sys.executable, "-m", "vowpalwabbit"]
COMPILING = "compiling kernels"

needs_datasets = pytest.mark.skipif(
    not DATASETS.is_dir(), reason="the public data sets in ../shared/datasets are absent"
)


def run(program, arguments, *, stdin=b"", exit_code=0, **options):
    """Returns the finished process, with text output. `exit_code=None` accepts any."""
    process = subprocess.run(
        [*program, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=600,
        **options,
    )
    process.stdout = process.stdout.decode(errors="surrogateescape")
    process.stderr = process.stderr.decode(errors="replace")
    assert exit_code in (None, process.returncode), process.stderr
    assert "Traceback" not in process.stderr, process.stderr
    return process


def pyvw(*arguments, **options):
    return run(PYVW, arguments, **options)


def vw(*arguments, **options):
    """Needs `-d`, and reads no standard input."""
    return run(VW, arguments, **options)


def refusal(*arguments, exit_code=1, **options):
    """Returns the message of a run that must fail. `exit_code=None` accepts 1 or 2."""
    process = pyvw("--quiet", *arguments, exit_code=exit_code, **options)
    lines = [line for line in process.stderr.splitlines() if COMPILING not in line]
    assert process.returncode in (1, 2) and len(lines) in (1, 2), process.stderr
    return "\n".join(lines)


def heed_interrupts():
    """For a child: a shell's background jobs inherit an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def environment(**settings):
    return os.environ | {name: str(value) for name, value in settings.items()}


def shell(script, **settings):
    """Runs commands with this installation's `pyvw` and `python` first on the PATH."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return run(["bash", "-eo", "pipefail", "-c"], [script], env=environment(PATH=path, **settings))
