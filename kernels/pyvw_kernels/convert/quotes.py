"""Finds where a block of CSV can be cut between rows, and checks its quotes on the way.

Arrow's parser accepts a quote that never closes properly, and takes the rows after it as one cell.
"""

from pyvw_kernels.convert.characters import NEWLINE, QUOTE, RETURN, SPACE, WIDTH, load_bytes
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import lane_bits, trailing_zeros
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.cells import QuoteScan


@inline
def _next_quote(text: Span[U8], at: int) -> int:
    while at + WIDTH <= len(text):
        quotes = lane_bits(load_bytes(text, at) == QUOTE)
        if quotes:
            return at + trailing_zeros(quotes)
        at += WIDTH
    while at < len(text) and text[at] != QUOTE:
        at += 1
    return at


@inline
def _is_line_end(byte: int) -> bool:
    return (byte == NEWLINE) | (byte == RETURN)


@export
def scan(text: Span[U8], state: QuoteScan) -> None:
    """Also moves an opening quote in front of any spaces before it, where Arrow looks for it."""
    state.rows_end, state.open_quote, state.is_malformed = 0, -1, 0
    at = 0
    while at < len(text):
        quote = _next_quote(text, at)
        for place in range(quote - 1, at - 1, -1):
            if _is_line_end(text[place]):
                state.rows_end = place + 1
                break
        start = quote
        while start > 0 and text[start - 1] == SPACE and state.delimiter != SPACE:
            start -= 1
        at = quote + 1
        opens = start == 0 or text[start - 1] == state.delimiter or _is_line_end(text[start - 1])
        if quote == len(text) or not opens:
            continue
        at = _next_quote(text, at) + 1
        while at < len(text) and text[at] == QUOTE:
            at = _next_quote(text, at + 1) + 1
        while at < len(text) and text[at] == SPACE and state.delimiter != SPACE:
            at += 1
        if at >= len(text) or not (text[at] == state.delimiter or _is_line_end(text[at])):
            state.open_quote, state.is_malformed = quote, at < len(text)
            return
        text[quote] = SPACE
        text[start] = QUOTE
