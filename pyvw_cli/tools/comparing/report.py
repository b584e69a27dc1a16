"""Runs a comparison, and reports it as an object or as text."""

import contextlib
import re
import shlex
from typing import Any

from tqdm import tqdm

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options import arguments
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.passes import input_paths
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.tools.comparing import models as tasks
from pyvw_cli.tools.comparing.comparison import Comparison
from pyvw_cli.tools.evaluation.metrics import LOWER_IS_BETTER
from pyvw_cli.tools.evaluation.report import METRIC_TITLES
from pyvw_cli.tools.text_table import text_table
from pyvw_cli.tools.tuning.search import default_metric
from pyvw_cli.tools.tuning.splits import two_splits

_SHOWN = {
    "binary": ("accuracy", "auc", "f1", "log_loss"),
    "multiclass": ("accuracy", "f1_macro"),
    "regression": ("rmse", "mae", "r2"),
    "costs": ("accuracy", "cost", "regret"),
    "multilabel": ("accuracy", "f1_micro", "f1_macro"),
}


def compare(given: Options, kind: str | None, metric: str | None, sample: int) -> dict[str, Any]:
    options, entries = given.without("data"), []
    with contextlib.ExitStack() as stack:
        paths = [stack.enter_context(rereadable(path)) for path in input_paths(given)]
        task = tasks.find(options, paths, kind)
        parts = stack.enter_context(two_splits(paths[:1], paths[1:], options.random_seed))
        comparison = Comparison(options, task, *parts)
        bar = stack.enter_context(
            tqdm(total=comparison.size, unit="model", leave=False, disable=None)
        )
        for entry in comparison.run(sample):
            bar.update()
            entries.append(entry)
            if metric and entries[0].metrics.get(metric) is None:
                known = [name for name, value in entries[0].metrics.items() if value is not None]
                raise UsageError(
                    f"--metric {metric} does not apply\nchoose from {', '.join(known)}"
                )
    assert comparison.first_result
    metric = metric or default_metric(comparison.first_result)
    sign = -1 if metric in LOWER_IS_BETTER else 1
    ours = [entry for entry in entries if entry.flags and entry.metrics.get(metric) is not None]
    best = max(ours, key=lambda entry: sign * (entry.metrics[metric] or 0))

    def spelled(flags: dict[str, Any]) -> str:
        return shlex.join(["pyvw", given.data[0], *arguments.unparse(task.spelled | flags)])

    return {
        "task": task.kind,
        "training_rows": comparison.training_rows,
        "test_rows": comparison.test_rows,
        "held_out": len(paths) == 1,
        "sampled_rows": comparison.sampled_rows,
        "models": [
            {"name": entry.name, "seconds": entry.seconds, **entry.metrics}
            | ({"command": spelled(entry.flags)} if entry.flags else {})
            for entry in entries
        ],
        "metric": metric,
        "best": best.name,
        "command": f"{spelled(best.flags or {})} -f model",
    }


def as_text(result: dict[str, Any]) -> str:
    shown = dict.fromkeys((*_SHOWN[result["task"]], result["metric"]))
    titles = {name: METRIC_TITLES.get(name, re.sub(r"f1_(\w+)", r"\1 F1", name)) for name in shown}
    rows = [["model", *titles.values(), "seconds"]]
    for model in result["models"]:
        cells = ("-" if model.get(name) is None else f"{model[name]:.4f}" for name in shown)
        rows.append([model["name"], *cells, f"{model['seconds']:.2f}"])
    tested = "held-out rows" if result["held_out"] else "test rows"
    notes = [f"{result['task']}: {result['training_rows']:,} training rows, "]
    notes[0] += f"{result['test_rows']:,} {tested}"
    if result["sampled_rows"] < result["training_rows"]:
        notes.append(f"the trees learned from {result['sampled_rows']:,} rows; see --sample")
    best = f"pyvw's best by {titles[result['metric']]} is {result['best']}:\n{result['command']}"
    return "\n\n".join(["\n".join(notes), text_table(rows), best])
