"""A fitted model's replies to a daemon's clients: one JSON object a line, each way."""

import json
from collections.abc import Iterator
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.arrow import Column, column_of
from pyvw_cli.readers.tables.rows import RecordBatch, TableReader, excerpt, name_key
from pyvw_cli.tools.fitting.inputs.reading import SourceOptions, follow
from pyvw_cli.tools.fitting.model import FittedModel
from pyvw_cli.tools.fitting.predicting import PredictOptions, predict_batch
from pyvw_cli.tools.table.source import ProfiledFile, with_blanks
from pyvw_cli.tools.table.writers import json_lines

_SOURCE = "the request"


class _BlankRow(TableReader):
    """Stands in for a file, so that no client's cells decide how another's are read."""

    def __init__(self, names: list[str]) -> None:
        self.source, self.names = _SOURCE, names

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        yield [column_of([""]) for _ in names]


class JsonAnswerer:
    def __init__(self, model: FittedModel, options: PredictOptions) -> None:
        options.check(model.target)
        self._model, self._options, schema = model, options, model.schema
        self._mark = schema.plan.decimal_mark or "."
        blank = ProfiledFile(lambda: _BlankRow(schema.names), is_rereadable=False)
        self._reader = follow(schema, blank, SourceOptions(decimal=self._mark))
        self._decoder = json.JSONDecoder(strict=False, parse_float=_Digits, parse_int=_Digits)
        self._replies([[""] * len(schema.names)])  # builds what the first client would wait for
        self.longest_reply = 100 + sum(60 + 6 * len(name) for name in model.target.classes)

    def answer(self, lines: list[bytes]) -> list[bytes]:
        """One reply for each line. It is empty for a blank one."""
        replies, rows = [b""] * len(lines), {}
        for at, line in enumerate(lines):
            try:
                if line.strip():
                    rows[at] = self._cells(line)
            except DataError as error:
                replies[at] = _error_reply(error)
        for at, reply in zip(rows, self._replies(list(rows.values())), strict=True):
            replies[at] = reply
        return replies

    def _cells(self, line: bytes) -> list[str]:
        try:
            record = self._decoder.decode(line.decode("utf-8-sig"))
        except (ValueError, RecursionError) as error:
            raise DataError(
                f"bad JSON: {getattr(error, 'msg', 'not UTF-8, or too deep')}"
            ) from None
        if not isinstance(record, dict):
            raise DataError("bad JSON: not an object")
        cells = []
        for column in self._model.schema.plan.inputs:
            key: str | None = column.name
            if key not in record:
                key = next((own for own in record if _is_alike(own, column.name)), None)
            if key is None:
                raise DataError(f"no key {excerpt(column.name)}; send null if it has no value")
            cells.append(self._cell(record[key], column.name, column.kind == "number"))
        return cells

    def _cell(self, value: Any, name: str, is_number: bool) -> str:
        if isinstance(value, list | dict):
            raise DataError(f"{excerpt(name)} should hold one value")
        if isinstance(value, _Digits) and is_number:
            return value.replace(".", self._mark)
        if isinstance(value, str):
            return value.encode(errors="replace").decode()
        return "" if value is None or value != value else json.dumps(value)

    def _replies(self, rows: list[list[str]]) -> list[bytes]:
        """A batch with a bad cell is halved until the cell stands alone."""
        if not rows:
            return []
        schema = self._model.schema
        columns = dict(zip(schema.names, map(column_of, zip(*rows, strict=True)), strict=True))
        batch = with_blanks(RecordBatch(columns, len(rows), 0, _SOURCE), schema.missing)
        try:
            table = predict_batch(self._model, self._reader, batch, self._options)
        except DataError as error:
            half = len(rows) // 2
            if not half:
                return [_error_reply(error)]
            return self._replies(rows[:half]) + self._replies(rows[half:])
        return bytes(json_lines(table)).splitlines(keepends=True)


class _Digits(str):
    """A JSON number, as it was written."""


def _is_alike(key: str, name: str) -> bool:
    return name_key.__wrapped__(key) == name_key(name)  # clients' keys must not fill its cache


def _error_reply(error: DataError) -> bytes:
    message = str(error).partition("\n")[0].removeprefix(f"{_SOURCE}, row 1, ")
    return json.dumps({"error": message}).encode() + b"\n"
