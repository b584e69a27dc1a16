"""Reads a file of labels or predictions into arrays."""
# ruff: noqa: E501

import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.classes import MAX_CLASSES
from pyvw_cli.readers import parser as parsers
from pyvw_cli.readers.text import Chunk, LineTooLongError, TextReader, chunk_bytes, display_name
from pyvw_cli.tools.evaluation.columns import ClassScores, Column
from pyvw_cli.tools.evaluation.events import refuse_events
from pyvw_cli.tools.evaluation.layout import (
    SAMPLE_LINES,
    ColumnLayout,
    find_layout,
    has_lone_header,
    lines_of,
)
from pyvw_kernels.memory import F32, F64, U8, U32, Span, c_type
from pyvw_kernels.records import columns as records
from pyvw_kernels.records.batch import SLACK, Batch
from pyvw_kernels.records.parsing import BAD_WEIGHT, DECIMAL_COMMA, NO_BAR, Parser

_read = Kernel("parsing.columns.read_column")
UNIT = _read.unit

_ELEMENTS = {
    "numbers": F64,
    "spellings": U8,
    "name_ids": U32,
    "weights": F32,
    "absences": U8,
    "tag_hashes": U32,
}
_FIRST_CAPACITY = 1 << 24  # memory is taken only where it is written
_MAX_NAME_BYTES = 1 << 27
_LINE = re.compile(rb"(?:^|(?<=[\r\n]))[ \t]*(?!-?nan\s)\S[^\r\n]*")  # but those of skipped rows
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_LISTED = re.compile(rb"(.+):[-+]?(?:[\d.]+(?:[eE][-+]?\d+)?%?|nan|inf)")
_EXPLANATIONS = parsers.EXPLANATIONS | {
    NO_BAR: ("{} is not a label", "a line is one label, or `LABEL | features`, or a # comment"),
    DECIMAL_COMMA: ("{} has a comma", "write decimals with a point; only eval --task multilabel reads the lists of --multilabel_oaa"),
    BAD_WEIGHT: (parsers.EXPLANATIONS[BAD_WEIGHT][0], "begin a tag with '; only eval --task costs reads the labels of --csoaa"),
    records.NOT_A_PREDICTION: ("{} is not a prediction and a tag", "LABELS come first, then PREDICTIONS"),
    records.NOT_FINITE: ("{} is not a finite number", "fix the line, or remove it from both files; if it names a class, rename that"),
    records.UNEVEN_LIST: ("at {}, the classes are not those of the first lines", "is the file whole?"),
    records.TOO_MANY_NAMES: ("{} is one class name too many", f"the limit is {MAX_CLASSES:,}"),
}  # fmt: skip


def chunks(path: str) -> Iterator[Chunk]:
    """Each lasts until the next is asked for."""
    reader, chunk = TextReader(path), Chunk()
    try:
        for number in itertools.count():
            if not reader.read(chunk, chunk_bytes()):
                return
            if number == 0:
                refuse_events(reader.name, chunk)
            yield chunk
    finally:
        reader.close()


class ColumnReader:
    def __init__(self, path: str, *, are_labels: bool) -> None:
        self.name, self._path, self._are_labels = display_name(path), path, are_labels
        self.record = records.ColumnArrays()
        self._names = records.ClassNames()
        self._names.ends = Span(U32, MAX_CLASSES + 1)
        self._names.slots = Span(U32, 2 * MAX_CLASSES)
        self._names.letters = Span(U8, _MAX_NAME_BYTES)
        self._arrays: dict[str, np.ndarray] = {}
        self._parser, self._scratch = Parser(hashes_digits=True, label_words=3), Batch()
        self._form_is_known, self._next_line = are_labels, 1
        self._first_row = self.bad_lines = 0
        self.layout: ColumnLayout | None = None
        self.is_vw_file = self.has_two_numbers = False
        self._reserve(0)

    def read(self, is_excused: Callable[[int], bool] | None = None) -> None:
        """A bad line is an error, unless its row `is_excused`."""
        source = chunks(self._path)
        try:
            for chunk in itertools.chain([self._read_head(source)], source):
                if self.layout:
                    text = bytes(chunk.text.first(chunk.size))
                    place = self.name, self._next_line
                    chunk.fill(self.layout.rewrite(text, *place, are_labels=self._are_labels))
                self.add(chunk, is_excused)
        except LineTooLongError as error:
            raise DataError(f"{self.name}:{self._next_line}: {error}") from None

    def _read_head(self, source: Iterator[Chunk]) -> Chunk:
        """Enough lines to tell the layout by, however slowly a pipe brings them."""
        text, head = b"", Chunk()
        for chunk in source:
            text = (text + bytes(chunk.text.first(chunk.size))).removeprefix(_BYTE_ORDER_MARK)
            if len(_first_lines(text)) == SAMPLE_LINES:
                break
        sample = _first_lines(text)
        lines = lines_of(b"\n".join(sample))
        self.is_vw_file = any("|" in line for line in lines)
        self.layout = find_layout(lines, are_labels=self._are_labels)
        if self.layout and self.layout.could_be_tagged:
            self.layout, self.has_two_numbers = replace(self.layout, columns=[0], id_column=1), True
        if not self.layout and has_lone_header(lines):
            text = text.replace(sample[0], b"", 1)
        head.fill(text)
        return head

    def add(self, chunk: Chunk, is_excused: Callable[[int], bool] | None = None) -> None:
        record, parser, scratch = self.record, self._parser, self._scratch
        if not self._form_is_known:
            self._find_form(chunk)
        self._reserve(chunk.size)
        scratch.reserve(examples=1, tags=len(chunk.text) + SLACK)
        record.position = record.line = 0
        while record.position < chunk.size:
            _read(parser, chunk.text, chunk.size, record, self._names, scratch, self._are_labels)
            self.bad_lines += bool(parser.fault)
            if parser.fault and not (is_excused and is_excused(record.count - 1)):
                raise parsers.explain(parser, chunk, _EXPLANATIONS).error(
                    self.name, self._next_line
                )
        self._next_line += record.line

    def start_over(self, name: str, next_line: int) -> None:
        """Forget the rows so far, though not their class names."""
        for field in _ELEMENTS:
            self.array(field)[:] = 0
        self.record.count = self.record.weighted_count = 0
        self.record.absent_count = self.record.tagged_count = self.bad_lines = 0
        self.name, self._next_line = name, next_line

    def __len__(self) -> int:
        return self.record.count - self._first_row

    def drop_first_row(self) -> None:
        self._first_row = 1

    def array(self, name: str) -> np.ndarray:
        return self._arrays[name][self._first_row : self.record.count]

    def names(self) -> list[str]:
        ends = self._names.ends.first(self._names.count + 1).cast("I")
        words = (self._names.letters.bytes[start:end] for start, end in itertools.pairwise(ends))
        return [str(word, errors="replace") for word in words]

    def column(self) -> Column:
        name_ids = self.array("name_ids").view(np.int32)
        if not self._names.count or not name_ids.any():
            return Column(self.array("numbers"), spellings=self.array("spellings"))
        return Column(self.array("numbers"), name_ids, self.names(), self.array("spellings"))

    def scores(self) -> np.ndarray:
        width = self.record.list_length
        scores = self._arrays["scores"][self._first_row * width : self.record.count * width]
        return scores.reshape(-1, width)

    def predictions(self, labels: Column) -> Column | ClassScores:
        """`nan` marks a skipped row, except among class names if it is one of the labels."""
        if self.record.list_length:
            return ClassScores(self.names(), self.scores())
        column = self.column()
        if column.name_ids is None or "nan" not in labels.names:
            return column
        column.name_ids[self.array("absences") > 0] = len(column.names) + 1
        self.array("absences")[:] = 0
        return replace(column, names=[*column.names, "nan"])

    def weights(self) -> np.ndarray | None:
        if not self.record.weighted_count:
            return None
        self._arrays["weights"][self.record.weighted_count : self.record.count] = 1
        return self.array("weights")

    def _find_form(self, chunk: Chunk) -> None:
        """Lists name the same classes on every line, which tells them from a tag such as 12:30."""
        text = bytes(chunk.text.first(chunk.size)).removeprefix(_BYTE_ORDER_MARK)
        rows = [line.split() for line in _first_lines(text)]
        self._form_is_known = bool(rows)
        classes = []
        for words in zip(*rows, strict=False):
            names = {match and match[1] for match in map(_LISTED.fullmatch, words)}
            if len(names) > 1 or (name := names.pop()) is None:
                break
            classes.append(name)
        if len(classes) > 1:
            self.record.list_length = self._names.count = len(classes)
            self._names.ends = Span.of(U32, itertools.accumulate(map(len, classes), initial=0))
            self._names.letters = Span.of(U8, b"".join(classes))

    def _reserve(self, text_size: int) -> None:
        """Room for the most rows that so much text can hold."""
        count, width = self.record.count, self.record.list_length
        for name, element in _ELEMENTS.items():
            self._grow(name, element, count, count + text_size // 2 + 1)
        if width:  # a skipped row is short, but takes a whole list's room
            self._grow("scores", F32, count * width, (count + text_size // 4 + 1) * width)

    def _grow(self, name: str, element: Any, used: int, needed: int) -> None:
        old = self._arrays.get(name)
        if old is None or len(old) < needed:
            new = self._arrays[name] = np.zeros(max(2 * needed, _FIRST_CAPACITY), c_type(element))
            if old is not None and old[:used].any():
                new[:used] = old[:used]
            setattr(self.record, name, Span(element, over=new))


def _first_lines(text: bytes) -> list[bytes]:
    return [line[0] for line in itertools.islice(_LINE.finditer(text), SAMPLE_LINES)]
