"""Parquet."""

import contextlib
import tempfile
from collections.abc import Iterator
from typing import Any

from pyarrow import parquet

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import Column, as_text, column_of, list_cell, pa
from pyvw_cli.readers.tables.rows import TableReader
from pyvw_cli.readers.tables.stream import BLOCK_SIZE, Stream


class ParquetTable(TableReader):
    def __init__(self, stream: Stream) -> None:
        self.source = stream.name
        file: Any = stream.seekable_file()
        if file is None:  # the format is read from its end
            file = tempfile.TemporaryFile()  # noqa: SIM115
            file.writelines(stream.blocks())
        with self._naming_errors():
            self._file = parquet.ParquetFile(file, buffer_size=1 << 16, pre_buffer=False)
        # pandas stores a shuffled or filtered frame's row numbers under such a name.
        names = self._file.schema_arrow.names
        self.names = [name for name in names if not name.startswith("__index_level_")]
        texts = ("string", "large_string", "string_view", "dictionary")
        self.typed = frozenset(
            field.name for field in self._file.schema_arrow if not str(field.type).startswith(texts)
        )

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        layout = self._file.metadata
        size = sum(layout.row_group(at).total_byte_size for at in range(layout.num_row_groups))
        rows = max(1, min(8192, BLOCK_SIZE * layout.num_rows // (size + 1)))
        with self._naming_errors():
            for batch in self._file.iter_batches(rows, columns=names, use_threads=False):
                yield [self._spelled(batch[name], name) for name in names]

    def _spelled(self, values: Any, name: str) -> Column:
        with self._naming_errors(f"column '{name}' of "):
            if not pa.types.is_nested(values.type):
                return as_text(values)
            cells = values.to_pylist()
            if name in self.single_valued or not hasattr(values.type, "value_type"):
                raise self.not_single(name, str(cells[0]))
            lists = values.cast(pa.list_(pa.string())).to_pylist()
            return column_of(
                "" if cell is None else list_cell(filter(None, cell)) for cell in lists
            )

    @contextlib.contextmanager
    def _naming_errors(self, part: str = "") -> Iterator[None]:
        try:
            yield
        except (pa.ArrowException, OSError) as error:
            cause = str(error).partition("\n")[0]
            raise DataError(f"cannot read {part}{self.source}: {cause}") from error
