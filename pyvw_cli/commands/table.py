"""`pyvw table`."""

import os
from typing import Any

import click
from click.core import ParameterSource

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import check_outputs
from pyvw_cli.tools.converting.options import columns_option, convention_options, shared_options

_KEPT_BY_ENCODER = (
    "label positive weight tag drop namespace categorical numeric log bucket date encode "
    "dimensions final fit_only action cost reward probability"
)
_OUTCOMES = ({"cost"}, {"reward"})


@click.command("table")
@click.argument("table", default="-")
@click.option("--label", metavar="COLUMN", help="The label column.  [default: label, if any]")
@click.option(
    "--label-file",
    metavar="FILE",
    help="Labels for the rows, one a line. With --label, the file has a header.",
)
@click.option("--weight", metavar="COLUMN", help="Each row's importance.")
@click.option("--action", metavar="COLUMN", help="In a bandit's log: the action that was taken.")
@click.option("--cost", metavar="COLUMN", help="What that action cost.")
@click.option("--reward", metavar="COLUMN", help="Or what it earned, whose negative is the cost.")
@click.option("--probability", metavar="COLUMN", help="The chance that it had of being taken.")
@shared_options("csv", "tsv", "json", "jsonl", "parquet")
@convention_options
@columns_option("--drop", "Leave these out.")
@columns_option("--categorical", "Read these as categories.")
@columns_option("--numeric", "Read these as numbers.")
@columns_option("--log", "Replace these numbers by log(1 + x).")
@columns_option("--bucket", "Make categories of these numbers, by powers of two.")
@columns_option("--date", "Read these as dates.")
@click.option(
    "--namespace", metavar="NAME=COLUMNS", multiple=True, help="Group columns, for -q and others."
)
@click.option(
    "--encode",
    type=click.Choice(["hash", "onehot", "label", "lsa", "svd", "entropy"]),
    default="hash",
    show_default=True,
    help="How categories become features.",
)
@click.option(
    "--dimensions",
    type=click.IntRange(1, 4096),
    default=100,
    show_default=True,
    help="The size of --encode lsa.",
)
@click.option("-f", "final", metavar="ENCODER", help="Save all that was decided and fitted.")
@click.option("-i", "initial", metavar="ENCODER", help="Apply a saved encoder.")
@click.option("--fit-only", is_flag=True, help="Write no rows.")
@click.option(
    "--output-format",
    type=click.Choice(["vw", "csv", "parquet"]),
    help="By default vw, or as the name after -o ends.",
)
@click.option("--plot", metavar="FILE", help="Draw a map of 1,000 rows, as .png or .svg.")
@click.option(
    "--plot-method",
    type=click.Choice(["tsne", "mds"]),
    default="tsne",
    show_default=True,
    help="t-SNE, or classical MDS.",
)
@click.pass_context
def command(context: click.Context, **given: Any) -> None:
    """Convert a table to vw lines, one for each row.

    TABLE is CSV, TSV, JSON or Parquet, and may be compressed. The default is standard input.
    COLUMNS are names with commas between, ranges such as c2..c14, or the word all.
    """
    # Our own threads fill the cores, and those of BLAS and OpenMP would spin against them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    _check(context, given)
    from pyvw_cli.tools.table.run import run

    run(given)


def _check(context: click.Context, given: dict[str, Any]) -> None:
    typed = {
        option.name: option.opts[0]
        for option in context.command.params
        if context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
    }
    for name in _KEPT_BY_ENCODER.split():
        if given["initial"] and name in typed:
            raise UsageError(f"{typed[name]} is for fitting; with -i, the encoder decides")
    if parts := typed.keys() & {"action", "cost", "reward", "probability"}:
        if not all(map(given.get, parts)) or parts ^ {"action", "probability"} not in _OUTCOMES:
            raise UsageError("a log needs --action, --probability, and one of --cost and --reward")
        if clash := sorted(typed.keys() & {"label", "positive", "weight"}):
            raise UsageError(f"--{clash[0]} does not apply to a bandit's log")
    if "dimensions" in typed and given["encode"] != "lsa":
        raise UsageError("--dimensions needs --encode lsa")
    if "plot_method" in typed and not given["plot"]:
        raise UsageError("--plot-method needs --plot")
    if given["fit_only"] and ("output" in typed or not (given["final"] or given["plot"])):
        raise UsageError("--fit-only needs -f or --plot, and takes no -o")
    if given["table"] == given["label_file"] == "-":
        raise UsageError("the table and --label-file cannot both be standard input")
    if given["plot"]:
        from pyvw_cli.tools.figures import check_plot

        check_plot(given["plot"])
    check_outputs(
        {"-o": given["output"], "-f": given["final"], "--plot": given["plot"]},
        [given["table"], given["label_file"], given["initial"]],
    )
