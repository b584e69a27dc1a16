"""What the converters pass to their kernels."""

from pyvw_kernels.memory import I64, U8, U32, Record, Span

# A kernel may store a whole vector where a shorter text ends. Outputs have this much extra room.
SLACK = 64
PANEL = 32  # how many vectors LSA multiplies at once


class Cells(Record):
    """A column of text in Arrow's layout: cell i is `text[offsets[i]:offsets[i + 1]]`."""

    offsets: Span[U32]
    text: Span[U8]


class ColumnPiece(Record):
    """A column's share of each output line: the prefix and the cell, unless the cell is empty."""

    prefix: Span[U8]  # followed by SLACK bytes
    prefix_size: I64
    offsets: Span[U32]  # empty where the prefix stands alone, on every line
    text: Span[U8]
    codes: Span[U32]  # each row's cell; empty where row i has cell i


class QuoteScan(Record):
    delimiter: I64
    rows_end: I64  # just past the last line end that is outside quotes
    open_quote: I64  # where the unfinished or malformed quoted cell starts, or -1
    is_malformed: I64


class NumberScan(Record):
    plain_count: I64
    other_count: I64
    has_point: I64
    proves_point: I64  # a cell's point cannot be a thousands separator
    has_codes: I64  # digits with leading zeros, or too many for a quantity


# A character's entry in the Unicode table: its lower-case code point, a kind and three flags.
CODE_POINT = (1 << 21) - 1
KIND_SHIFT = 21
LETTER, SINGLE, GAP, INVISIBLE = range(4)
STAYS_IN_CELLS = 1 << 24  # composing (NFC) leaves it alone, whatever surrounds it
STAYS_IN_WORDS = 1 << 25  # so does NFKC, and its lower case is one fixed character
STAYS_IN_CATEGORIES = 1 << 26  # so does NFKC, and it is visible
