"""Writes encoded rows as vw lines, CSV or Parquet."""

import io
import itertools
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import Output
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.core.streams import BlockingWriter
from pyvw_cli.readers.tables.arrow import Column, as_text, cells_of, map_cells, pa, text_of
from pyvw_cli.tools.converting.labels import label_words, line_start
from pyvw_cli.tools.converting.lines import LinePart, join, word
from pyvw_cli.tools.table.encoders import Encoder, OneHot
from pyvw_cli.tools.table.fields import FieldBatch
from pyvw_cli.tools.table.numbers import as_floats, without_empty
from pyvw_cli.tools.table.plan import Plan

_CELLS_AT_ONCE = 1 << 21
_FORMULA = re.compile(r"(?![-+][0-9.]+$)[-=+@\t\r＝＋－＠]")
_may_start_formula = Kernel("convert.spellings.may_start_formula")
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def write(
    format: str, output: Output, plan: Plan, encoder: Encoder, rows: Iterable[FieldBatch]
) -> None:
    is_sparse = format == "vw" and isinstance(encoder, OneHot)
    width = len(encoder.fields) if is_sparse else encoder.width or 1
    # A slice costs some calls for each field of vw lines, or for each column of the other formats.
    min_rows = 256 * len(encoder.fields) // width if format == "vw" else 256
    size = max(min_rows, _CELLS_AT_ONCE // width, 1)
    slices = (part for batch in rows for part in batch.in_slices(size))
    if format == "vw":
        for lines in map_in_order(lambda part: _vw_lines(plan, encoder, part), slices):
            output.write(lines)
        return
    tables = map_in_order(lambda part: _table(plan, encoder, part), slices)
    write_tables(format, output, tables)


def write_tables(format: str, output: Output, tables: Iterator[Any]) -> None:
    """Arrow tables of one schema, as one file."""
    {"csv": _write_csv, "jsonl": _write_json, "parquet": _write_parquet}[format](output, tables)


def _vw_lines(plan: Plan, encoder: Encoder, rows: FieldBatch) -> memoryview:
    labels = rows.labels
    if labels is not None and not plan.has_number_labels:
        labels = label_words(labels)
    namespaces: dict[str, list[LinePart]] = {}
    for namespace, part in encoder.parts(rows.fields):
        namespaces.setdefault(namespace, []).append(part)
    parts = line_start(labels, rows.weights, rows.tags)
    for at, (namespace, features) in enumerate(namespaces.items()):
        parts += LinePart((" |" if at else "|") + word(namespace)), *features
    return text_of(join([*parts, LinePart("\n")], rows.size))


def _table(plan: Plan, encoder: Encoder, rows: FieldBatch) -> Any:
    columns = []
    if rows.labels is not None and plan.label:
        typed = as_floats if plan.has_number_labels else without_empty
        columns.append((plan.label.name or "label", typed(rows.labels)))
    if rows.weights is not None and plan.weight:
        columns.append((plan.weight, as_floats(rows.weights)))
    if rows.tags is not None and plan.tag:
        columns.append((plan.tag, rows.tags))
    names, arrays = zip(*columns, *encoder.columns(rows.fields), strict=True)
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise DataError(f"the output would have {count} columns named '{name}'; rename one")
    return pa.table(list(arrays), names=list(names))


def _inert(cell: str) -> str:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    return "'" + cell if _FORMULA.match(cell) else cell


def _inert_column(column: Any) -> Column:
    cells = as_text(column)
    may_start = _may_start_formula(cells_of(cells))
    return without_empty(map_cells(cells, _inert) if may_start else cells)


def _write_csv(output: Output, tables: Iterator[Any]) -> None:
    from pyarrow import csv

    def spell(numbered: tuple[int, Any]) -> Any:
        at, table = numbered
        columns = [_inert_column(c) if c.type == pa.string() else c for c in table.columns]
        text = pa.BufferOutputStream()
        safe = pa.table(columns, names=list(map(_inert, table.column_names)))
        csv.write_csv(safe, text, csv.WriteOptions(include_header=at == 0))
        return text.getvalue()

    for text in map_in_order(spell, enumerate(tables)):
        output.write(memoryview(text))


def json_lines(table: Any) -> memoryview:
    """An object for each row. Its numbers must be finite."""
    parts = []
    for at, (name, values) in enumerate(zip(table.column_names, table.columns, strict=True)):
        cells = as_text(values)
        key = f"{', ' if at else '{'}{json.dumps(name, ensure_ascii=False)}: "
        parts.append(
            LinePart(key, map_cells(cells, _quoted) if values.type == pa.string() else cells)
        )
    return text_of(join([*parts, LinePart("}\n")], table.num_rows))


def _write_json(output: Output, tables: Iterator[Any]) -> None:
    for text in map_in_order(json_lines, tables):
        output.write(text)


def _write_parquet(output: Output, tables: Iterator[Any]) -> None:
    from pyarrow import parquet

    first = next(tables)
    with io.BufferedWriter(BlockingWriter(output.descriptor, "w", closefd=False)) as file:
        writer = parquet.ParquetWriter(file, first.schema)
        try:
            for table in itertools.chain([first], tables):
                writer.write_table(table)
        except BaseException:
            # With no footer, nobody can take the rows so far for all of them.
            writer.is_open = False
            raise
        writer.close()
