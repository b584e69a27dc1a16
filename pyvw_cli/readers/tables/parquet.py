"""Parquet: one file, or a folder of them as Spark, Dask and Hive write one."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from pyarrow import parquet

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import Column, column_of, list_cell, pa, spelled
from pyvw_cli.readers.tables.documents import files_under
from pyvw_cli.readers.tables.rows import NoRowsError, TableReader
from pyvw_cli.readers.tables.stream import BLOCK_SIZE, Stream

_TEXT_TYPES = ("string", "large_string", "string_view", "dictionary", "binary", "null")


class Fragment(NamedTuple):
    name: str
    file: Any  # a path, or an open file
    partition: dict[str, str]  # the cells that its folders' names give every row


def open_file(stream: Stream) -> TableReader:
    file: Any = stream.seekable_file()
    if file is None:  # the format is read from its end
        file = tempfile.TemporaryFile()  # noqa: SIM115
        file.writelines(stream.blocks())
    return ParquetTable(stream.name, [Fragment(stream.name, file, {})])


def open_folder(folder: str) -> TableReader:
    if os.path.isdir(os.path.join(folder, "_delta_log")):
        raise DataError(f"{folder} is a Delta table, whose files hold deleted rows too; export it")
    fragments = []
    for path in sorted(files_under(folder), key=_natural_order):
        *folders, file = os.path.relpath(path, folder).split(os.sep)
        if any(name.startswith("_") and "=" not in name for name in (*folders, file)):
            continue  # such as _SUCCESS and _metadata
        pairs = (map(unquote, name.split("=", 1)) for name in folders if "=" in name)
        partition = {key: cell.replace("__HIVE_DEFAULT_PARTITION__", "") for key, cell in pairs}
        fragments.append(Fragment(path, path, partition))
    if not fragments:
        raise NoRowsError(folder)
    return ParquetTable(folder, fragments)


def _natural_order(path: str) -> list[str]:
    """Dask's part.10 comes after its part.9."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", path)]


class ParquetTable(TableReader):
    """Its columns are those of all the fragments."""

    def __init__(self, source: str, fragments: list[Fragment]) -> None:
        self.source, self._fragments = source, fragments
        self.names, typed = [], set()
        for fragment in fragments:
            with _opened(fragment) as file:
                schema = file.schema_arrow
            # pandas stores a shuffled or filtered frame's row numbers under such a name.
            own = [name for name in schema.names if not name.startswith("__index_level_")]
            known = set(self.names)
            self.names += [name for name in own if name not in known]
            self.names += [name for name in fragment.partition if name not in {*known, *own}]
            typed |= {field.name for field in schema if not str(field.type).startswith(_TEXT_TYPES)}
        self.typed = frozenset(typed)

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        for fragment in self._fragments:
            with _opened(fragment) as file:
                layout, own = file.metadata, set(file.schema_arrow.names)
                groups = map(layout.row_group, range(layout.num_row_groups))
                size = sum(group.total_byte_size for group in groups)
                rows = max(1, min(8192, BLOCK_SIZE * layout.num_rows // (size + 1)))
                stored = [name for name in names if name in own] or file.schema_arrow.names[:1]
                for batch in file.iter_batches(rows, columns=stored, use_threads=False):
                    yield [
                        self._cells(batch[name], name)
                        if name in own
                        else column_of([fragment.partition.get(name, "")] * len(batch))
                        for name in names
                    ]

    def _cells(self, values: Any, name: str) -> Column:
        with _naming_errors(f"column '{name}' of {self.source}"):
            if not pa.types.is_nested(values.type):
                return spelled(values)
            if name in self.single_valued or not hasattr(values.type, "value_type"):
                raise self.not_single(name, str(values[0].as_py()))
            lists = values.cast(pa.list_(pa.string())).to_pylist()
            return column_of("" if row is None else list_cell(filter(None, row)) for row in lists)


@contextlib.contextmanager
def _opened(fragment: Fragment) -> Iterator[Any]:
    with (
        _naming_errors(f"{fragment.name} as Parquet"),
        parquet.ParquetFile(
            fragment.file,
            buffer_size=1 << 16,
            pre_buffer=False,
            page_checksum_verification=True,
            coerce_int96_timestamp_unit="ms",  # in nanoseconds, years past 2262 wrap around
        ) as file,
    ):
        yield file


@contextlib.contextmanager
def _naming_errors(what: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, KeyError) as error:  # the last for an unknown time zone
        cause = str(error).partition("\n")[0]
        raise DataError(f"cannot read {what}: {cause}") from error
