"""What the commands that use a fitted model share."""

import importlib
import os

import click

from pyvw_cli.core.native import loader
from pyvw_cli.tools.converting.options import convention_options, reading_options, stacked

source_options = stacked(
    click.option("--na", metavar="TEXT", multiple=True, help="Read this as an empty cell."),
    convention_options,
    reading_options("csv", "tsv", "json", "jsonl", "parquet", "lines"),
)


def prepare() -> None:
    """Call before anything imports NumPy."""
    # Our own threads fill the cores, and those of BLAS and OpenMP would spin against them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    importlib.import_module("pyvw_cli.readers.tables.arrow")  # after NumPy, it would load pandas
    converters = ("cells", "words", "quotes", "unquoted", "spellings")
    own = ("keys", "vocabulary", "sparse", "trees")
    loader.load(*(f"convert.{unit}" for unit in converters), *(f"fitting.{unit}" for unit in own))
