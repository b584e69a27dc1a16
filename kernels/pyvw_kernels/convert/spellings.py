"""Tidying the usual spellings of numbers and categories, and finding the cells that need more."""

from pyvw_kernels.convert.characters import MINUS, POINT, WIDTH, ZERO, copy, is_digit, load_bytes
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.lang.vectors import lane_bits
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.cells import Cells, NumberScan

MAX_DIGITS = 15
COMMA, PLUS, CAPITAL_A, LOWER_CASE_BIT = b",+A "
A, E, F, N, O, R, T, Y = b"aefnorty"  # noqa: E741
TRUE, FALSE, YES, NO = (int.from_bytes(word) for word in (b"true", b"false", b"yes", b"no"))

_FORMULA_STARTS = tuple(b"-=+@\xef")


@inline
def _skip_digits(text: Span[U8], at: int, end: int) -> int:
    while at < end and is_digit(text[at]):
        at += 1
    return at


@inline
def _is_short_and_unpadded(text: Span[U8], start: int, end: int) -> bool:
    """Whether these digits make a quantity. Others may be a code."""
    return 0 < end - start <= MAX_DIGITS and not (text[start] == ZERO) & (end - start > 1)


@export
def has_digits(cells: Cells) -> int:
    at, end = cells.offsets[0], cells.offsets[len(cells.offsets) - 1]
    while at + WIDTH <= end and not lane_bits(load_bytes(cells.text, at) - ZERO < 10):
        at += WIDTH
    while at < end and not is_digit(cells.text[at]):
        at += 1
    return at < end


@inline
def _are_short_digits(cells: Cells) -> int:
    """Whether each cell is empty or a whole number with no sign and no leading zero."""
    text, rows = cells.text, len(cells.offsets) - 1
    at, end = cells.offsets[0], cells.offsets[rows]
    if at == end:
        return 1
    while at + WIDTH <= end and not lane_bits(load_bytes(text, at) - ZERO > 9):
        at += WIDTH
    if _skip_digits(text, at, end) < end:
        return 0
    is_code = False
    for row in range(rows):
        start = cells.offsets[row]
        size = cells.offsets[row + 1] - start
        is_code |= (size > MAX_DIGITS) | (size > 1) & (text[min(start, end - 1)] == ZERO)
    return not is_code


@export
def are_short_digits(cells: Cells) -> int:
    return _are_short_digits(cells)


@export
def tidy_numbers(cells: Cells, decimal_mark: int, out: Cells) -> int:
    """Copy cells like `-12.50` as `-12.5`. Returns 0 on meeting any other form."""
    text, at = cells.text, 0
    out.offsets[0] = 0
    for row in range(len(cells.offsets) - 1):
        start, end = cells.offsets[row], cells.offsets[row + 1]
        if end > start:
            first_digit = start + (text[start] == MINUS)
            mark = _skip_digits(text, first_digit, end)
            if not _is_short_and_unpadded(text, first_digit, mark):
                return 0
            if mark < end:
                if text[mark] != decimal_mark or _skip_digits(text, mark + 1, end) < end:
                    return 0
                while text[end - 1] == ZERO:
                    end -= 1
                end -= end == mark + 1
            copy(out.text, at, text, start, end)
            out.text[at + mark - start] = POINT
            at += end - start
        out.offsets[row + 1] = at
    return 1


@export
def scan_numbers(cells: Cells, others: Span[U32], scan: NumberScan) -> None:
    """Count the cells like `-12.50`, and list the rows with anything else."""
    text = cells.text
    if _are_short_digits(cells):
        for row in range(len(cells.offsets) - 1):
            scan.plain_count += cells.offsets[row + 1] > cells.offsets[row]
        return
    for row in range(len(cells.offsets) - 1):
        start, end = cells.offsets[row], cells.offsets[row + 1]
        if end == start:
            continue
        first = start + (text[start] == MINUS)
        mark = _skip_digits(text, first, end)
        has_point = mark < end and text[mark] == POINT and _skip_digits(text, mark + 1, end) == end
        if _is_short_and_unpadded(text, first, mark) and (mark == end or has_point):
            may_be_thousands = end - mark == 4 and mark - first <= 3 and text[first] != ZERO
            scan.plain_count += 1
            scan.has_point |= has_point
            scan.proves_point |= has_point and not may_be_thousands
        else:
            others[scan.other_count] = row
            scan.other_count += 1
            scan.has_codes |= first == start and mark == end


@export
def are_lower_case_words(cells: Cells) -> int:
    """Whether the column is all ASCII letters and digits, with no capital: the usual id."""
    text, at, end = cells.text, cells.offsets[0], cells.offsets[len(cells.offsets) - 1]
    while at < end and at + WIDTH <= len(text):
        block = load_bytes(text, at)
        if lane_bits((block - A >= 26) & (block - ZERO > 9)) & (1 << min(WIDTH, end - at)) - 1:
            return 0
        at += WIDTH
    return at >= end


@inline
def _has_suspect_bytes(cells: Cells) -> bool:
    """A quick test for `.0`, or for capitals along with the start of a word like `true`."""
    text, at, end = cells.text, cells.offsets[0], cells.offsets[len(cells.offsets) - 1]
    capitals, truths = 0, 0
    while at < end:
        if at + WIDTH >= len(text):
            return True
        first, second = load_bytes(text, at), load_bytes(text, at + 1)
        one, two = first | LOWER_CASE_BIT, second | LOWER_CASE_BIT
        inside = (1 << min(WIDTH, end - at)) - 1
        capitals |= lane_bits(first - CAPITAL_A < 26) & inside
        starts = (one == T) & (two == R) | (one == F) & (two == A)
        truths |= lane_bits(starts | (one == Y) & (two == E) | (one == N) & (two == O)) & inside
        if (capitals and truths) or lane_bits((first == POINT) & (second == ZERO)) & inside:
            return True
        at += WIDTH
    return False


@inline
def _is_capitalised_truth(text: Span[U8], start: int, end: int) -> bool:
    word, lower = 0, 0
    for at in range(start, end):
        word, lower = word << 8 | text[at], lower << 8 | text[at] | LOWER_CASE_BIT
    return (word != lower) & ((lower == TRUE) | (lower == FALSE) | (lower == YES) | (lower == NO))


@export
def may_be_respelled(cells: Cells, are_codes: int, width: int) -> int:
    """Whether any cell is like `True` or `17.0`, or is a code like `1e+05` or of another width."""
    text = cells.text
    if not are_codes and not _has_suspect_bytes(cells):
        return 0
    for row in range(len(cells.offsets) - 1):
        start, end = cells.offsets[row], cells.offsets[row + 1]
        size = end - start
        if not size:
            continue
        if text[start] > ZERO + 9:
            # The ends and the size rule out most cells, with no branch to mispredict.
            one, last = text[start] | LOWER_CASE_BIT, text[end - 1] | LOWER_CASE_BIT
            is_alike = (
                (one == T) & (last == E) & (size == 4)
                | (one == F) & (last == E) & (size == 5)
                | (one == Y) & (size == 3)
                | (one == N) & (last == O) & (size == 2)
            )
            if is_alike and _is_capitalised_truth(text, start, end):
                return 1
            continue
        if size < width or (0 < width < size and text[start] == ZERO):
            return 1
        if are_codes and size > 4 and text[end - 3] == PLUS:
            return 1
        at = end - 1
        while at > start and text[at] == ZERO:
            at -= 1
        if at < end - 1 and (text[at] == POINT or text[at] == COMMA):
            return 1
    return 0


@export
def may_start_formula(cells: Cells) -> int:
    """Whether any cell starts with a sign, a control character or a full-width form."""
    for row in range(len(cells.offsets) - 1):
        if cells.offsets[row + 1] > cells.offsets[row]:
            first = cells.text[cells.offsets[row]]
            if first < 0x20 or first in _FORMULA_STARTS:
                return 1
    return 0
