"""`pyvw inspect`, `compare` and `merge`, beside the scripts that they replace."""

import itertools
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.generators import text
from benchmarks.inputs import CLICKS, SIGNS, TEXT, TOPICS, Dataset
from benchmarks.timing import PYVW
from benchmarks.workload import Workload

SHARD_BLOCKS = 10  # about 18 MB


def _model(seed: int) -> Dataset:
    """A model of its own shard of text, with over two million weights whatever the run's size."""

    def train() -> Iterator[bytes]:
        shard = b"".join(itertools.islice(text(seed, labels=SIGNS), SHARD_BLOCKS))
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder, "model")
            flags = ["-b", "24", "--ngram", "2", "--quiet", "-f", str(model)]
            subprocess.run([*PYVW, *flags], input=shard, check=True)
            yield model.read_bytes()

    return Dataset(f"shard-{seed}-model", train, endless=False)


def _peer(arguments: str) -> str:
    return f"-m benchmarks.plain_commands {arguments}"


WORKLOADS = [
    Workload("inspect-text", TOPICS, "inspect {data}", share=0.2, peer=_peer("inspect {data}")),
    Workload("inspect-clicks", CLICKS, "inspect {data}", share=0.2, peer=_peer("inspect {data}")),
    Workload("compare", TEXT, "compare {data}", share=0.04, peer=_peer("compare {data}")),
    Workload(
        "merge",
        _model(31),
        "merge {data} companion -f merged",
        companion=_model(32),
        peer=_peer("merge merged {data} companion"),
    ),
]
