"""A batch: parsed examples as flat arrays. It is what the cache stores and every learner reads.

Records hold where their part of an array starts, and the next record says where it ends. So
`examples` and `segments` each carry one closing record after the real ones.
"""

from pyvw_kernels.memory import F32, I64, U8, U32, Record, Span

# An example's role. An event's is that of its first line, and its other lines are FOLLOWING.
LABELLED, UNLABELLED, HELD_OUT, SKIPPED, SAVE_COMMAND, FOLLOWING = range(6)
# A line's kind, in an event.
ACTION, SHARED, SLOT = range(3)

LANES = 8  # features in a vector
# Elements past the end of an array that vector loops may read or overwrite.
SLACK = 256

# The square of a feature's value must fit a float.
LARGEST_VALUE = 1.8e19

# vw's letters for the features that no text holds.
CONSTANT_NAMESPACE, AFFIX_NAMESPACE, SPELLING_NAMESPACE = 128, 132, 133

# In `Batch.namespaces`, beside the hash of the first name that began with the letter.
NAMESPACE_SEEN, NAMESPACE_SHARED = 1 << 32, 1 << 33


class Example(Record):
    label: F32
    weight: F32
    initial: F32
    role: U8
    kind: U8
    follows_blank: U8  # or is the first of its chunk
    line: U32  # counted from 0, within the batch's text
    first_segment: U32
    first_tag_byte: U32
    first_cost: U32  # 0 unless labels are lists


class Cost(Record):
    """One class in a label that is a list."""

    label: F32
    cost: F32  # NaN if it has none
    probability: F32  # with which a bandit chose it


class Segment(Record):
    """The features between two bars. If it has no values, they are all 1."""

    namespace: U32  # the first byte of the name
    first_feature: U32
    first_value: U32


class Word(Record):
    """Where a feature stands in the batch's text."""

    start: U32
    title: U32  # where its namespace's name starts
    form: U8  # as written, or an affix or the spelling of that
    letter: U8  # of its namespace


class Batch(Record):
    count: I64
    line_count: I64
    missing_values: I64
    examples: Span[Example]
    segments: Span[Segment]
    hashes: Span[U32]
    values: Span[F32]
    tags: Span[U8]
    costs: Span[Cost]
    namespaces: Span[I64]  # one for each first byte, before any --redefine or --ignore

    # Only `features.rewriting` fills these.
    text: Span[U8]
    words: Span[Word]  # beside `hashes`
    kept_text_size: I64  # 0 unless a cache must keep the text and words

    # Only in `Block.namespaces`.
    indices: Span[I64]  # beside `hashes`: as vw has them
    interactions: Span[U32]  # those that its lines were expanded with
