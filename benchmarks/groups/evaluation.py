"""`pyvw eval` on ten million rows, beside pandas and scikit-learn."""

from functools import partial

from benchmarks.inputs.dataset import Dataset
from benchmarks.inputs.tables import scored_rows
from benchmarks.programs import script
from benchmarks.workload import Workload

BENCHMARKS = [
    Workload(
        f"eval-{task}",
        Dataset(f"{task}-predictions", partial(scored_rows, task, 1), endless=False),
        "eval {companion} {data}",
        companion=Dataset(f"{task}-labels", partial(scored_rows, task, 0), endless=False),
        peer=script("scikit-learn", "evaluation", task),
        peer_flags="{companion} {data}",
    )
    for task in ("binary", "multiclass", "regression")
]
