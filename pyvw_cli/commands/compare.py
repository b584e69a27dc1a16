"""`pyvw compare`."""

import contextlib
import importlib.util
import json
import re
import shlex
from typing import Any

import click

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError, require
from pyvw_cli.options import arguments, rules
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.readers.passes import input_paths
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.tools.text_table import text_table

_ALSO_TAKEN = ("data", "skip_bad_lines", "random_seed")  # beside the flags for features
_SHOWN = {
    "binary": ("accuracy", "auc", "f1", "log_loss"),
    "multiclass": ("accuracy", "f1_macro"),
    "regression": ("rmse", "mae", "r2"),
    "costs": ("accuracy", "cost", "regret"),
    "multilabel": ("accuracy", "f1_micro", "f1_macro"),
}


@click.command("compare", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="TRAIN [TEST] [FLAG]...")
@click.option("--task", type=click.Choice(list(_SHOWN)), help="By default, as the labels suggest.")
@click.option(
    "--metric",
    metavar="NAME",
    help="The key of `pyvw eval --json` that picks the best. By default, as in `pyvw tune`.",
)
@click.option(
    "--sample",
    type=click.IntRange(1),
    default=5000,
    show_default=True,
    help="The most rows that the tree and the forest learn from.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.help_option("--help")  # click would find a -h inside the trainer's -qhh
def command(
    words: tuple[str, ...], task: str | None, metric: str | None, sample: int, as_json: bool
) -> None:
    """Score a few standard models on the same rows, and print the command for pyvw's best.

    Without TEST, a fifth of the rows is held out. The trainer's flags for features, such as
    --ngram, -q and -b (22 to 24 by default), apply to every model.

    \b
      pyvw compare train.vw test.vw --ngram 2
      pyvw compare rows.vw --metric auc --json
    """
    if "-h" in words:
        return click.echo(click.get_current_context().get_help())
    given = arguments.parse(list(words))
    _check(given)
    if not importlib.util.find_spec("sklearn"):
        require("sklearn", "compare")
    messages.configure(report=False, level="off")
    result = _compare(given, task, metric, sample)
    click.echo(json.dumps(result) if as_json else _as_text(result))


def _check(given: Options) -> None:
    for name in given.given:
        if DECLARED[name].section != "Features" and name not in _ALSO_TAKEN:
            raise UsageError(
                f"compare chooses the models itself, so it cannot take {DECLARED[name].flag}"
            )
    if len(given.data) not in (1, 2) or input_paths(given) == ["-", "-"]:
        raise UsageError("name a training file, and at most one other\nsee: pyvw compare --help")
    rules.check(given)


def _compare(given: Options, kind: str | None, metric: str | None, sample: int) -> dict[str, Any]:
    from tqdm import tqdm

    from pyvw_cli.tools.comparing import models as tasks
    from pyvw_cli.tools.comparing.comparison import Comparison
    from pyvw_cli.tools.evaluation.metrics import LOWER_IS_BETTER
    from pyvw_cli.tools.tuning.search import default_metric
    from pyvw_cli.tools.tuning.splits import two_splits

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


def _as_text(result: dict[str, Any]) -> str:
    from pyvw_cli.tools.evaluation.report import METRIC_TITLES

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
