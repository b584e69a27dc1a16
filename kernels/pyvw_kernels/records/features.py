"""How a batch's features become the list that a learner sees."""

from pyvw_kernels.memory import F32, I64, U32, Record, Ref, Span
from pyvw_kernels.records.batch import Batch

CONSTANT_HASH = 11650396
NGRAM_MULTIPLIER = 27942141


class FeatureConfig(Record):
    has_constant: I64
    is_multiline: I64
    hash_mask: I64
    permutes: I64  # a namespace that meets itself gives every order of a combination
    # For each namespace, where its patterns start. A pattern is a count, then that many distances
    # from an n-gram's first word to its other words.
    first_pattern: Span[U32]
    patterns: Span[U32]
    # Each interaction is its order, then that many namespaces.
    interactions: Span[U32]


class Group(Record):
    """Scratch: one namespace of the example at hand."""

    start: I64
    words: I64  # features in the text
    size: I64  # with n-grams
    filled: I64


class Factor(Record):
    """Scratch: one position of the interaction at hand, and the product of those before it."""

    at: I64
    end: I64
    hash: I64
    value: F32


class Features(Record):
    """Every feature of some consecutive examples: words, n-grams, constant and interactions."""

    first: I64  # in the batch
    count: I64
    room: I64  # for features
    needed: I64  # by the next example, if it did not fit; -1 if a product in it is too large
    starts: Span[U32]
    hashes: Span[U32]
    values: Span[F32]
    groups: Span[Group]
    group_order: Span[U32]
    factors: Span[Factor]

    # Only for events.
    shared: Span[U32]  # for each line, where the features start and stop that all lines have
    shared_count: I64  # scratch: the namespaces of the shared line at hand
    shared_size: I64
    shared_groups: Span[Group]
    shared_order: Span[U32]

    keeps_namespaces: I64
    namespaces: Ref[Batch]  # each line's, as they are multiplied; all features have values
