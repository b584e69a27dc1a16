"""The usual features, read eight at a time: runs of `name` and runs of `name:number`.

Each reader starts at the parser's mark, which is a blank, and leaves it at the end of the run. A
name is only noted here, and hashed later with its neighbours.
"""

from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.lang.lanes import LANES, floats, integers, load_floats, load_integers
from pyvw_kernels.lang.vectors import (
    Vector,
    lane,
    lane_bits,
    magnitude,
    shuffler,
    store,
    trailing_zeros,
)
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, SPACE, ends_word, words_at
from pyvw_kernels.parsing.numbers import NUMBER, read_decimals, read_number
from pyvw_kernels.records.batch import LARGEST_VALUE, Batch
from pyvw_kernels.records.parsing import Parser

_evens, _odds = (shuffler(list(range(first, 2 * LANES, 2))) for first in (0, 1))


@inline
def read_plain_run(parser: Parser, text: Span[U8], batch: Batch, seed: int) -> None:
    marks, goes_on = parser.marks, True
    while goes_on:
        starts, ends = load_integers(marks, parser.mark) + 1, load_integers(marks, parser.mark + 1)
        note_names(parser, batch, starts, ends - starts, seed)
        enders = words_at(text, marks, parser.mark + 1)[0] & 0xFF
        count = LANES  # the usual outcome, which the next round need not wait for
        if lane_bits((enders != SPACE) | (ends == starts)):
            count, goes_on = _run_length((ends > starts) & ends_word(enders), enders), False
        parser.mark += count
        parser.feature_count += count


@inline
def read_valued_run(parser: Parser, text: Span[U8], batch: Batch, seed: int, scale: float) -> None:
    """The features before it in the segment must have their values."""
    marks, goes_on = parser.marks, True
    while goes_on:
        mark = parser.mark
        early, late = load_integers(marks, mark + 1), load_integers(marks, mark + 1 + LANES)
        colons, ends = _evens(early, late), _odds(early, late)
        starts = _evens(load_integers(marks, mark), load_integers(marks, mark + LANES)) + 1
        early = words_at(text, marks, mark + 1)[0] & 0xFF
        late = words_at(text, marks, mark + 1 + LANES)[0] & 0xFF
        enders = _odds(early, late)
        is_pair = (_evens(early, late) == COLON) & (colons > starts) & ends_word(enders)
        count = _run_length(is_pair, enders)
        count = _read_values(parser, text, batch, colons + 1, ends, count, scale)
        goes_on = count == LANES and lane(enders, LANES - 1) == SPACE
        note_names(parser, batch, starts, colons - starts, seed)
        parser.mark += 2 * count
        if lane_bits(load_floats(batch.values, parser.value_count) == 0) & ((1 << count) - 1):
            count = _drop_zeros(parser, batch, count)
        parser.feature_count += count
        parser.value_count += count


@inline
def note_names(parser: Parser, batch: Batch, starts: Vector, lengths: Vector, seed: int) -> None:
    """Put eight names after the features so far. They count once `feature_count` passes them."""
    waiting = parser.feature_count - parser.hashed_count
    store(parser.name_starts, waiting, starts)
    store(parser.name_lengths, waiting, lengths)
    store(batch.hashes, parser.feature_count, integers(seed))


@inline
def _run_length(fits: Vector, enders: Vector) -> int:
    """The first features that fit, with single spaces between them."""
    return trailing_zeros(~lane_bits(fits) | lane_bits(enders != SPACE) << 1)


@inline
def _read_values(
    parser: Parser,
    text: Span[U8],
    batch: Batch,
    starts: Vector,
    ends: Vector,
    count: int,
    scale: float,
) -> int:
    """Store the first `count` values, as far as they are numbers in range. Returns how many."""
    store(parser.name_starts, parser.feature_count - parser.hashed_count, starts)  # as scratch
    words = words_at(text, parser.name_starts, parser.feature_count - parser.hashed_count)
    is_read, values = read_decimals(words, ends - starts)
    values *= floats(scale)
    store(batch.values, parser.value_count, values)
    others = ~lane_bits(is_read & (magnitude(values) < LARGEST_VALUE)) & ((1 << count) - 1)
    while others:
        which = trailing_zeros(others)
        kind, value = read_number(text, lane(starts, which), lane(ends, which))
        if kind != NUMBER or not abs(value * scale) < LARGEST_VALUE:
            return which
        batch.values[parser.value_count + which] = value * scale
        others &= others - 1
    return count


@routine
def _drop_zeros(parser: Parser, batch: Batch, count: int) -> int:
    starts, lengths, values = parser.name_starts, parser.name_lengths, batch.values
    name, value, kept = parser.feature_count - parser.hashed_count, parser.value_count, 0
    for at in range(count):
        starts[name + kept], lengths[name + kept] = starts[name + at], lengths[name + at]
        values[value + kept] = values[value + at]
        kept += values[value + at] != 0
    return kept
