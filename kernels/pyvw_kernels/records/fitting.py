"""What `pyvw fit` passes to its kernels."""

from pyvw_kernels.memory import F32, I64, U8, U32, Record, Span

UNKNOWN = 0xFFFFFFFF  # the id of a key that a vocabulary lacks
TREE_LANES = 256  # rows that go down a tree at once
MAX_LEAVES = 128  # a tree's leaves and forks are numbered within a byte
MAX_GRAM = 8


class CsrRows(Record):
    """Row i has the features `starts[i]:starts[i + 1]`. They are keys until they are looked up."""

    starts: Span[U32]
    ids: Span[U32]
    values: Span[F32]  # empty where all are 1


class GramSizes(Record):
    shortest: I64
    longest: I64


class KeyTable(Record):
    """Numbers keys in order of appearance."""

    count: I64
    keys: Span[U32]  # by id; its length is the limit
    counts: Span[U32]  # by id
    slots: Span[U32]  # pairs of a key and its id plus 1, never over half full


class TreeDescent(Record):
    """Rows on their way down a forest."""

    rows: I64
    stride: I64  # from one column of bins to the next: a multiple of TREE_LANES
    bins: Span[U8]
    first_forks: Span[U32]  # of each tree
    # A fork is a column, the last bin that goes left, and two children: each is a leaf's number
    # in its tree, or MAX_LEAVES plus a later fork's.
    forks: Span[U32]
    nodes: Span[U8]  # scratch: TREE_LANES for each number that a child may have
