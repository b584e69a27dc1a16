"""Finds a text's labels without the cost of parsing its features."""

from pyvw_kernels.lang.core import export
from pyvw_kernels.lang.vectors import lane_bits, loader, trailing_zeros
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, CR, LF
from pyvw_kernels.readable.digits import put
from pyvw_kernels.records.batch import LABELLED, Batch
from pyvw_kernels.records.parsing import Parser

_load_64 = loader(U8, 64)


@export
def drop_features(text: Span[U8], size: int) -> int:
    """Cut each line after its first bar, in place. Returns the new size."""
    at = end = 0
    while at < size:
        byte = text[at]
        at, end = at + 1, put(text, end, byte)
        while byte == BAR:
            block = _load_64(text, at)
            line_ends = lane_bits((block == LF) | (block == CR))
            if line_ends:
                at += trailing_zeros(line_ends)
                break
            at += 64
    return end


@export
def list_labels(parser: Parser, text: Span[U8], batch: Batch, stop: int, labels: Span[U8]) -> int:
    """Write the label text of the examples before `stop`, one a line. Returns the size."""
    end = 0
    for index in range(stop):
        bounds = parser.label_bounds[index]
        if batch.examples[index].role == LABELLED and text[bounds.header_end] == BAR:
            for at in range(bounds.start, bounds.end):
                end = put(labels, end, text[at])
            end = put(labels, end, LF)
    return end
