"""--json and --dsjson: runs their kernel on a chunk, and explains its faults."""
# ruff: noqa: E501

from pyvw_cli.core.native import store
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.label_type import LabelType
from pyvw_cli.readers.text import Chunk
from pyvw_kernels.records import json, parsing
from pyvw_kernels.records.batch import LARGEST_VALUE, SLACK, Batch

_parse = Kernel("parsing.json.lines.parse")
UNIT = _parse.unit

_SKIP = "or pass --skip_bad_lines"
_ONE_A_LINE = "each line is one whole object; `jq -c .` joins an object's lines, and `jq -c '.[]'` splits a list"
_FORM = '`"_label": 1`, or the label as vw\'s text has it, in a string'
EXPLANATIONS = {
    json.NOT_AN_OBJECT: ("the line does not begin a JSON object, at {}", _ONE_A_LINE),
    json.BAD_SYNTAX: ("this is not JSON, at {}", f"fix the line, {_SKIP}"),
    json.BAD_ESCAPE: ("{} begins with an escape that JSON lacks, or with half of a character", f"write a backslash as \\\\, {_SKIP}"),
    json.TEXT_AFTER_OBJECT: ("{} follows the line's object", _ONE_A_LINE),
    json.TOO_DEEP: (f"at {{}}, objects and arrays nest over {json.MAX_DEPTH} deep", "flatten them, or begin the key with _ to leave them out"),
    json.BAD_ELEMENT: ("at {}, an array holds something other than numbers and objects", 'write a list of words as `{"_text": "a b"}`, or begin the key with _ to leave it out'),
    json.NUMBER_TOO_LARGE: (f"the value at {{}} is infinite or beyond {LARGEST_VALUE:g}", "rescale the feature, or write null where it is missing"),
    json.WRONG_TYPE: ("the value at {} is of the wrong type for its key", "c is an object, _multi, _slots and _outcomes are lists of objects, _text is a string, and a label's parts are numbers or strings"),
    json.UNKNOWN_KEY: ("the key at {} is not one that can be read", "a label's keys are Label, Weight and Initial, or Action, Cost and Probability, each also after _label_; write out the action that an __aid stands for"),
    json.MISPLACED_KEY: ("the key at {} is repeated, or too deep", "_multi and _slots stand once, in the outer object; if that is the one under c, pass --dsjson"),
    json.OTHER_LABEL_TYPE: ("the value at {} is for another kind of learner", "_multi needs one such as --cb_explore_adf, _slots --ccb_explore_adf or --slates, and a cost a bandit, which takes no plain label"),
    json.NO_CONTEXT: ("at {}, the features are not under the key c", "if they stand in the outer object, pass --json, not --dsjson"),
    json.NO_MULTI: ("the object at {} has no actions", "list an object for each under _multi"),
    json.NO_LABEL_INDEX: ("the label at {} belongs to no action", "give the action's place in _multi, from 0, as _labelIndex"),
    json.BAD_LABEL_INDEX: ("the _labelIndex at {} is not the place of an action", "places in _multi count from 0"),
    json.BAD_DROP: ("the pdrop at {} is not at least 0 and below 1", f"fix the line, {_SKIP}"),
    json.UNEVEN_OUTCOME: ("the outcome at {} does not fit its slot", "each slot has at most one outcome, with as many probabilities in _p as actions in _a"),
    parsing.BAD_LABEL: ("the label {} is not a finite number", f"write {_FORM}; use --oaa auto for classes with names, {_SKIP}"),
    parsing.BAD_WEIGHT: ("the importance weight {} is not a number of 0 or more", "a label's second word is its weight, so a class's name has no space"),
    parsing.TOO_MANY_LABEL_WORDS: ("{} is one word too many in the label", f"write {_FORM}"),
}  # fmt: skip
_CUT_SHORT = ("the line ends inside its object", _ONE_A_LINE)


def settings(label_type: LabelType) -> dict[str, int]:
    return {
        "is_dsjson": label_type.options.dsjson,
        "chains_hashes": label_type.options.chain_hash,
        "is_multiline": label_type.is_multiline,
        "form": label_type.json_form,
    }


def describe(label_type: LabelType) -> dict[str, int | str]:
    return {"kernel": store.source_checksum(UNIT), **settings(label_type)}


class JsonParser:
    def __init__(self, label_type: LabelType, parser: parsing.Parser) -> None:
        self._reader = reader = json.JsonReader(**settings(label_type))
        reader.parser, reader.chained.hashes_digits = parser, parser.hashes_digits
        reader.reserve(nestings=json.MAX_DEPTH, titles=json.MAX_DEPTH * json.MAX_TITLE)
        self._source = Chunk()  # the JSON that was parsed last

    def parse(self, chunk: Chunk, batch: Batch) -> None:
        """Afterwards the chunk holds the names and labels as vw text, for the later steps."""
        reader, source, size = self._reader, self._source, 1 << chunk.size.bit_length()
        reader.text, reader.out = chunk.text, source.text
        reader.reserve(out=json.MAX_GROWTH * size + SLACK, fields=json.FIELDS * (size // 2 + SLACK))
        reader.reserve(stops=size // 8 + SLACK)
        waiting = len(reader.parser.name_starts) * reader.chains_hashes
        reader.chained.reserve(name_starts=waiting, name_lengths=waiting)
        _parse(reader, chunk.size, batch)
        source.hold(chunk.text, chunk.size)
        chunk.hold(reader.out, reader.size if chunk.size else 0)

    def fault(self, chunk: Chunk, known: dict[int, tuple[str, str]]) -> tuple[int, str, str, str]:
        """Returns the first bad line's column, the text at fault, what is wrong and a hint."""
        parser = self._reader.parser
        start, (what, hint) = parser.fault_start, (known | EXPLANATIONS)[parser.fault]
        if parser.fault < json.FIRST_JSON_FAULT:
            word = bytes(chunk.text.bytes[start : min(parser.fault_end, start + 240)])
            return 1, word.decode(errors="replace"), what, hint
        text = bytes(self._source.text.first(self._source.size))
        line_start = max(text.rfind(b"\n", 0, start), text.rfind(b"\r", 0, start)) + 1
        word = text[start : start + 80].splitlines()[0]
        if b"\0" in word:
            what, hint = known[parsing.NUL_BYTE]
        elif not word:
            what, hint = _CUT_SHORT
        column = len(text[line_start:start].decode("utf-8-sig", "replace")) + 1
        return column, word.decode(errors="replace")[:24], what, hint
