"""What the less usual feature options need, and the trace that leads from a feature to its name."""

from pyvw_kernels.memory import F32, I64, U8, U32, Record, Ref, Span
from pyvw_kernels.records.batch import Segment, Word
from pyvw_kernels.records.classes import LabelReader

# A word's form. Those from 2 to 15 are affixes: twice the length, plus 1 for a prefix.
AS_WRITTEN, SPELLING = 0, 1

# An origin's kind.
CONSTANT, WORD, GRAM, PRODUCT = range(4)

RUN = 256  # entries that are sorted without merging
SORTING_KEYS = 3 * RUN  # of scratch, to sort one run


DICTIONARY_NAMESPACE = 135  # vw's letter


class Dictionary(Record):
    """Features to add for each word."""

    words: Ref[LabelReader]
    longest: I64
    starts: Span[U32]  # of each word's features
    letters: Span[U8]  # the namespace in which the word brings the feature
    hashes: Span[U32]
    values: Span[F32]


class FullName(Record):
    letter: I64
    seed: I64
    stand_in: I64  # the letter that its copy gets


class Rewriting(Record):
    """What becomes of each namespace once it is parsed, and the batch's new arrays."""

    letters: Span[U8]  # after --redefine; the other tables go by these
    is_dropped: Span[U8]
    is_spelled: Span[U8]
    affixes: Span[I64]  # forms, four bits each
    has_dictionary: Span[U8]
    dictionary: Ref[Dictionary]
    full_names: Span[FullName]

    segment_count: I64
    feature_count: I64
    value_count: I64
    segments: Span[Segment]
    hashes: Span[U32]
    values: Span[F32]
    words: Span[Word]
    spelling: Span[U8]  # scratch: the text, with its names spelled


class Entry(Record):
    """A feature being sorted."""

    key: I64
    hash: U32
    origin: U32


class Origin(Record):
    """How a feature was made.

    WORD: `source` is its place in the batch.
    GRAM: `source` is its first word's origin, and `others` its place in the config's patterns.
    PRODUCT: `source` is its last factor's origin, and `others` a place in `Detail.prefixes`.
    """

    kind: U32
    source: U32
    others: U32


class Detail(Record):
    sorts: I64
    hash_mask: I64  # the bits that tell words apart when they are sorted
    limits: Span[I64]  # one for each namespace
    is_linear: Span[U8]  # likewise
    entries: Span[Entry]  # scratch
    keys: Span[I64]  # likewise

    is_traced: I64
    origin_count: I64
    prefix_size: I64
    origin_of: Span[U32]  # beside `Features.hashes`
    origins: Span[Origin]  # the first is the constant's
    prefixes: Span[U32]  # each is a count, then that many factors' origins
