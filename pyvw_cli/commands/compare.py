"""`pyvw compare`."""

import importlib.util
import json

import click

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError, require
from pyvw_cli.options import arguments, rules
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.readers.passes import input_paths
from pyvw_cli.tools.evaluation.task import TASKS

_ALSO_TAKEN = ("data", "skip_bad_lines", "random_seed")  # beside the flags for features


@click.command("compare", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="TRAIN [TEST] [FLAG]...")
@click.option("--task", type=click.Choice(TASKS), help="By default, as the labels suggest.")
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
    from pyvw_cli.tools.comparing import report

    result = report.compare(given, task, metric, sample)
    click.echo(json.dumps(result) if as_json else report.as_text(result))


def _check(given: Options) -> None:
    for name in given.given:
        if DECLARED[name].section != "Features" and name not in _ALSO_TAKEN:
            raise UsageError(
                f"compare chooses the models itself, so it cannot take {DECLARED[name].flag}"
            )
    if len(given.data) not in (1, 2) or input_paths(given) == ["-", "-"]:
        raise UsageError("name a training file, and at most one other\nsee: pyvw compare --help")
    rules.check(given)
