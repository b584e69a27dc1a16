"""JSON Lines: one object a line."""

import itertools
import json
from collections.abc import Iterator
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import Column, as_text, column_of, pa
from pyvw_cli.readers.tables.rows import Table, excerpt, map_in_order
from pyvw_cli.readers.tables.stream import Stream, decode, lines_end

_SAMPLE_SIZE = 1 << 16


class JsonLinesTable(Table):
    def __init__(self, stream: Stream) -> None:
        self.source, self._stream = stream.name, stream
        self._chunks = stream.chunks(lines_end)
        self._first = next(self._chunks, bytearray())
        sample = self._first[: self._first.find(b"\n", _SAMPLE_SIZE) + 1 or None]
        self._examples: dict[str, Any] = {}
        for record in self._records(sample):
            for key, value in record.items():
                if self._examples.get(key) is None:
                    self._examples[key] = value
        self.names = list(self._examples)
        if not self.names:
            raise DataError(f"{self.source} has no rows")

    def _records(self, chunk: bytearray, **options: Any) -> Iterator[dict[str, Any]]:
        parse = json.JSONDecoder(strict=False, **options).decode
        for line in filter(bytearray.strip, chunk.splitlines()):
            text = decode(line, self.source)
            try:
                record = parse(text)
            except (ValueError, RecursionError) as error:
                raise self._bad_line(text, getattr(error, "msg", "too large")) from error
            if not isinstance(record, dict):
                raise self._bad_line(text, "not an object")
            yield record

    def _bad_line(self, line: str, cause: str) -> DataError:
        return DataError(
            f"{self.source}: bad JSON ({cause}): {excerpt(line)}\n"
            "JSON Lines has one whole object on each line, and no array around them"
        )

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        from pyarrow import json as arrow_json

        kinds = {int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
        schema = pa.schema(
            (name, kinds.get(type(self._examples[name]), pa.string())) for name in names
        )
        layout = arrow_json.ParseOptions(schema, unexpected_field_behavior="ignore")

        def parse(chunk: bytearray) -> list[Column]:
            whole = arrow_json.ReadOptions(use_threads=False, block_size=len(chunk) + 1)
            try:
                table = arrow_json.read_json(pa.py_buffer(chunk), whole, layout)
                table.validate(full=True)
            except pa.ArrowInvalid:
                # Arrow wants one type for a key, where JSON allows any, and it names no bad line.
                records = list(self._records(chunk, parse_float=str))
                return [column_of(self._cell(row, name) for row in records) for name in names]
            return [as_text(table[name]) for name in names]

        return map_in_order(parse, itertools.chain([self._first], self._chunks))

    def _cell(self, record: dict[str, Any], name: str) -> str:
        value = record.get(name)
        if isinstance(value, list | dict):
            shown = excerpt(json.dumps(value))
            raise DataError(f"{self.source}: '{name}' should hold one value, but holds {shown}")
        if isinstance(value, str):
            return value.encode(errors="replace").decode()  # half an emoji, in a text cut short
        return "" if value is None else json.dumps(value)
