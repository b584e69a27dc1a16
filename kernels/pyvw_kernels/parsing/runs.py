"""The usual features, read sixteen at a time: runs of `name`, `name:number` or `name:text`.

Each reader starts at the parser's mark, which is a blank, and leaves it at the end of the run. A
name is only noted here, and hashed later with its neighbours.
"""

from pyvw_kernels.lang.core import inline, onward
from pyvw_kernels.lang.vectors import (
    Vector,
    compress,
    count_ones,
    lane_bits,
    loader,
    magnitude,
    store,
    trailing_zeros,
)
from pyvw_kernels.lang.wide import (
    WIDE,
    evens,
    has_compress,
    load_wide,
    load_wide_floats,
    odds,
    wide_floats,
    wide_integers,
    wide_numbers,
)
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, SPACE, ends_word, words_at
from pyvw_kernels.parsing.hashing import hash_names, hash_waiting_names
from pyvw_kernels.parsing.numbers import NUMBER, read_decimals, read_number
from pyvw_kernels.records.batch import LARGEST_VALUE, Batch
from pyvw_kernels.records.parsing import Parser

_A, _I, _N = b"AIN"
_load_bytes = loader(U8, WIDE)


@inline
def read_plain_run(parser: Parser, batch: Batch, seed: int) -> None:
    marks, goes_on = parser.marks, True
    while goes_on:
        starts, ends = load_wide(marks, parser.mark) + 1, load_wide(marks, parser.mark + 1)
        note_names(parser, batch, starts, ends - starts, seed)
        enders = _load_bytes(parser.delimiters, parser.mark + 1)
        count = WIDE  # the usual outcome, which the next round need not wait for
        if lane_bits((enders != SPACE) | (ends == starts)):
            count, goes_on = _run_length((ends > starts) & ends_word(enders), enders), False
        parser.mark += count
        parser.feature_count += count


@inline
def read_valued_run(parser: Parser, text: Span[U8], batch: Batch, seed: int, scale: float) -> None:
    """The features before it in the segment must have their values."""
    goes_on = True
    while goes_on:
        count, starts, colons, ends = _pairs(parser)
        count, values = _read_values(parser, text, batch, ends - colons - 1, count, scale)
        parser.mark += 2 * count
        goes_on = count == WIDE and parser.delimiters[parser.mark] == SPACE

        lengths, is_kept = colons - starts, (values != 0) & (wide_numbers() < count)
        if has_compress() or count_ones(lane_bits(is_kept)) < count:
            starts, lengths = compress(starts, is_kept), compress(lengths, is_kept)
            values, count = compress(values, is_kept), count_ones(lane_bits(is_kept))
        note_names(parser, batch, starts, lengths, seed)
        store(batch.values, parser.value_count, values)
        parser.feature_count += count
        parser.value_count += count


@inline
def read_chained_run(parser: Parser, text: Span[U8], batch: Batch, seed: int) -> None:
    """A text is hashed with its name's hash as the seed. It stops at what may be a number."""
    count, starts, colons, ends = _pairs(parser)
    initials, lengths = words_at(text, parser.marks, parser.mark + 1, 2)[0] >> 8, ends - colons - 1
    letters = initials & 0xDF  # in upper case
    may_be_spelled = ((letters == _I) | (letters == _N)) & ((lengths == 3) | (lengths == 8))
    count = min(count, trailing_zeros(lane_bits((letters < _A) | may_be_spelled | (lengths == 0))))
    note_names(parser, batch, starts, colons - starts, seed)
    parser.mark += 2 * count
    parser.feature_count += count
    hash_waiting_names(parser, text, batch.hashes)
    store(parser.name_starts, 0, colons + 1)
    store(parser.name_lengths, 0, lengths)
    hash_names(parser, text, batch.hashes, parser.feature_count - count, count)


@inline
def _pairs(parser: Parser) -> tuple[int, Vector, Vector, Vector]:
    """How many `name:value` follow, and where the next sixteen start, have their colon, and end."""
    marks, delimiters, mark = parser.marks, parser.delimiters, parser.mark
    early, late = _load_bytes(delimiters, mark + 1), _load_bytes(delimiters, mark + 1 + WIDE)
    has_colon, enders = evens(early, late) == COLON, odds(early, late)
    early_marks, late_marks = load_wide(marks, mark + 1), load_wide(marks, mark + 1 + WIDE)
    colons, ends = evens(early_marks, late_marks), odds(early_marks, late_marks)
    starts = evens(load_wide(marks, mark), load_wide(marks, mark + WIDE)) + 1
    count = _run_length(has_colon & (colons > starts) & ends_word(enders), enders)
    return count, starts, colons, ends


@inline
def note_names(parser: Parser, batch: Batch, starts: Vector, lengths: Vector, seed: int) -> None:
    """Put sixteen names after the features so far. They count once `feature_count` passes them."""
    waiting = parser.feature_count - parser.hashed_count
    store(parser.name_starts, waiting, starts)
    store(parser.name_lengths, waiting, lengths)
    store(batch.hashes, parser.feature_count, wide_integers(seed))


@inline
def _run_length(fits: Vector, enders: Vector) -> int:
    """The first features that fit, with single spaces between them."""
    return trailing_zeros(~lane_bits(fits) | lane_bits(enders != SPACE) << 1)


@inline
def _read_values(
    parser: Parser, text: Span[U8], batch: Batch, lengths: Vector, count: int, scale: float
) -> tuple[int, Vector]:
    """Returns how many of the first `count` values are numbers in range, and the values."""
    marks, colon = parser.marks, parser.mark + 1
    words = words_at(onward(text, 1), marks, colon, 2)
    is_read, values = read_decimals(words, lengths, wide_numbers() < count)
    values *= wide_floats(scale)
    others = ~lane_bits(is_read & (magnitude(values) < LARGEST_VALUE)) & ((1 << count) - 1)
    if not others:
        return count, values
    store(batch.values, parser.value_count, values)
    while others:
        which = trailing_zeros(others)
        kind, value = read_number(text, marks[colon + 2 * which] + 1, marks[colon + 2 * which + 1])
        if kind != NUMBER or not abs(value * scale) < LARGEST_VALUE:
            count = which
            break
        batch.values[parser.value_count + which] = value * scale
        others &= others - 1
    return count, load_wide_floats(batch.values, parser.value_count)
