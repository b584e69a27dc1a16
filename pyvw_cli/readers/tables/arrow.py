"""Arrow, loaded quickly, and its string columns as kernels see them."""

import ast
import contextlib
import importlib
import json
import re
import sys
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

from pyvw_cli.core.errors import require
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.cells import SLACK, Cells

Column = Any  # a pyarrow string array with no nulls: a missing cell is empty

_ITEM = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?[0-9]+"""
_INTERVAL = re.compile(r"\[-?[0-9]+,-?[0-9]+]")  # the first class that R's cut() makes
_LIST = re.compile(rf"\[(?:\s*(?:{_ITEM})\s*,?)*+\s*\]")


def _import_arrow() -> tuple[Any, Any]:
    """Arrow does without NumPy and pandas if it must. Loading them outlasts a small job."""
    hidden = [] if "numpy" in sys.modules else ["numpy", "pandas", "cloudpickle"]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        command = "".join(sys.argv[1:2])
        arrow = require("pyarrow", command if command in ("table", "text") else "fit")
        arrow.scalar("")  # the first value whose type it infers makes it look for pandas
        # The core of pyarrow.compute, without building hundreds of wrappers first.
        return arrow, importlib.import_module("pyarrow._compute")
    finally:
        for name in hidden:
            del sys.modules[name]


pa, _functions = _import_arrow()


def compute(function: str, *arguments: Any) -> Any:
    return _functions.call_function(function, list(arguments))


def cast(values: Any, to: Any) -> Any:
    return _functions.call_function("cast", [values], _functions.CastOptions.safe(to))


def column_of(texts: Iterable[str]) -> Column:
    return pa.array(texts, pa.string())


def as_text(values: Any) -> Column:
    """Any Arrow array of single values, spelled out."""
    if isinstance(values, pa.ChunkedArray):
        values = values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()
    if values.type != pa.string():
        values = cast(values, pa.string())
    return compute("coalesce", values, pa.scalar("")) if values.null_count else values


def spelled(values: Any) -> Column:
    """Like `as_text`, but as a CSV file of the same rows has them: no NaN, and ids in full."""
    if pa.types.is_dictionary(values.type):
        values = values.dictionary_decode()
    if pa.types.is_timestamp(values.type) and values.type.tz:
        return _local_times(values)
    column = as_text(values)
    if pa.types.is_floating(values.type):
        content = bytes(text_of(column))
        if b"+" in content or b"nan" in content:
            return map_cells(column, _spelled_float)
    return column


def _spelled_float(cell: str) -> str:
    if "+" in cell and abs(float(cell)) <= 2**53:
        return repr(float(cell)).removesuffix(".0")
    return "" if cell == "nan" else cell


def _local_times(values: Any) -> Column:
    """Arrow would need the system's time-zone database. Python falls back on the tzdata package."""
    zone = pa.lib.string_to_tzinfo(values.type.tz) if values.type.tz != "UTC" else UTC

    def local(cell: str) -> str:
        with contextlib.suppress(ValueError, OverflowError):  # empty, or past the year 9999
            return str(datetime.fromisoformat(cell + "Z").astimezone(zone))
        return cell

    return map_cells(as_text(values.view(pa.timestamp(values.type.unit))), local)


def list_cell(items: Iterable[str]) -> str:
    """A cell that holds several values, such as the classes of one row."""
    return json.dumps(list(items), ensure_ascii=False)


def list_items(cell: str) -> list[str] | None:
    """The values, if the cell is a list as JSON, Python or NumPy writes one."""
    if not _LIST.fullmatch(cell) or _INTERVAL.fullmatch(cell):
        return None
    with contextlib.suppress(ValueError):
        return [str(item).encode(errors="replace").decode() for item in json.loads(cell)]
    with contextlib.suppress(ValueError, SyntaxError):
        return [str(ast.literal_eval(item)) for item in re.findall(_ITEM, cell)]
    return None


def distinct(column: Column) -> tuple[list[str], Any]:
    """The different cells in order of appearance, and each row's index among them."""
    encoded = compute("dictionary_encode", column)
    return encoded.dictionary.to_pylist(), encoded.indices


class CellError(ValueError):
    """What is wrong with a cell. Whoever knows the file and the column adds those."""

    row = 0


def map_distinct(column: Column, function: Callable[[str], Any]) -> tuple[list[Any], Any]:
    """The function's result for each different cell, and each row's index among those."""
    cells, codes = distinct(column)
    results: list[Any] = []
    try:
        for cell in cells:
            results.append(function(cell))
    except CellError as error:
        error.row = codes.to_pylist().index(len(results))
        raise
    return results, codes


def map_cells(column: Column, function: Callable[[str], str]) -> Column:
    results, codes = map_distinct(column, function)
    return compute("take", column_of(results), codes)


class BufferSpan(Span[Any]):
    """Part of an Arrow buffer, for a kernel. Unlike its base class, it can view read-only ones."""

    def __init__(self, element: Any, buffer: Any, start: int = 0, length: int | None = None):
        self.element, self.memory = element, buffer
        self.item_size = 1 if element is U8 else 4
        self.address = buffer.address + start * self.item_size
        self.length = buffer.size // self.item_size if length is None else length


def cells_of(column: Column) -> Cells:
    """Valid for as long as the caller holds the column."""
    return Cells(*addresses(column))


def addresses(column: Column) -> tuple[tuple[int, int], tuple[int, int]]:
    """Where the offsets and the text are, and their lengths: a record's form for two spans."""
    _, offsets, text = column.buffers()
    place = offsets.address + 4 * column.offset, len(column) + 1
    return place, (text.address, text.size) if text else (0, 0)


def new_cells(rows: int, size: int) -> Cells:
    """Room for a kernel's result."""
    cells = Cells()
    cells.offsets = BufferSpan(U32, pa.allocate_buffer(4 * (rows + 1)))
    cells.text = BufferSpan(U8, pa.allocate_buffer(size + SLACK))
    return cells


def column_from(cells: Cells) -> Column:
    rows = len(cells.offsets) - 1
    return pa.StringArray.from_buffers(rows, cells.offsets.memory, cells.text.memory)


def text_of(column: Column) -> memoryview:
    """The bytes of all the cells."""
    _, offsets, text = column.buffers()
    bounds = memoryview(offsets)[: 4 * (column.offset + len(column) + 1)].cast("i")
    return memoryview(text or b"")[bounds[column.offset] : bounds[-1]]
