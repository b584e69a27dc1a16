"""`pyvw eval`."""

import json
import math
import os
from typing import Any

import click

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import check_outputs
from pyvw_cli.tools.evaluation.bandits.formats import MAX_ACTIONS, is_log
from pyvw_cli.tools.evaluation.task import LIST_TASKS, TASKS
from pyvw_cli.tools.figures import check_plot, save_panels
from pyvw_cli.tools.fitting.options import prepare, source_options


@click.command("eval")
@click.argument("labels", type=click.Path(allow_dash=True, readable=False))
@click.argument("predictions", type=click.Path(allow_dash=True, readable=False), required=False)
@click.option("-i", "initial", metavar="MODEL", help="Predict with this model from pyvw fit.")
@click.option(
    "--task",
    type=click.Choice([*TASKS, "bandit"]),
    help="By default, decided from the labels and predictions.",
)
@click.option("--margins", is_flag=True, help="Predictions are margins, with threshold 0.")
@click.option(
    "--probabilities", is_flag=True, help="Predictions are probabilities, with threshold 0.5."
)
@click.option("--threshold", type=float, help="A prediction above this is positive.")
@click.option("--positive", metavar="LABEL", help="Score this class against the rest.")
@click.option(
    "--beta",
    type=click.FloatRange(0, 1e6, min_open=True),
    help="Add the F-beta score, in which recall counts this many times as much as precision.",
)
@click.option(
    "--policy",
    type=click.Choice(["uniform"]),
    help="Evaluate this policy on a log, with no PREDICTIONS.",
)
@click.option(
    "--actions",
    type=click.IntRange(1, MAX_ACTIONS),
    metavar="K",
    help="The number of actions, for --policy.",
)
@click.option("--skip_bad_lines", is_flag=True, help="Leave out a log's bad events.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--plot", type=click.Path(), help="Draw the result into a .png or .svg file.")
@source_options
def command(
    labels: str,
    predictions: str | None,
    initial: str | None,
    task: str | None,
    margins: bool,
    probabilities: bool,
    threshold: float | None,
    positive: str | None,
    beta: float | None,
    policy: str | None,
    actions: int | None,
    skip_bad_lines: bool,
    as_json: bool,
    plot: str | None,
    **source: Any,
) -> None:
    """Score predictions against labels.

    LABELS is a vw file, or one label a line. PREDICTIONS is the output of -p, or a saved
    predict_proba. Either may be - for standard input. With -i, LABELS is a table or a corpus, and
    the model makes the predictions. If LABELS is a bandit's log, this estimates what the policy
    that made the predictions would have cost.

    \b
      pyvw eval test.csv -i model
      pyvw eval test.vw predictions
      pyvw test.vw -t -i model -p - | pyvw eval test.vw - --json
      pyvw eval test.vw predictions --threshold 0.3 --plot curves.png
      pyvw eval log.vw --policy uniform --actions 34
    """
    if [predictions, initial, policy].count(None) != 2:
        raise UsageError(
            "give PREDICTIONS, or else a model with -i, or --policy\nsee: pyvw eval --help"
        )
    if initial and (task or margins or probabilities or positive):
        raise UsageError("with -i, the model decides the task, the scale and the positive class")
    if not initial and (given := [name for name, value in source.items() if value]):
        raise UsageError(f"--{given[0].replace('_', '-')} needs -i")
    if margins and probabilities:
        raise UsageError("give --margins or --probabilities, not both")
    if labels == predictions == "-":
        raise UsageError("only one of LABELS and PREDICTIONS can be standard input")
    if not math.isfinite((threshold or 0) + (beta or 0)):
        raise UsageError("--threshold and --beta need finite numbers")
    if plot is not None:
        check_plot(plot)
        check_outputs({"--plot": plot}, [labels, predictions, initial])

    # OpenBLAS's idle threads would spin on the readers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    names_log = bool(policy or actions or skip_bad_lines or task == "bandit")
    if names_log or (predictions and not task and is_log(labels, predictions)):
        has_others = initial or margins or probabilities or positive or beta
        if has_others or threshold is not None or task not in (None, "bandit"):
            raise UsageError(
                "a log takes only --policy, --actions, --skip_bad_lines, --json, --plot"
            )
        return _evaluate_policy(labels, predictions, actions, skip_bad_lines, as_json, plot)
    if initial:
        prepare()
    from pyvw_cli.tools.evaluation import plots, report
    from pyvw_cli.tools.evaluation.metrics import Scale
    from pyvw_cli.tools.evaluation.reading import evaluate_files
    from pyvw_cli.tools.evaluation.scoring import EvaluationOptions

    scale: Scale | None = "margins" if margins else "probabilities" if probabilities else None
    options = EvaluationOptions(task, scale, threshold, positive, beta)
    if predictions is None:
        from pyvw_cli.tools.fitting.predicting import evaluate_file

        evaluation = evaluate_file(str(initial), labels, source, threshold, beta)
    else:
        evaluation = evaluate_files(labels, predictions, options)
    if plot is not None and evaluation.task in LIST_TASKS:
        raise UsageError(f"the task {evaluation.task} takes no option but --json")
    print(json.dumps(report.as_json(evaluation)) if as_json else report.as_text(evaluation))
    if plot is not None:
        save_panels(plot, plots.evaluation_panels(evaluation))


def _evaluate_policy(
    log: str, predictions: str | None, actions: int | None, skips: bool, as_json: bool, plot: Any
) -> None:
    from pyvw_cli.tools.evaluation.bandits import report
    from pyvw_cli.tools.evaluation.bandits.evaluation import evaluate_policy

    result = evaluate_policy(log, predictions, actions, skips)
    print(json.dumps(report.as_json(result)) if as_json else report.as_text(result))
    if plot is not None:
        save_panels(plot, [report.panel(result)])
