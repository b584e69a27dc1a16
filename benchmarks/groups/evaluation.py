"""`pyvw eval` on ten million rows, beside pandas and scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.inputs import Dataset
from benchmarks.workload import Workload

ROWS, BLOCK_ROWS, CLASSES = 10_000_000, 100_000, 20


def _lines(task: str, side: int) -> Iterator[bytes]:
    """Labels (side 0) or predictions (side 1), with the six digits that `-p` writes."""
    random = np.random.default_rng(0)
    for _ in range(ROWS // BLOCK_ROWS):
        signal, noise = random.normal(size=(2, BLOCK_ROWS))
        classes, guesses = random.integers(1, CLASSES + 1, size=(2, BLOCK_ROWS))
        columns = {
            "binary": (np.where(signal + noise > 0.5, 1, -1), signal),
            "multiclass": (classes, np.where(noise > 1, guesses, classes)),
            "regression": ((50 + 10 * signal + 3 * noise).round(2), 50 + 10 * signal),
        }
        yield b"%g\n" * BLOCK_ROWS % tuple(columns[task][side].tolist())


WORKLOADS = [
    Workload(
        f"eval-{task}",
        Dataset(f"{task}-predictions", partial(_lines, task, 1), endless=False),
        "eval companion {data}",
        companion=Dataset(f"{task}-labels", partial(_lines, task, 0), endless=False),
        peer=f"-m benchmarks.sklearn_eval {task} companion {{data}}",
    )
    for task in ("binary", "multiclass", "regression")
]
