"""`pyvw fit`."""

import os
import sys
from typing import Any

import click
from click.core import ParameterSource

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import check_outputs
from pyvw_cli.tools.converting.options import columns_option
from pyvw_cli.tools.fitting.options import prepare, source_options

_KEPT_BY_MODEL = "task positive metric weight time drop categorical numeric date text"


@click.command("fit")
@click.argument("file", default="-")
@click.option("--label", metavar="COLUMN", help="The column to predict.  [default: label]")
@click.option("-f", "final", metavar="MODEL", required=True, help="Save the model here.")
@click.option("-i", "initial", metavar="MODEL", help="Go on learning from this model.")
@click.option(
    "--task",
    type=click.Choice(["binary", "multiclass", "multilabel", "regression"]),
    help="By default, decided from the labels.",
)
@click.option("--positive", metavar="LABEL", help="Which of two classes is the positive one.")
@click.option("--metric", metavar="NAME", help="A key of `pyvw eval --json`, such as f1_macro.")
@click.option("--seconds", type=click.FloatRange(0, 1e9), help="Stop searching after this long.")
@click.option("--time", metavar="COLUMN", help="Validate on the rows that are latest by this.")
@click.option("--weight", metavar="COLUMN", help="Each row's importance.")
@columns_option("--drop", "Leave these out.")
@columns_option("--categorical", "Read these as categories.")
@columns_option("--numeric", "Read these as numbers.")
@columns_option("--date", "Read these as dates.")
@columns_option("--text", "Read these as free text.")
@source_options
@click.option("--quiet", is_flag=True, help="Print no report.")
@click.pass_context
def command(context: click.Context, **given: Any) -> None:
    """Fit a model to a table or a corpus, choosing its features and settings.

    FILE is CSV, TSV, JSON, Parquet, a fastText file, or a folder with a subfolder for each class.
    COLUMNS are names with commas between, or ranges such as c2..c14.

    \b
      pyvw fit train.csv --label churned -f model
      pyvw predict new.csv -i model --id customer -o predictions.csv
      pyvw eval test.csv -i model
    """
    for name in _KEPT_BY_MODEL.split():
        if given["initial"] and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise UsageError(f"--{name} is for a new model; with -i, the model decides")
    if given["file"] == "-" and os.isatty(0):
        raise UsageError("name a file of rows\nsee: pyvw fit --help")
    check_outputs({"-f": given["final"]}, [given["file"]])  # it may replace -i
    messages.configure(report=False, level="off" if given["quiet"] else "info")
    prepare()
    _fit(given)


def _fit(given: dict[str, Any]) -> None:
    from pyvw_cli.readers.tables.documents import check_outside
    from pyvw_cli.tools.fitting import file, fitting, summary
    from pyvw_cli.tools.fitting.inputs import reading
    from pyvw_cli.tools.fitting.inputs.kinds import KindOptions

    def show(text: str) -> None:
        if not given["quiet"]:
            print(text, file=sys.stderr, flush=True)

    check_outside("-f", given["final"], given["file"])
    source = reading.SourceOptions.among(given)
    options = fitting.FitOptions(*(given[name] for name in fitting.FitOptions._fields))
    if given["initial"]:
        model = file.load(given["initial"])
        rows = reading.open_for(model.schema, given["file"], source)
        if given["label"] and rows.table.column(given["label"]) != rows.table.find(
            model.schema.label
        ):
            raise UsageError(f"the model's label is the column '{model.schema.label}'")
        reader = reading.follow(model.schema, rows, source, has_labels=True)
        fitting.fit_further(model, reader, options)
    else:
        kinds = KindOptions(**{name: given[name] for name in KindOptions._fields if given[name]})
        reader = reading.open_new(given["file"], source, kinds)
        model = fitting.fit(reader, options, lambda *decided: show(summary.decisions(*decided)))
    file.save(model, given["final"])
    show(summary.findings(model))
