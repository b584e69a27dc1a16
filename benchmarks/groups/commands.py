"""`pyvw inspect`, `compare` and `merge`, beside the scripts that they replace."""

import itertools
from collections.abc import Iterator

from benchmarks.inputs.catalog import CLICKS, SIGNS, TEXT, TOPICS
from benchmarks.inputs.dataset import Dataset, scratch
from benchmarks.inputs.generators import text
from benchmarks.programs import PYVW, script
from benchmarks.timing.process import time_process
from benchmarks.workload import Workload

SHARD_BLOCKS = 10  # about 18 MB
INSPECT = script("python", "commands", "inspect")
COMPARE = script("scikit-learn", "commands", "compare")


def _model(stream: int) -> Dataset:
    """A model of its own shard of text, with over two million weights whatever the run's size."""

    def train(seed: int) -> Iterator[bytes]:
        with scratch() as folder:
            blocks = itertools.islice(text(stream, seed, SIGNS), SHARD_BLOCKS)
            (folder / "shard").write_bytes(b"".join(blocks))
            time_process(PYVW, ["shard", "-b", 24, "--ngram", 2, "-f", "model"], folder)
            yield (folder / "model").read_bytes()

    return Dataset(f"shard-{stream}-model", train, endless=False)


BENCHMARKS = [
    Workload("inspect-text", TOPICS, "inspect {data}", share=0.2, peer=INSPECT),
    Workload("inspect-clicks", CLICKS, "inspect {data}", share=0.2, peer=INSPECT),
    Workload("compare", TEXT, "compare {data}", share=0.04, peer=COMPARE),
    Workload(
        "merge",
        _model(31),
        "merge {data} {companion} -f merged",
        companion=_model(32),
        peer=script("vw-pypi", "commands", "merge"),
        peer_flags="merged {data} {companion}",
    ),
]
