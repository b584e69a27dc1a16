"""`pyvw tune`."""

import contextlib
import gc
import math
import os
import shlex
import time
from typing import Any

import click

from pyvw_cli.commands.train import run
from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError, require
from pyvw_cli.core.files import check_outputs
from pyvw_cli.options import arguments
from pyvw_cli.options.classes import AUTO, BALANCED
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.passes import input_paths
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.tools.evaluation.task import TASKS
from pyvw_cli.tools.training import check_paths

_DEFAULT_TRIALS = 60
_REGRESSION_LOSSES = ("classic", "quantile", "expectile", "poisson")


@click.command("tune", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("flags", nargs=-1, type=click.UNPROCESSED, metavar="-d DATA [FLAG]... -f MODEL")
@click.option(
    "--try",
    "requests",
    multiple=True,
    metavar="NAME=VALUES",
    help="Search a flag over LOW..HIGH or A,B,C. `off` leaves it out, `on` sets a switch, and "
    "ab+ac gives it twice.",
)
@click.option("--task", type=click.Choice(TASKS), help="By default, as the flags or labels say.")
@click.option(
    "--validation",
    type=click.Path(),
    help="Score trials on this file, instead of a fifth of the rows.",
)
@click.option(
    "--metric",
    metavar="NAME",
    help="A key of `pyvw eval --json`, or loss. By default, the one that suits the labels.",
)
@click.option(
    "--trials",
    type=click.IntRange(1),
    help=f"Stop after this many trials. [default: {_DEFAULT_TRIALS}, without --seconds]",
)
@click.option("--seconds", type=click.FloatRange(0, 1e9), help="Stop searching after this long.")
@click.option(
    "--seed",
    type=click.IntRange(0),
    help="The seed of the split and the search. [default: --random_seed]",
)
@click.help_option("--help")  # click would find a -h inside the trainer's -dhouses.vw
def command(
    flags: tuple[str, ...],
    requests: tuple[str, ...],
    task: str | None,
    validation: str | None,
    metric: str | None,
    trials: int | None,
    seconds: float | None,
    seed: int | None,
) -> None:
    """Search for the best flags on held-out rows, print them, and train on all rows with them.

    Any trainer's flag that you give stays as it is. Of the rest, it searches -l, --power_t, --l1,
    --l2, --passes, --shuffle, -b, --ngram, -q and, for classes, --loss_function.

    \b
    Examples:
      pyvw tune -d train.vw --oaa 20 -f model
      pyvw tune -d train.vw --try ngram=1,2,3 --try l=0.1..5 --metric auc --seconds 60 -f model
    """
    if "-h" in flags:
        return click.echo(click.get_current_context().get_help())
    deadline = math.inf if seconds is None else time.monotonic() + seconds
    given = arguments.parse(list(flags))
    _check(given, validation)
    if task and _names_task(given):
        raise UsageError("the flags or the model already say what the task is; drop --task")
    require("optuna", "tune")
    gc.freeze()  # or the collection after each trial would walk through all of Optuna
    from pyvw_cli.tools.tuning import space
    from pyvw_cli.tools.tuning.search import Budget, Tuner
    from pyvw_cli.tools.tuning.splits import two_splits
    from pyvw_cli.tools.tuning.trials import TrialRunner

    asked, seed = space.read(requests, given), given.random_seed if seed is None else seed
    budget = Budget(trials or (_DEFAULT_TRIALS if seconds is None else math.inf), deadline)
    messages.configure(report=False, level="off")
    with contextlib.ExitStack() as stack:
        paths = [stack.enter_context(rereadable(path)) for path in input_paths(given)]
        scored = [stack.enter_context(rereadable(validation))] if validation else []
        splits = stack.enter_context(two_splits(paths, scored, seed))
        task = task or _inferred_task(given, paths)
        given = _with_class_option(given, task)
        if BALANCED in given.classweight:
            from pyvw_cli.training.balancing import with_balanced_weights

            given = with_balanced_weights(given, paths)
        search = Tuner(given, TrialRunner(*splits, _found_classes(given, paths), task))
        best = search.run(asked, metric, budget, seed).given
        click.echo(shlex.join(["pyvw", *arguments.unparse(best)]))
        outputs = given.given.keys() - space.without_plumbing(given).given.keys()
        if outputs - {"data", "quiet"}:
            run(arguments.unparse(best | {"data": paths}))


def _names_task(given: Options) -> bool:
    from pyvw_cli.labels.label_type import label_type_of

    is_list = label_type_of(given).is_list
    return bool(given.classes or given.initial_regressor or given.binary or is_list)


def _inferred_task(given: Options, paths: list[str]) -> str | None:
    """None if the flags name classes or a model, which then decide."""
    from pyvw_cli.tools.evaluation.label_scan import read_task

    if _names_task(given):
        return None
    if given.reads_json:
        raise UsageError("for JSON, say what the labels are, with --task or a flag such as --oaa")
    task = read_task(paths)
    is_for_numbers = given.loss_function in _REGRESSION_LOSSES
    return "regression" if is_for_numbers and task == "multiclass" else task


def _with_class_option(given: Options, task: str | None) -> Options:
    from pyvw_cli.tools.tuning.labels import OPTION_OF_TASK

    if task not in OPTION_OF_TASK:
        return given
    if not given.quiet:
        click.echo(f"task {task}: adding --{OPTION_OF_TASK[task]} auto; see --task", err=True)
    return Options({OPTION_OF_TASK[task]: AUTO} | given.given)


def _found_classes(given: Options, paths: list[str]) -> dict[str, Any]:
    from pyvw_cli.tools.tuning.labels import find_class_names, naming_options

    if given.classes != AUTO or given.initial_regressor or given.class_names:
        return {}
    return naming_options(given.class_option, find_class_names(given, paths, given.class_option))


def _check(given: Options, validation: str | None) -> None:
    if given.scheduler or (given.workers or 1) > 1:
        raise UsageError("tune gives each trial one learner; add --workers or --scheduler later")
    if given.testonly:
        raise UsageError("tune trains models, so it cannot take -t")
    if given.class_option in ("plt", "cs_active") or "top" in given.given:
        raise UsageError("tune cannot score --plt, --cs_active or --top")
    if given.audit:
        raise UsageError("tune cannot take --audit; audit the model that it saves, with -t -i")
    if not given.data and (given.no_stdin or os.isatty(0)):
        raise UsageError("name the data with -d\nsee: pyvw tune --help")
    written = {"-f": given.final_regressor, "-p": given.predictions, "-r": given.raw_predictions}
    written |= {"--readable_model": given.readable_model, "--invert_hash": given.invert_hash}
    for flag, path in written.items():
        if path in ("-", "stdout", "/dev/stdout"):
            raise UsageError(f"{flag} needs a file: standard output takes the winning command")
    check_paths(given)
    if validation:
        if input_paths(Options({"data": (validation,)})) == ["-"] and "-" in input_paths(given):
            raise UsageError("the data and --validation cannot both be standard input")
        check_outputs(written, [validation])
