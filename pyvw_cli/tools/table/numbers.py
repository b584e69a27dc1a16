"""Numbers as people write them. Kernels take the usual forms, and Python each odd cell once."""

import contextlib
import functools
import math
import re
import unicodedata
from decimal import Decimal

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import (
    BufferSpan,
    CellError,
    Column,
    as_text,
    cast,
    cells_of,
    column_from,
    compute,
    map_cells,
    new_cells,
    pa,
    text_of,
)
from pyvw_cli.readers.tables.rows import excerpt
from pyvw_cli.tools.converting.missing import is_missing
from pyvw_cli.tools.table.plan import Input
from pyvw_kernels.memory import U32
from pyvw_kernels.records.cells import NumberScan

MARKS = ".,"
_PLACEHOLDER = re.compile(
    r"(?i)tb[acd]|unknown|missing|undefined|nil|nat|n\.a\.?|not a(vailable|pplicable)|--+|\.\.+"
)
_CODE = re.compile(r"0[0-9]+|[0-9]{16,}")
MAX_CELL_LENGTH = 400  # of a number or a date
_DIGITS = re.compile(r"[.,]?[0-9](?:[0-9.,]|[ '’](?=[0-9]{3}))*(?:[eE][-+]?[0-9]+)?")
_UNIT = re.compile(r"|[$€£¥₽₹%]| ?[$€£¥₽₹%°][CF]?| [^\W\d]{1,10}(?:/[^\W\d]{1,3})?")
_FORMS = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{other} '’][0-9]{{3}})+)(?:[{mark}]([0-9]*))?([eE].+)?"
    )
    for mark, other in ((".", ","), (",", "."))
}
_are_short_digits = Kernel("convert.spellings.are_short_digits")
_scan_numbers = Kernel("convert.spellings.scan_numbers")
_tidy_numbers = Kernel("convert.spellings.tidy_numbers")


def is_placeholder(cell: str, column: Input) -> bool:
    """Like `is_missing`, with the words that would be categories in another column."""
    word = cell.strip()
    return is_missing(word) or word in column.placeholders or bool(_PLACEHOLDER.fullmatch(word))


def may_be_placeholder(word: str) -> bool:
    return not re.search(r"(?i)\d|∞|^[-+]?inf", word)


def is_code(cell: str) -> bool:
    """Postcodes, account numbers and the like."""
    return bool(_CODE.fullmatch(cell.strip()))


def readings(cell: str) -> tuple[dict[str, float], str]:
    """The cell's value under each decimal mark that fits it, and the unit beside it."""
    return _readings(cell) if len(cell) <= MAX_CELL_LENGTH else ({}, "")


@functools.lru_cache(1 << 15)
def _readings(cell: str) -> tuple[dict[str, float], str]:
    text = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    if not (digits := _DIGITS.search(text)):
        return {}, ""
    before, after, sign = text[: digits.start()], text[digits.end() :], 1
    if before.startswith("(") and after.endswith(")"):
        before, after, sign = before[1:], after[:-1], -1
    elif "-" in before[:1] + before[-1:]:
        before, sign = before.replace("-", "", 1), -1
    elif after.endswith("-"):
        after, sign = after[:-1], -1
    unit = before.removeprefix("+").strip() + after
    if not _UNIT.fullmatch(unit):
        return {}, ""
    values = {}
    for mark, form in _FORMS.items():
        if parts := form.fullmatch(digits[0]):
            whole = re.sub("[^0-9]", "", parts[1])
            value = sign * float(f"{whole}.{parts[2] or 0}{parts[3] or ''}")
            if math.isfinite(value):
                values[mark] = value
    return values, unit.strip()


class NumberReader:
    """Spells a column of numbers for vw. `marks` are the decimal marks still possible.

    `holds_fractions` says that this file writes shares as 0.5. `refuses_codes` is for a column
    that was only guessed to hold numbers.
    """

    def __init__(
        self, column: Input, marks: str, holds_fractions: bool = False, refuses_codes: bool = False
    ) -> None:
        self._column, self.marks = column, marks
        self._holds_fractions, self._refuses_codes = holds_fractions, refuses_codes
        self.missing_spellings: set[str] = set()

    def __call__(self, column: Column) -> Column:
        if self._column.unit == "%":
            return map_cells(column, self._read)
        cells = cells_of(column)
        if _are_short_digits(cells):
            return column
        out = new_cells(len(column), len(text_of(column)))
        if _tidy_numbers(cells, ord(self.marks) if len(self.marks) == 1 else -1, out):
            return column_from(out)
        has_codes = self._refuses_codes and scan_numbers(column)[0].has_codes
        if self.marks == "." and not has_codes and (values := finite_floats(column)):
            return as_text(values)
        return map_cells(column, self._read)

    def _read(self, cell: str) -> str:
        by_mark, unit = readings(cell)
        if not by_mark and is_placeholder(cell, self._column):
            self.missing_spellings.add(cell.strip())
            return ""
        if self._refuses_codes and is_code(cell):
            raise CellError(
                f"{excerpt(cell)} looks like a code, and the rows before it like numbers\n"
                "name the column in --categorical or --numeric"
            )
        values = {value for mark, value in by_mark.items() if mark in self.marks}
        if len(values) > 1:
            raise CellError(
                f"{excerpt(cell)} may be {min(values):.15g} or {max(values):.15g}\n"
                "say which mark is the decimal one: --decimal . or --decimal ,"
            )
        if not values or unit not in ("", self._column.unit):
            fault = (
                f"has a decimal mark other than '{self.marks}'" if by_mark else "is not a number"
            )
            raise CellError(
                f"{excerpt(cell)} {f'has the unit {excerpt(unit)}' if values else fault}\n"
                "correct or empty the cell, or name the column in --categorical"
            )
        value = values.pop()
        if self._column.unit == "%":
            value = self._percentage(cell, value, has_sign=bool(unit))
        return repr(value).removesuffix(".0")

    def _percentage(self, cell: str, value: float, has_sign: bool) -> float:
        """As in a spreadsheet, 50% is 0.5."""
        if self._column.is_verbatim:
            if has_sign or not (value and self._holds_fractions):
                return value
        elif has_sign:
            return float(Decimal(repr(value)) / 100)
        elif abs(value) < 1 or (abs(value) == 1 and self._holds_fractions):
            return value
        raise CellError(
            f"{excerpt(cell)} may be {value:g}% or {100 * value:g}%, in a column of percentages\n"
            "write it with its percent sign"
        )


def scan_numbers(column: Column) -> tuple[NumberScan, Column]:
    """What the cells like `-12.50` have in common, and the other filled cells."""
    scan, rows = NumberScan(), pa.allocate_buffer(4 * len(column))
    _scan_numbers(cells_of(column), BufferSpan(U32, rows), scan)
    if scan.other_count in (0, len(column)):
        return scan, column[: scan.other_count]
    others = pa.Array.from_buffers(pa.int32(), scan.other_count, [None, rows])
    return scan, compute("take", column, others)


def without_empty(column: Column) -> Column:
    """With nulls for the empty cells."""
    return emptied(column, column, None)


def emptied(column: Column, other: Column, empty: str | None = "") -> Column:
    """Empty wherever the other column is."""
    if column.offset:  # before version 24, Arrow's if_else misreads a slice
        column = pa.concat_arrays([column])
    is_empty = compute("equal", other, pa.scalar(""))
    return compute("if_else", is_empty, pa.scalar(empty, pa.string()), column)


def as_floats(numbers: Column) -> Column:
    return cast(without_empty(numbers), pa.float64())


def finite_floats(column: Column) -> Column:
    """None unless the column has some numbers, and nothing that Arrow cannot read as one."""
    with contextlib.suppress(pa.ArrowInvalid):
        as_floats(column[:64])  # Arrow goes on past a failure, and each one is slow
        values = as_floats(column)
        if compute("all", compute("is_finite", values)).as_py():
            return values
    return None


def logarithm(number: str) -> str:
    """log(1 + x), mirrored for negative numbers."""
    return number and f"{math.copysign(math.log1p(abs(float(number))), float(number)):.7g}"


def bucket(number: str) -> str:
    """The nearest power of two toward zero: 5, 6 and 7 share the bucket 4."""
    if not number or not float(number):
        return number and "0"
    fraction, exponent = math.frexp(float(number))
    return f"{math.copysign(2.0 ** (exponent - 1), fraction):.15g}"
