"""Runs the parser's kernel on a chunk, and explains its faults."""
# ruff: noqa: E501

import re
import threading
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.labels import reading
from pyvw_cli.labels.label_type import label_type_of
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.text import Chunk
from pyvw_kernels.records import parsing
from pyvw_kernels.records.batch import LARGEST_VALUE, SLACK, Batch
from pyvw_kernels.records.calls import VARYING

_parse = Kernel("parsing.lines.parse")
_correct = Kernel("parsing.csv_rows.correct")
UNIT = _parse.unit

_SKIP = "or pass --skip_bad_lines"
EXPLANATIONS = {
    parsing.BAD_LABEL: ("the label {} is not a finite number", f"a line is `LABEL | features`; fix it, use --oaa auto for classes with names, {_SKIP}"),
    parsing.BAD_WEIGHT: ("the importance weight {} is not a number of 0 or more", "if it is a tag, begin it with ' or let it touch the bar"),
    parsing.BAD_INITIAL: ("the initial prediction {} is not a finite number", "if it is a tag, begin it with ' or let it touch the bar"),
    parsing.TOO_MANY_LABEL_WORDS: ("{} is one word too many before the bar", "features go after a bar: `LABEL [WEIGHT] ['TAG] | features`"),
    parsing.AMBIGUOUS_TAB: ("in {}, the number before the tab could be a row key or the label", "drop a key with `cut -f2-`, or put a space between a label and its weight"),
    parsing.NO_BAR: ("no bar in the line, at {}", f"a line is `LABEL | features`; begin a title or comment with #, {_SKIP}"),
    parsing.BAD_NAMESPACE: ("the namespace {} is not `name` or `name:number`", "to begin with a feature, put a space after the bar"),
    parsing.DECIMAL_COMMA: ("{} has a comma in its number", "write decimals with a point and no thousands separator, or use = for a category"),
    parsing.VALUE_TOO_LARGE: (f"the value of {{}} is infinite or beyond {LARGEST_VALUE:g}", "rescale the feature, or write nan where it is missing"),
    parsing.UNKNOWN_NAME: ("the label {} is none of the class names", f"names must match exactly; list it in --named_labels, train anew with auto for the number of classes, {_SKIP}"),
    parsing.BAD_CLASS: ("the class {} is not a whole number of 0 or more", "labels are as `1:0.5 3:2` for --csoaa and `0,2` for --multilabel_oaa; for names, give either the value auto"),
    parsing.BAD_COST: ("in {}, the cost is not a finite number", f"a label of --csoaa is `CLASS:COST ...`; fix it, {_SKIP}"),
    parsing.REPEATED_CLASS: ("the class {} is listed twice", f"give each class one cost, {_SKIP}"),
    parsing.SPACE_IN_LIST: ("{} is one word too many before the bar", "a label of --multilabel_oaa is classes between commas, with no space and no weight"),
    parsing.MISPLACED_SHARED: ("{} comes after other lines of its event", "a shared line comes first; if an event starts here, put a blank line before it"),
    parsing.NO_ACTIONS: ("the event has only its {} line", "remove the blank line after it, or add a line for each action"),
    parsing.NOT_ONE_CLASS: ("the label {} is not one class", "each line of an event is `CLASS[:COST] | features`, with a space before the bar"),
    parsing.REPEATED_ACTION: ("in {}, the class comes a second time in its event", "if an event starts here, put a blank line before it"),
    parsing.MIXED_COSTS: ("at {}, some of the event's lines have a cost and some have none", "give every line a cost, or none; if an event starts here, put a blank line before it"),
    parsing.NUL_BYTE: ("a NUL byte: this is not text", "if it is UTF-16 with no byte-order mark, convert it with iconv"),
}  # fmt: skip
_OTHER_FORMATS = [
    (rb"[-+0-9.e]+(\s+(qid|\d+):[-+0-9.eE]+)+\s*(#.*)?", "libsvm", "sed 's/ / | /'"),
    (rb"\s*[\[{].*", "JSON", "pyvw text"),
    (rb"[^|]*[^|\s][,;\t][^|]*", "CSV or TSV", "pyvw table"),
]


class Fault:
    """A bad line of a chunk, waiting to be told which line of which file it is."""

    def __init__(self, line: int, column: int, message: str) -> None:
        self.line, self.column, self.message = line, column, message

    def error(self, name: str, first_line: int) -> DataError:
        error = LineError(f"{name}:{first_line + self.line}:{self.column}: {self.message}")
        error.fault = self
        return error


class LineError(DataError):
    fault: Fault


def settings(options: Options) -> dict[str, int]:
    """All that decides what a text parses to."""
    blank_seed, label_type = 0, label_type_of(options)
    if options.hash_seed:
        import mmh3

        blank_seed = mmh3.hash(b"", options.hash_seed, signed=False)
    return {
        "hash_seed": options.hash_seed,
        "blank_seed": blank_seed,
        "hashes_digits": options.hash == "all",
        "label_words": label_type.label_words,
        "skips_bad_lines": options.skip_bad_lines,
        "defers_labels": bool(label_type.reader),
    }


def units(options: Options) -> list[str]:
    label_type = label_type_of(options)
    labels = reading.units(label_type) if label_type.reader else []
    own = "parsing.json.lines" if options.reads_json else UNIT
    return [own, *["features.rewriting"] * options.rewrites_batches, *labels]


def describe(options: Options) -> dict[str, Any]:
    """The settings, and how labels are read, for a cache to be known by."""
    described: dict[str, Any] = settings(options)
    if (label_type := label_type_of(options)).reader:
        described["labels"] = reading.describe(label_type)
    if options.reads_json:
        from pyvw_cli.readers import json_lines

        described["json"] = json_lines.describe(label_type)
    if options.csv:
        described["csv"] = sorted(repr(item) for item in options.given.items() if "csv" in item[0])
    if options.rewrites_batches:
        from pyvw_cli.readers import rewriting

        described |= rewriting.describe(options)
    return described


class ChunkParser:
    def __init__(self, options: Options) -> None:
        self.state, self._labeller = parsing.Parser(**settings(options)), None
        self.state.reserve(last_namespaces=256)
        self._places_words = options.rewrites_batches or options.csv
        label_type = label_type_of(options)
        self._explanations = EXPLANATIONS | label_type.faults
        if label_type.reader and options.classes >= 0:
            self._labeller = reading.LabelParser(label_type)
        self._json = self._rewriter = None
        if options.reads_json:
            from pyvw_cli.readers.json_lines import JsonParser

            self._json = JsonParser(label_type, self.state)
        if options.rewrites_batches:
            from pyvw_cli.readers.rewriting import Rewriter

            self._rewriter = Rewriter(options, ChunkParser)

    def parse(self, chunk: Chunk, batch: Batch) -> Fault | None:
        """Fill the batch. Returns the first bad line, where the batch ends unless those are skipped."""
        parser = self.state
        self._reserve(batch, chunk.size)
        if self._json:
            self._json.parse(chunk, batch)
        else:
            _parse(parser, chunk.text, chunk.size, batch)
        if chunk.csv_lines:
            _correct(chunk.csv_lines, parser, batch)
        chunk.has_empty_scale = parser.empty_scales > 0
        if self._labeller:
            self._labeller.read(parser, chunk.text, batch)
        if self._rewriter:
            self._rewriter.rewrite(parser, chunk, batch)
        if parser.fault and self._json:
            return _fault(parser, *self._json.fault(chunk, self._explanations))
        return explain(parser, chunk, self._explanations) if parser.fault else None

    def prepare_calls(self, chunk: Chunk, batch: Batch) -> tuple[list[PreparedCall], Batch]:
        """Those of `parse`, for any size up to the chunk's. Also returns where the result is."""
        self._reserve(batch, chunk.size)
        calls = [_parse.prepare(self.state, chunk.text, VARYING, batch)]
        if self._labeller:
            calls.append(self._labeller.prepare_call(self.state, chunk.text, batch))
        if self._rewriter:
            call, batch = self._rewriter.prepare_call(self.state, chunk, batch)
            calls.append(call)
        return calls, batch

    def _reserve(self, batch: Batch, text_size: int) -> None:
        """Room for the densest text possible. Only what a real text needs is ever touched."""
        parser, size = self.state, 1 << text_size.bit_length()
        words = size // 2 + SLACK
        parser.reserve(marks=size + SLACK, delimiters=size + SLACK)
        parser.reserve(name_starts=words, name_lengths=words)
        batch.reserve(
            examples=words, segments=words, hashes=words, values=words, tags=size, namespaces=256
        )
        parser.reserve(
            label_bounds=words * parser.defers_labels, word_starts=words * self._places_words
        )


class TextParser(ChunkParser, threading.local):
    """Usable from many threads at once: each gets its own scratch memory."""


def explain(
    parser: parsing.Parser, chunk: Chunk, explanations: dict[int, tuple[str, str]] = EXPLANATIONS
) -> Fault:
    text, start = bytes(chunk.text.first(chunk.size)), parser.fault_start
    line_start = max(text.rfind(b"\n", 0, start), text.rfind(b"\r", 0, start)) + 1
    line = text[line_start : line_start + 1000].splitlines()[0].removeprefix(b"\xef\xbb\xbf")
    what, hint = explanations[parsing.NUL_BYTE if b"\0" in line else parser.fault]
    if parser.fault == parsing.NO_BAR and b"\0" not in line:
        for pattern, name, converter in _OTHER_FORMATS:
            if re.fullmatch(pattern, line):
                hint = f"this looks like {name}, not vw's format; convert it with `{converter}`"
                hint += ", or pass --json or --dsjson" * (name == "JSON")
                break
    column = len(text[line_start:start].decode("utf-8-sig", "replace")) + 1
    column = 1 if chunk.csv_lines else column  # its text is not the user's
    word = text[start : min(parser.fault_end, start + 240)].decode(errors="replace")
    if parser.fault == parsing.BAD_LABEL and re.fullmatch(r"shared|\d+:[-\d.]+:[\d.]+", word):
        hint = "for a bandit's log, pass --cb_explore K, or --cb_explore_adf if it has events"
    if "\xa0" in word:
        hint = "it holds a no-break space; replace those with plain spaces"
    return _fault(parser, column, word, what, hint)


def _fault(parser: parsing.Parser, column: int, word: str, what: str, hint: str) -> Fault:
    quoted = repr(word[:60] + "..." if len(word) > 60 else word)
    return Fault(parser.fault_line, column, f"{what.format(quoted)}\n{hint}")
