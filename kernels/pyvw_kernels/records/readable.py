"""Text being written, and the names of a table's rows."""

from pyvw_kernels.memory import F32, I64, U8, U32, Record, Span


class Text(Record):
    """`size` goes on counting once `bytes` is full, so that the driver knows what to allocate."""

    size: I64
    bytes: Span[U8]


class Names(Record):
    """The first feature seen in each row. Their names stand in a `Text`, in the order seen."""

    row_count: I64
    count: I64
    is_named: Span[I64]  # a bit for each row
    rows: Span[U32]
    starts: Span[I64]  # in the text, with one more that ends the last name

    # An index. A named row's rank is the number of named rows before it.
    first_ranks: Span[U32]  # one for each word of `is_named`
    by_rank: Span[U32]


class Listing(Record):
    """How a model's records become lines."""

    index_size: I64
    field_count: I64
    width_bits: I64
    free_bits: I64  # of a row, which its feature's name does not depend on
    marks_unnamed: I64  # a weight with no name still gets the colon that follows one
    offset: F32  # added to each number of a whole row
