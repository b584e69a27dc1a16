"""Writes the rows of --csv as vw's text, and corrects the hashes of what that cannot spell."""

import math

from pyvw_kernels.convert.characters import APOSTROPHE, WIDTH, copy, load_bytes
from pyvw_kernels.lang.core import export, f64, inline, routine
from pyvw_kernels.lang.vectors import lane_bits
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COMMA, DOT, LF, MINUS, PLUS, SPACE
from pyvw_kernels.parsing.hashing import hash_name
from pyvw_kernels.parsing.numbers import MISSING, NUMBER, TEXT, WITH_COMMA, read_number
from pyvw_kernels.readable.digits import put, put_integer
from pyvw_kernels.records.batch import LARGEST_VALUE, Batch
from pyvw_kernels.records.csv_rows import FEATURE_FIELD, QUOTED, TAG_FIELD, CsvField, CsvLines
from pyvw_kernels.records.parsing import Parser

_UNDERSCORE, _LOWER_E = b"_e"


@export
def hash_of(parser: Parser, text: Span[U8], size: int, seed: int) -> int:
    return hash_name(parser, text, 0, size, seed)


@export
def write_lines(lines: CsvLines, parser: Parser, out: Span[U8], at: int, wanted: int) -> int:
    """Write rows until the text has the wanted size. Returns where it ends."""
    lines.correction_count = 0
    while lines.row < lines.row_count and (at < wanted or at <= 1):
        row, anonymous = lines.row, 0
        lines.row += 1
        for column in range(len(lines.fields)):
            field = lines.fields[column]
            if field.name > field.opening:
                at, anonymous = copy(out, at, lines.titles, field.opening, field.name), 0
            start, end = field.offsets[row], field.offsets[row + 1]
            is_quoted = start < end and field.text[start] == QUOTED
            start += is_quoted
            while start < end and field.text[start] <= SPACE:
                start += 1
            while start < end and field.text[end - 1] <= SPACE:
                end -= 1
            if start == end:
                continue
            if field.kind != FEATURE_FIELD:
                at = _put_header(field, start, end, out, at)
                continue
            word = at = put(out, at, SPACE)
            cell = copy(out, at, lines.titles, field.name, field.name_end)
            at = copy(out, cell, field.text, start, end)
            is_category = is_quoted or not _is_one_word(out, cell, at)
            if is_category or not field.is_exact or field.scale != 1:
                at, own, is_number = _respell(parser, field, is_category, out, cell, at)
                if is_number and cell == word + 1:
                    own, anonymous = field.seed + anonymous, anonymous + 1
                if not (is_number and field.is_exact):
                    correction = lines.corrections[lines.correction_count]
                    correction.start, correction.hash = word, own
                    lines.correction_count += 1
        at = put(out, at, LF)
    return at


@inline
def _put_header(field: CsvField, start: int, end: int, out: Span[U8], at: int) -> int:
    is_tag = field.kind == TAG_FIELD
    if is_tag and field.text[start] != APOSTROPHE:
        at = put(out, at, APOSTROPHE)
    for place in range(start, end):
        byte = field.text[place]
        at = put(out, at, _UNDERSCORE if byte == BAR or byte < SPACE + is_tag else byte)
    return put(out, at, SPACE)


@inline
def _is_one_word(text: Span[U8], start: int, end: int) -> bool:
    """Whether the parser would read the cell as vw's reader of CSV does."""
    for at in range(start, end, WIDTH):
        block = load_bytes(text, at)
        if lane_bits((block <= SPACE) | (block == BAR) | (block == COMMA)) & _mask(end - at):
            return False
    return True


@inline
def _mask(count: int) -> int:
    return (1 << min(count, WIDTH)) - 1


@routine
def _respell(
    parser: Parser, field: CsvField, is_category: bool, out: Span[U8], start: int, end: int
) -> tuple[int, int, bool]:
    """Returns the cell's new end, its feature's hash, and whether it is a number."""
    kind, value = read_number(out, start, end)
    if kind == WITH_COMMA:  # left for the parser to refuse
        return end, field.name_hash, True
    is_blank = end == start + 1 and (out[start] == MINUS or out[start] == DOT)  # which is 0
    if not is_category and (kind in (NUMBER, MISSING) or is_blank):
        if kind == NUMBER and field.scale != 1 and abs(value) < LARGEST_VALUE:
            end = _put_exactly(f64(value * field.scale), out, start)
        return end, field.name_hash, True
    own = hash_name(parser, out, start, end, field.name_hash)
    for at in range(start, end):
        if out[at] <= SPACE or out[at] == BAR:
            out[at] = _UNDERSCORE
    if kind != TEXT or is_blank:
        end = put(out, end, APOSTROPHE)  # so that it is no number
    return end, own, False


@inline
def _put_exactly(number: float, out: Span[U8], at: int) -> int:
    size = min(abs(number), 1e30)
    power = int(math.log10(size)) - 10 if size else 0
    at = put_integer(out, put(out, at, MINUS if number < 0 else PLUS), int(size * 10.0**-power))
    at = put(out, put(out, at, _LOWER_E), MINUS if power < 0 else PLUS)
    return put_integer(out, at, abs(power))


@export
def correct(lines: CsvLines, parser: Parser, batch: Batch) -> None:
    feature = 0
    for at in range(lines.correction_count):
        correction = lines.corrections[at]
        while feature < parser.feature_count and parser.word_starts[feature] < correction.start:
            feature += 1
        if feature < parser.feature_count and parser.word_starts[feature] == correction.start:
            batch.hashes[feature] = correction.hash
