"""A call that the driver prepares, for a kernel to make."""

from pyvw_kernels.memory import I64, Record, Span

MAX_WORDS = 8
VARYING = -1  # stands for the argument that the calling kernel gives


class Call(Record):
    code: I64
    words: Span[I64]  # numbers and addresses: MAX_WORDS, and a spare one
    varying: I64  # which of them
