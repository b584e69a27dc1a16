"""The JSON reader's settings, scratch memory and faults."""

from pyvw_kernels.memory import I64, U8, U32, Record, Ref, Span
from pyvw_kernels.records.parsing import Parser

MAX_DEPTH = 64  # of the objects and arrays that hold features
MAX_TITLE = 64  # bytes of a namespace's name that --audit shows
MAX_GROWTH = 20  # bytes of vw text for one byte of JSON

# How a label type's JSON becomes its text.
PLAIN_FORM, BANDIT_FORM, CONTINUOUS_FORM, CCB_FORM, SLATES_FORM = range(5)

FIELDS = 16  # for the event, and then for each of its lines

# Unlike the faults of labels, these point into the JSON.
FIRST_JSON_FAULT = 1000
(
    NOT_AN_OBJECT,
    BAD_SYNTAX,
    BAD_ESCAPE,
    TEXT_AFTER_OBJECT,
    TOO_DEEP,
    BAD_ELEMENT,
    NUMBER_TOO_LARGE,
    WRONG_TYPE,
    UNKNOWN_KEY,
    MISPLACED_KEY,
    OTHER_LABEL_TYPE,
    NO_CONTEXT,
    NO_MULTI,
    NO_LABEL_INDEX,
    BAD_LABEL_INDEX,
    BAD_DROP,
    UNEVEN_OUTCOME,
) = range(FIRST_JSON_FAULT, FIRST_JSON_FAULT + 17)


class Nesting(Record):
    """An open object or array, which is a namespace."""

    letter: I64
    seed: I64
    index: I64  # of an array's next number; -1 in an object
    title_size: I64


class JsonReader(Record):
    parser: Ref[Parser]
    chained: Ref[Parser]  # for --chain_hash: the strings that wait to be hashed after their keys
    is_dsjson: I64
    chains_hashes: I64
    is_multiline: I64
    form: I64

    text: Span[U8]
    last: I64  # its final line end
    stops: Span[U8]  # a bit for each of its bytes that ends a plain word
    out: Span[U8]  # vw text
    size: I64
    other_size: I64  # see `switch_text`

    is_bad: I64  # the line at hand
    is_paused: I64  # at `_multi`
    defers_actions: I64  # shared features have come after `_multi`
    line_count: I64  # of the event at hand
    gap: I64  # 1 if a space followed the last colon, as one will then follow each comma too
    segment_start: I64  # in `out`
    has_values: I64  # the open segment has one other than 1

    nestings: Span[Nesting]
    titles: Span[U8]  # beside them
    fields: Span[U32]  # where each field's value starts, or 0
