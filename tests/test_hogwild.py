"""`--hogwild`, beside the ordered run."""

import subprocess

import numpy as np
import pytest

from sharding import summary
from support import PYVW, environment, pyvw, refusal

pytestmark = pytest.mark.usefixtures("empty_folder")

ROWS = 12_000
MANY_CHUNKS = {"env": environment(PYVW_THREADS=4, PYVW_CHUNK_BYTES=4000)}


def rows(classes=2):
    """Words of Zipf's law, whose hidden weights choose the label. Each row's tag is its number."""
    random = np.random.default_rng(0)
    words = random.zipf(1.3, (ROWS, 12)) % 3000
    scores = random.normal(size=(3000, classes))[words].sum(1)
    labels = (scores + random.gumbel(size=scores.shape)).argmax(1)
    labels = 2 * labels - 1 if classes == 2 else labels + 1
    return [
        f"{label} 'r{at} |w {' '.join(f'w{word}' for word in words[at])}\n"
        for at, label in enumerate(labels)
    ]


@pytest.mark.parametrize(
    ("classes", "flags"),
    [(2, ""), (2, "--ftrl"), (2, "--coin"), (2, "--sgd -l 0.5"), (3, "--oaa 3"), (6, "--oaa 6")],
)
def test_it_learns_as_well_from_the_same_rows(empty_folder, classes, flags):
    (empty_folder / "data").write_text("".join(rows(classes)))
    common = "data", "--loss_function", "logistic", "--passes", 2, *flags.split()
    ordered = summary(pyvw(*common))
    free = summary(pyvw(*common, "--hogwild", "-f", "model", **MANY_CHUNKS))
    losses = [float(run.pop("average loss").removesuffix(" h")) for run in (free, ordered)]
    assert losses[0] < 1.08 * losses[1]
    assert free == ordered
    scored = summary(pyvw("data", "-t", "-i", "model"))
    untrained = np.log(2) if classes == 2 else 1 - 1 / classes
    assert float(scored["average loss"]) < 0.7 * untrained


def test_on_two_cores_plain_rows_are_learned_in_order():
    given = {"stdin": "".join(rows()), "env": environment(PYVW_THREADS=2, PYVW_CHUNK_BYTES=4000)}
    assert pyvw("--hogwild", "-p", "-", **given).stdout == pyvw("-p", "-", **given).stdout


def test_predictions_keep_the_order_of_the_input():
    flags = "--hogwild", "--interactions", "wwww", "-p", "-"
    lines = pyvw(*flags, stdin="".join(rows()), **MANY_CHUNKS).stdout.splitlines()
    assert [line.split()[1] for line in lines] == [f"r{at}" for at in range(ROWS)]


def test_a_save_line_holds_exactly_the_rows_before_it():
    lines = rows()
    lines.insert(7001, "save_early\n")
    pyvw("--hogwild", "--sgd", stdin="".join(lines), **MANY_CHUNKS)
    assert "initial_t = 7002\n" in pyvw("-i", "early", stdin=lines[0]).stderr


@pytest.mark.parametrize("bad", ["1 | a:1,5\n", "7 | a\n"])
def test_the_first_bad_line_is_named_and_the_old_model_stays(empty_folder, bad):
    lines = rows()
    lines[5000] = lines[5100] = bad
    (empty_folder / "model").write_text("old")
    flags = "--hogwild", "--loss_function", "hinge", "-f", "model"
    assert ":5001:" in refusal(*flags, stdin="".join(lines), **MANY_CHUNKS)
    assert (empty_folder / "model").read_text() == "old"


def test_a_limit_ends_the_run_while_the_pipe_stays_open():
    command = [*PYVW, "--hogwild", "--examples", "300"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **MANY_CHUNKS) as process:
        process.stdin.write("".join(rows()[:400]))
        process.stdin.flush()
        assert process.wait(timeout=120) == 0
        assert "number of examples = 300\n" in process.stderr.read()


@pytest.mark.parametrize("flags", ["--l2 1e-6", "--nn 2", "--workers 2", "--daemon", "-a"])
def test_what_needs_one_order_is_refused(flags):
    message = refusal("--hogwild", *flags.split(), stdin="1 | a\n", exit_code=2)
    assert "--hogwild" in message and flags.split()[0] in message
