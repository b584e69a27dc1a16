"""Examples on their way from one batch to another."""

from pyvw_kernels.memory import I64, U32, Record, Span


class Selection(Record):
    """Some examples of a batch, and how long the arrays of a batch are once it holds them too."""

    order: Span[U32]  # positions in the batch; empty for all of them in turn
    first: I64
    stop: I64
    line_offset: I64  # added to each example's line

    size: I64  # in bytes
    examples: I64
    segments: I64
    hashes: I64
    values: I64
    tags: I64
    costs: I64
