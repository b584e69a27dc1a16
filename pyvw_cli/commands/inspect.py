"""`pyvw inspect`."""

import contextlib
import json
import os
from typing import Any

import click

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import check_outputs
from pyvw_cli.options import arguments, rules
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.readers.passes import input_paths
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.readers.text import is_regular
from pyvw_cli.tools.evaluation.bandits.formats import log_options
from pyvw_cli.tools.evaluation.task import TASKS
from pyvw_cli.tools.figures import check_plot, save_panels
from pyvw_cli.tools.fitting.options import prepare
from pyvw_cli.tools.fitting.signature import is_fitted_file

_PANELS_IN_A_ROW = 4


@click.command("inspect", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("flags", nargs=-1, type=click.UNPROCESSED, metavar="FILE [-d DATA] [FLAG]...")
@click.option(
    "--top",
    type=click.IntRange(1, 10_000),
    default=10,
    show_default=True,
    help="List this many features for each class.",
)
@click.option("--task", type=click.Choice(TASKS), help="For data; by default, as the labels say.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--plot", type=click.Path(), help="Draw the summary into a .png or .svg file.")
@click.help_option("--help")
def command(
    flags: tuple[str, ...], top: int, task: str | None, as_json: bool, plot: str | None
) -> None:
    """Describe a data file or a model.

    For data: rows, classes, namespaces, frequent features, and the -b that they call for. Give the
    trainer's feature flags to count what it would see.

    For a bandit's log: how often each action was taken, and the smallest probabilities.

    For a model: its options, and how full its table is. With -d, the strongest features by name.
    For one from `pyvw fit`: its columns, its validation score, and what matters most to it.
    For a topic model: each topic's likeliest words.

    \b
      pyvw inspect train.vw --ngram 2
      pyvw inspect model -d train.vw --top 20 --plot weights.png
    """
    if "-h" in flags:
        return click.echo(click.get_current_context().get_help())
    options = _with_model_apart(arguments.parse(list(flags)))
    if is_fitted_file(options.initial_regressor):
        if len(options.given) > 2 or options.data or task or plot:
            raise UsageError("for a model from pyvw fit, inspect takes only --top and --json")
        return _describe_fitted(str(options.initial_regressor), top, as_json)
    _check(options)
    if plot is not None:
        check_plot(plot)
        check_outputs({"--plot": plot}, [*options.data, options.initial_regressor])

    from pyvw_cli.tools.inspection import data, model, plots, report

    if options.initial_regressor:
        summary = model.summarise_model(options, top)
    else:
        with contextlib.ExitStack() as stack:
            paths = [stack.enter_context(rereadable(path)) for path in input_paths(options)]
            if not task and len(paths) == 1 and (reading := log_options(paths[0])):
                return _describe_log(paths[0], options.given | reading, top, as_json, plot)
            summary = data.summarise_data(paths, options, task, top)
    print(json.dumps(summary) if as_json else report.as_text(summary))
    if plot is not None:
        if not (panels := plots.summary_panels(summary)):
            raise UsageError("--plot has nothing to draw for this kind of model")
        save_panels(plot, panels, _PANELS_IN_A_ROW)


def _describe_log(
    path: str, given: dict[str, Any], top: int, as_json: bool, plot: str | None
) -> None:
    from pyvw_cli.tools.inspection import log

    summary = log.summarise_log(path, given, top)
    print(json.dumps(summary) if as_json else log.log_text(summary))
    if plot is not None:
        save_panels(plot, log.log_panels(summary))


def _describe_fitted(path: str, top: int, as_json: bool) -> None:
    prepare()
    from pyvw_cli.tools.fitting import file, summary

    model = file.load(path)
    if as_json:
        print(json.dumps(summary.as_json(model)))
    else:
        print(summary.decisions(model.schema, model.target), summary.findings(model, top), sep="\n")


def _with_model_apart(options: Options) -> Options:
    """Moves a model from the inputs to -i."""
    paths = input_paths(options) if options.data else []
    models = [path for path in paths if _is_model(path) or is_fitted_file(path)]
    given = options.given | {"data": tuple(path for path in paths if path not in models)}
    if len(models) + bool(options.initial_regressor) > 1:
        raise UsageError("inspect takes one model at a time")
    return Options(given | {"initial_regressor": models[0]} if models else given)


def _is_model(path: str) -> bool:
    """A model starts with the length of its version, in four bytes. No text starts like that."""
    if not is_regular(path):
        return False
    with open(path, "rb") as file:
        return file.read(4)[1:] == bytes(3)


def _check(options: Options) -> None:
    if not options.data and not options.initial_regressor and os.isatty(0):
        raise UsageError("name a data file or a model\nsee: pyvw inspect --help")
    for name in options.given.keys() - {"data", "initial_regressor", "skip_bad_lines"}:
        if options.initial_regressor:
            raise UsageError(f"{DECLARED[name].flag} does not apply: a model has its own options")
        if DECLARED[name].section != "Features" or name == "bit_precision":
            raise UsageError(f"{DECLARED[name].flag} does not apply: inspect takes feature flags")
    rules.check(options)
