"""Labels or predictions, read from their file for evaluation."""

from pyvw_kernels.memory import F32, F64, I64, U8, U32, Record, Span

# Why a row has no value. A bad label line counts as skipped.
PRESENT, NO_LABEL, WAS_SKIPPED = range(3)

# How a number was written: its length, and whether as 007 or as 81%.
LENGTH_MASK, ZERO_PADDED, PERCENTAGE = 63, 64, 128

# Faults beside the parser's own.
NOT_A_PREDICTION, NOT_FINITE, UNEVEN_LIST, TOO_MANY_NAMES = range(100, 104)


class ClassNames(Record):
    """Distinct words, numbered from 1. Word n is `letters[ends[n - 1] : ends[n]]`."""

    count: I64
    ends: Span[U32]
    letters: Span[U8]
    slots: Span[U32]  # a hash table of word numbers, never over half full


class ColumnArrays(Record):
    """One entry a row. Zero is the usual entry, so a span that a file never needs costs nothing."""

    count: I64
    position: I64  # in the text
    line: I64  # at that position, counted from 0
    list_length: I64  # of predictions such as `1:0.2 2:0.8`, whose classes are the first names
    weighted_count: I64  # later rows have weight 1, and no entry
    absent_count: I64
    tagged_count: I64

    numbers: Span[F64]
    spellings: Span[U8]
    name_ids: Span[U32]
    scores: Span[F32]  # `list_length` for each row
    weights: Span[F32]
    absences: Span[U8]
    tag_hashes: Span[U32]
