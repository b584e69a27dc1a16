"""JSON objects as rows: one on each line, or laid out freely, as in an array."""

import codecs
import contextlib
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.pipeline import map_in_order
from pyvw_cli.readers.tables.arrow import Column, column_of, list_cell, pa, spelled
from pyvw_cli.readers.tables.rows import NoRowsError, TableReader, excerpt, name_key
from pyvw_cli.readers.tables.stream import Stream, decode
from pyvw_cli.readers.text import LONGEST_LINE

Record = dict[str, Any]
Block = bytearray | list[Record]  # whole lines, or records that are parsed already

_SAMPLE_SIZE = 1 << 16
_GAP = re.compile(r"[\s,\[\]]*")
_ARROW_TYPES = {int: pa.int64(), bool: pa.bool_()}


class _Decimal(str):
    """A number with a fraction, as it was written."""


_DECODER = json.JSONDecoder(strict=False, parse_float=_Decimal, parse_constant=_Decimal)


class JsonTable(TableReader):
    """Any record may bring a new key. `key_scan`, a second copy of the stream, finds them all."""

    def __init__(self, stream: Stream, key_scan: Stream | None = None) -> None:
        self.source, self.has_open_schema = stream.name, key_scan is None
        blocks = self._blocks_of(stream)
        first = next(blocks, bytearray())
        self._blocks = itertools.chain([first], blocks)
        self._examples: Record = {}
        if isinstance(first, bytearray):
            first = first[: first.find(b"\n", _SAMPLE_SIZE) + 1 or None]
        for block in self._blocks_of(key_scan) if key_scan else [first]:
            for record in self._records(block):
                for key, value in record.items():
                    if self._examples.get(key) is None:
                        self._examples[key] = value
        if key_scan and not self._examples:
            raise NoRowsError(self.source)
        by_key = {name_key(name): name for name in reversed(self._examples)}
        self.names = [name for name in self._examples if by_key[name_key(name)] == name]
        self.typed = frozenset(n for n in self.names if type(self._examples[n]) in (int, _Decimal))

    def _blocks_of(self, stream: Stream) -> Iterator[Block]:
        if re.match(rb"\s*(\[|\{\s*[\r\n])", stream.head):
            return self._free_form(stream)
        return stream.chunks()

    def _free_form(self, stream: Stream) -> Iterator[list[Record]]:
        """The json module parses each record. Only brackets and commas may stand between them."""
        text, depth, failure = "", 0, None
        decoder = codecs.getincrementaldecoder("utf-8")()
        for block in stream.blocks():
            try:
                text += decoder.decode(block)
            except UnicodeDecodeError as error:
                decode(error.object, self.source)
            records, at, failure = [], 0, None
            while gap := _GAP.match(text, at):
                depth, at = depth + gap[0].count("[") - gap[0].count("]"), gap.end()
                if at == len(text):
                    break
                if text[at] != "{":
                    raise self._bad_record(text[at:], "not an object")
                try:
                    record, at = _DECODER.raw_decode(text, at)
                except (ValueError, RecursionError) as error:  # perhaps only cut by the block's end
                    failure = error
                    break
                records.append(record)
            text = text[at:]
            if records:
                yield records
            if len(text) > LONGEST_LINE:
                break
        if failure:
            raise self._bad_record(text, getattr(failure, "msg", "too large"))
        if depth:
            raise DataError(
                f"{self.source}: its JSON array is never closed; is the file cut short?"
            )

    def _records(self, block: Block) -> Iterator[Record]:
        if isinstance(block, list):
            yield from block
            return
        for line in filter(bytearray.strip, block.splitlines()):
            text = decode(line, self.source)
            try:
                record = _DECODER.decode(text.lstrip("\ufeff"))
            except (ValueError, RecursionError) as error:
                raise self._bad_record(text, getattr(error, "msg", "too large")) from error
            if not isinstance(record, dict):
                raise self._bad_record(text, "not an object")
            yield record

    def _bad_record(self, text: str, cause: str) -> DataError:
        return DataError(
            f"{self.source}: bad JSON ({cause}): {excerpt(text)}\n"
            "each row is an object: on a line of its own, or in one array of them all"
        )

    def read(self, names: list[str]) -> Iterator[list[Column]]:
        def parse(block: Block) -> list[Column]:
            if isinstance(block, bytearray) and (columns := self._parse_with_arrow(block, names)):
                return columns
            records = list(self._records(block))
            return [column_of(self._cells(records, name)) for name in names]

        return map_in_order(parse, self._blocks)

    def _parse_with_arrow(self, chunk: bytearray, names: list[str]) -> list[Column]:
        """No columns if the lines need more than Arrow's one type and one spelling for a key."""
        from pyarrow import json as arrow_json

        types = _ARROW_TYPES | {_Decimal: pa.float64()}
        schema = pa.schema((n, types.get(type(self._examples.get(n)), pa.string())) for n in names)
        layout = arrow_json.ParseOptions(schema, unexpected_field_behavior="ignore")
        whole = arrow_json.ReadOptions(use_threads=False, block_size=len(chunk) + 1)
        with contextlib.suppress(pa.ArrowInvalid):
            table = arrow_json.read_json(pa.py_buffer(chunk), whole, layout)
            table.validate(full=True)
            gaps = [name for name in names if table[name].null_count]
            if not any(name in self.required or _has_other_case(chunk, name) for name in gaps):
                return [spelled(table[name]) for name in names]
        return []

    def _cells(self, records: Iterable[Record], name: str) -> Iterator[str]:
        for record in records:
            key = name
            if name not in record:
                key = next((own for own in record if name_key(own) == name_key(name)), name)
            if key not in record and name in self.required:
                raise DataError(
                    f"{self.source}: a record has no key '{name}': {excerpt(json.dumps(record))}\n"
                    "name the key with --text, or give it the value null if there is no text"
                )
            yield self._cell(record.get(key), name)

    def _cell(self, value: Any, name: str) -> str:
        if isinstance(value, _Decimal):
            return "" if value == "NaN" else str(value)
        if isinstance(value, str):
            return value.encode(errors="replace").decode()  # half an emoji, in a text cut short
        if isinstance(value, list) and name not in self.single_valued:
            return list_cell(self._cell(item, name) for item in value)
        if isinstance(value, list | dict):
            raise self.not_single(name, json.dumps(value))
        return "" if value is None else json.dumps(value)


def _has_other_case(chunk: bytearray, key: str) -> bool:
    others = {key.lower(), key.title(), key.upper()} - {key}
    return any(f'"{other}"'.encode() in chunk for other in others)
