"""`pyvw predict`."""

import os
from typing import Any

import click

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import Output, check_outputs
from pyvw_cli.tools.converting.options import comma_lists
from pyvw_cli.tools.fitting.options import prepare, source_options

_ENDINGS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".parquet": "parquet"}


@click.command("predict")
@click.argument("file", default="-")
@click.option("-i", "initial", metavar="MODEL", required=True, help="A model from pyvw fit.")
@click.option("-o", "--output", default="-", metavar="FILE", help="Write the predictions here.")
@click.option(
    "--output-format",
    type=click.Choice(["csv", "jsonl", "parquet"]),
    help="By default CSV, or as the name after -o ends.",
)
@click.option(
    "--id",
    "ids",
    metavar="COLUMNS",
    multiple=True,
    callback=comma_lists,
    help="Copy these columns to the output.",
)
@click.option("--probabilities", is_flag=True, help="Add each class's probability.")
@click.option("--top", type=click.IntRange(1), metavar="K", help="Add the K likeliest classes.")
@click.option("--explain", is_flag=True, help="Add each row's largest contributions.")
@source_options
def command(**given: Any) -> None:
    """Predict with a model from `pyvw fit`: one row for each row of FILE, in order.

    Columns are matched by name. The default FILE is standard input.
    """
    if given["file"] == "-" and os.isatty(0):
        raise UsageError("name a file of rows\nsee: pyvw predict --help")
    check_outputs({"-o": given["output"]}, [given["file"], given["initial"]])
    prepare()
    from pyvw_cli.readers.tables.documents import check_outside
    from pyvw_cli.tools.fitting import file, predicting
    from pyvw_cli.tools.fitting.inputs.reading import SourceOptions, open_for
    from pyvw_cli.tools.table.writers import write_tables

    check_outside("-o", given["output"], given["file"])
    model, source = file.load(given["initial"]), SourceOptions.among(given)
    options = predicting.PredictOptions(
        *(given[name] for name in predicting.PredictOptions._fields)
    )
    ending = os.path.splitext(given["output"])[1].lower()
    rows = open_for(model.schema, given["file"], source)
    with Output(given["output"], durable=False) as output:
        tables = predicting.predictions(model, rows, source, options)
        write_tables(given["output_format"] or _ENDINGS.get(ending, "csv"), output, tables)
