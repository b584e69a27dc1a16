"""One run of `pyvw table`, from its options."""

import contextlib
import functools
import os
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import Output, committing_together, would_replace
from pyvw_cli.core.native import loader
from pyvw_cli.readers.rereading import rereadable
from pyvw_cli.readers.tables.rows import BadCellError, NoRowsError, ReadOptions, note
from pyvw_cli.tools.table import writers
from pyvw_cli.tools.table.decide import ColumnOptions
from pyvw_cli.tools.table.encoders import Encoder
from pyvw_cli.tools.table.fields import FieldBatch
from pyvw_cli.tools.table.plan import LogColumns, Plan
from pyvw_cli.tools.table.rewinding import rewind, rewind_point
from pyvw_cli.tools.table.source import TableSource

Saved = tuple[Plan, Encoder] | None  # from -i


def run(given: dict[str, Any]) -> None:
    loader.load("convert.cells", "convert.quotes", "convert.spellings", "convert.unquoted")
    reading = ReadOptions(**{name: given[name] for name in ReadOptions._fields if name in given})
    chosen = {name: given[name] for name in ("decimal", "date_order")}
    saved = None
    if given["initial"]:
        from pyvw_cli.tools.table.encoder_file import load

        saved = load(given["initial"])
    log = saved[0].log if saved else _log_columns(given)
    if not log:
        source = functools.partial(
            TableSource, given["table"], given["label_file"], reading, chosen
        )
        return _write(source, given, saved)
    from pyvw_cli.tools.table.logs import LogSource

    if _output_format(given) != "vw" or given["plot"] or given["label_file"]:
        raise UsageError("a bandit's log becomes vw lines, and takes no --plot or --label-file")
    is_ready = saved or os.path.isdir(given["table"])
    with (contextlib.nullcontext if is_ready else rereadable)(given["table"]) as path:
        _write(functools.partial(LogSource, log, path, None, reading, chosen), given, saved)


def _log_columns(given: dict[str, Any]) -> LogColumns | None:
    cost, is_reward = given["cost"] or given["reward"], bool(given["reward"])
    return LogColumns(given["action"], cost, given["probability"], is_reward) if cost else None


def _write(open_source: Callable[..., TableSource], given: dict[str, Any], saved: Saved) -> None:
    with committing_together(), Output(given["output"], durable=False) as output:
        # Output that can be taken back spares most files a reading that only checks them.
        start = 0 if given["fit_only"] else rewind_point(output)
        source = open_source(optimistic=start is not None)
        try:
            _convert(source, output, given, saved)
        except NoRowsError as error:
            needs_rows = given["final"] or given["plot"] or given["label_file"]
            if needs_rows or _output_format(given) == "parquet" or would_replace(given["output"]):
                raise
            note(str(error))
        except BadCellError:
            if start is None or not source.is_provisional:
                raise
            note("the first rows were no guide to the rest; reading the whole table first")
            if not given["fit_only"]:
                rewind(output, start)
            _convert(open_source(), output, given, saved)


def _convert(source: TableSource, output: Output, given: dict[str, Any], saved: Saved) -> None:
    row_map = None
    if given["plot"]:
        from pyvw_cli.tools.table.map_plot import RowMap

        row_map = RowMap(given["plot"], given["plot_method"])
    rows: Iterable[FieldBatch]
    if saved:
        plan, encoder = saved
        source.follow(plan)
        rows = source.rows()
    else:
        choices = ColumnOptions(**{name: given[name] for name in ColumnOptions._fields})
        plan, summary = source.decide(choices)
        messages.report(summary)
        encoder, rows = Encoder(plan.fields()), source.rows()
        if given["encode"] != Encoder.name:
            from pyvw_cli.tools.table.fitting import fit

            encoder, rows = fit(given["encode"], encoder.fields, rows, given["dimensions"])
    if row_map:
        rows = row_map.watching(rows)
    if not given["fit_only"]:
        writers.write(_output_format(given), output, plan, encoder, rows)
    elif row_map or not source.row_count:
        deque(rows, 0)
    if not given["initial"]:
        source.check_positives(is_saved=bool(given["final"]))
    if row_map:
        row_map.save(plan, encoder)
    if given["final"]:
        from pyvw_cli.tools.table.encoder_file import save

        save(given["final"], plan._replace(negative=source.negatives()), encoder)
    source.report()
    messages.report(f"{source.row_count:,} rows; encoding: {encoder.describe()}")


def _output_format(given: dict[str, Any]) -> str:
    ending = os.path.splitext(given["output"])[1][1:].lower()
    return given["output_format"] or (ending if ending in ("csv", "parquet") else "vw")
