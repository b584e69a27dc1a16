"""A run over a whole input, from checking its options to writing its files."""

import contextlib
import os

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import check_outputs, is_special
from pyvw_cli.options import rules, statistics
from pyvw_cli.options.classes import BALANCED
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.passes import Passes, cache_path, input_paths
from pyvw_cli.reductions.stack import Stack
from pyvw_cli.training.opening import open_model
from pyvw_cli.training.row_order import with_restarts
from pyvw_cli.training.run import Run
from pyvw_cli.training.trainer import Trainer

_OTHER_OUTPUTS = (
    "audit_regressor",
    "extra_metrics",
    "output_feature_regularizer_binary",
    "output_feature_regularizer_text",
)


def verbosity_of(command: Options) -> messages.Verbosity:
    return messages.Verbosity(
        report=not command.quiet and not command.driver_output_off,
        level="off" if command.quiet else command.log_level,
        reports_to_stdout=command.driver_output == "stdout",
    )


def check_options(command: Options) -> None:
    if not command.initial_regressor:  # or `open_model` checks them, with those of the model
        options = statistics.with_defaults(command)
        Stack(options)
        rules.check(options)


def train(command: Options) -> Trainer | None:
    """Call `check_paths` first. Returns the trainer, unless the run had several."""
    with contextlib.ExitStack() as stack:
        if BALANCED in command.classweight:
            from pyvw_cli.readers.rereading import rereadable
            from pyvw_cli.training.balancing import with_balanced_weights

            paths = [stack.enter_context(rereadable(path)) for path in input_paths(command)]
            command = with_balanced_weights(Options(command.given | {"data": tuple(paths)}), paths)
            messages.inform(f"using --classweight {command.classweight[0][:200]}")
        return with_restarts(_train, command)


def _train(command: Options) -> Trainer | None:
    # Scoring already takes every core of one machine.
    if command.scheduler or ((command.workers or 1) > 1 and not command.testonly):
        from pyvw_cli.training.parallel import run as parallel

        parallel.run(command)
        return None
    model, stats = open_model(command)
    options = model.options
    needs_rows_again = options.passes > 1 or statistics.counts_first(options)
    # A shuffled run keeps the rows itself, and reads the input only once.
    with Passes(options, repeats=needs_rows_again and not rules.shuffles(options)) as passes:
        if options.hogwild and model.is_training:
            from pyvw_cli.training.hogwild import HogwildTrainer

            trainer: Trainer = HogwildTrainer(model, stats)
        else:
            trainer = Trainer(model, stats)
        training, report = Run(trainer, passes), None
        if options.report or options.plot:
            from pyvw_cli.tools.evaluation.run_report import RunReport

            report = RunReport(trainer)
        stopped_early = training.to_the_end()
        if report:
            report.finish(stopped_early)
    return trainer


def check_paths(options: Options) -> None:
    inputs = input_paths(options)
    if options.initial_regressor == "-" and "-" in inputs:
        raise UsageError("-i - takes standard input for the model, so name the data with -d")
    streams = {"-p": options.predictions, "-r": options.raw_predictions}
    streams |= {"--readable_model": options.readable_model, "--invert_hash": options.invert_hash}
    others = {**streams, "the cache": cache_path(options), "--plot": options.plot}
    others |= {f"--{name}": options.given.get(name) for name in _OTHER_OUTPUTS}
    inputs_too = [options.feature_mask, options.given.get("input_feature_regularizer")]
    if options.plot:
        from pyvw_cli.tools.figures import check_plot

        check_plot(options.plot)
    check_outputs(others, [*inputs, options.initial_regressor, *inputs_too])
    check_outputs({"-f": options.final_regressor, **others}, inputs)  # -f may replace -i
    if options.save_per_pass and options.final_regressor:
        _check_pass_models(options.final_regressor, [*inputs, *others.values()])


def _check_pass_models(model: str, taken: list[str | None]) -> None:
    if is_special(model):
        raise UsageError(f"--save_per_pass needs -f to name a file, and {model} is a stream")
    for path in filter(None, taken):
        for name in (path, os.path.realpath(path)):
            if (number := name.rpartition(".")[2]).isdecimal():
                check_outputs({"--save_per_pass": f"{model}.{number}"}, [path])
