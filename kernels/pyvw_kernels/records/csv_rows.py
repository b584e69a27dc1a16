"""How the columns of --csv become lines of vw's text."""

from pyvw_kernels.memory import F32, I64, U8, U32, Record, Span

LABEL_FIELD, TAG_FIELD, FEATURE_FIELD = range(3)
QUOTED = 1  # begins a cell that looks like a number, and had quotes
MAX_NUMBER_SIZE = 24


class CsvField(Record):
    """A column. Its texts are in `CsvLines.titles`."""

    offsets: Span[U32]
    text: Span[U8]
    kind: I64
    opening: I64  # where the bar and namespace start that come before it, if any
    name: I64  # where `name:` starts, and they end
    name_end: I64
    seed: I64  # of its namespace
    name_hash: I64
    is_exact: I64  # the text holds its namespace and its name unchanged
    scale: F32


class Correction(Record):
    """The hash of a feature that vw's text cannot spell."""

    start: U32  # of its stand-in in the text
    hash: U32


class CsvLines(Record):
    titles: Span[U8]
    fields: Span[CsvField]
    row: I64  # the next to write
    row_count: I64
    correction_count: I64
    corrections: Span[Correction]
