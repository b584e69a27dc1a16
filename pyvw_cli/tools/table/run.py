"""One run of `pyvw table`, from its options."""

import os
import sys
from collections import deque
from collections.abc import Iterable
from typing import Any

from pyvw_cli.core.files import Output, committing_together, would_replace
from pyvw_cli.core.native import loader
from pyvw_cli.readers.tables.rows import NoRowsError, ReadOptions, note
from pyvw_cli.tools.table import writers
from pyvw_cli.tools.table.decide import ColumnOptions
from pyvw_cli.tools.table.encoders import Encoder
from pyvw_cli.tools.table.fields import FieldBatch
from pyvw_cli.tools.table.source import TableSource


def run(given: dict[str, Any]) -> None:
    try:
        _convert(given)
    except NoRowsError as error:
        needs_rows = given["final"] or given["plot"] or given["label_file"]
        if needs_rows or _output_format(given) == "parquet" or would_replace(given["output"]):
            raise
        Output(given["output"], durable=False).commit()
        note(str(error))


def _convert(given: dict[str, Any]) -> None:
    row_map = None
    if given["plot"]:
        from pyvw_cli.tools.table.map_plot import RowMap

        row_map = RowMap(given["plot"], given["plot_method"])
    loader.load("convert.cells", "convert.quotes", "convert.unquoted")
    reading = ReadOptions(**{name: given[name] for name in ReadOptions._fields if name in given})
    chosen = {name: given[name] for name in ("decimal", "date_order")}
    source = TableSource(given["table"], given["label_file"], reading, chosen)
    rows: Iterable[FieldBatch]
    if given["initial"]:
        from pyvw_cli.tools.table.encoder_file import load

        plan, encoder = load(given["initial"])
        source.follow(plan)
        rows = source.rows()
    else:
        plan, summary = source.decide(
            ColumnOptions(**{name: given[name] for name in ColumnOptions._fields})
        )
        print(summary, file=sys.stderr)
        encoder, rows = Encoder(plan.fields()), source.rows()
        if given["encode"] != Encoder.name:
            from pyvw_cli.tools.table.fitting import fit

            encoder, rows = fit(given["encode"], encoder.fields, rows, given["dimensions"])
    if row_map:
        rows = row_map.watching(rows)
    with committing_together(), Output(given["output"], durable=False) as output:
        if not given["fit_only"]:
            writers.write(_output_format(given), output, plan, encoder, rows)
        elif row_map or not source.row_count:
            deque(rows, 0)
        if not given["initial"]:
            source.check_positives()
        if row_map:
            row_map.save(plan, encoder)
        if given["final"]:
            from pyvw_cli.tools.table.encoder_file import save

            save(given["final"], plan, encoder)
    source.report()
    print(f"{source.row_count:,} rows; encoding: {encoder.describe()}", file=sys.stderr)


def _output_format(given: dict[str, Any]) -> str:
    ending = os.path.splitext(given["output"])[1][1:].lower()
    return given["output_format"] or (ending if ending in ("csv", "parquet") else "vw")
