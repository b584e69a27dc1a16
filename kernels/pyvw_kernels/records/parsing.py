"""The parser's settings, scratch memory and faults."""

from pyvw_kernels.memory import I64, U8, U32, Record, Span

(
    NO_FAULT,
    BAD_LABEL,
    BAD_WEIGHT,
    BAD_INITIAL,
    TOO_MANY_LABEL_WORDS,
    AMBIGUOUS_TAB,
    NO_BAR,
    BAD_NAMESPACE,
    DECIMAL_COMMA,
    VALUE_TOO_LARGE,
    NUL_BYTE,
    UNKNOWN_NAME,
    BAD_CLASS,
    BAD_COST,
    REPEATED_CLASS,
    SPACE_IN_LIST,
    MISPLACED_SHARED,
    NO_ACTIONS,
    NOT_ONE_CLASS,
    REPEATED_ACTION,
    MIXED_COSTS,
) = range(21)


class LabelBounds(Record):
    start: U32
    end: U32
    header_end: U32  # at a bar, or the end of a line with none


class KnownNamespace(Record):
    name: I64  # up to eight bytes
    seed: I64


class Parser(Record):
    hash_seed: I64
    blank_seed: I64  # of the namespace with no name
    hashes_digits: I64  # --hash all
    label_words: I64  # label, weight and, unless there are classes, initial prediction
    skips_bad_lines: I64
    defers_labels: I64  # to `classes.reading`, through `label_bounds`

    # The first bad line. Offsets are bytes into the text.
    fault: I64
    fault_start: I64
    fault_end: I64
    fault_line: I64

    # How far the text has been read, and the batch written.
    mark: I64
    segment_count: I64
    feature_count: I64
    value_count: I64
    tag_size: I64
    hashed_count: I64
    follows_blank: I64
    empty_scales: I64  # namespaces with a scale and no feature

    marks: Span[U32]  # where the delimiters are, in the lines at hand
    delimiters: Span[U8]  # and which they are
    name_starts: Span[U32]  # of the features after `hashed_count`, which wait to be hashed
    name_lengths: Span[U32]
    word_starts: Span[U32]  # of all features, unless it is empty
    last_namespaces: Span[KnownNamespace]  # one for each first byte
    label_bounds: Span[LabelBounds]  # one for each example
