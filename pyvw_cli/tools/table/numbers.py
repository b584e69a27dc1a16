"""Numbers as people write them. Kernels take the usual forms, and Python each odd cell once."""

import contextlib
import math
import re
import unicodedata

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import (
    CellError,
    Column,
    as_text,
    cells_of,
    column_from,
    compute,
    map_cells,
    new_cells,
    pa,
    text_of,
)
from pyvw_cli.readers.tables.rows import excerpt

MARKS = ".,"
_MISSING = re.compile(r"(?i)|na|n/a|nan|null|none|[-?.–—]|\\N|<na>|#n/a|#[a-z/0]+[!?]")
_DIGITS = re.compile(r"[.,]?[0-9](?:[0-9.,]|[ '’](?=[0-9]{3}))*(?:[eE][-+]?[0-9]+)?")
_UNIT = re.compile(r"|[$€£¥₽₹%]| ?[$€£¥₽₹%°][CF]?| [^\W\d]{1,10}(?:/[^\W\d]{1,3})?")
_FORMS = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}(?:[{other} '’][0-9]{{3}})+)(?:[{mark}]([0-9]*))?([eE].+)?"
    )
    for mark, other in ((".", ","), (",", "."))
}
_are_short_digits = Kernel("convert.cells.are_short_digits")
_tidy_numbers = Kernel("convert.cells.tidy_numbers")


def is_missing(cell: str) -> bool:
    """Whether the cell stands for no value, in a column of numbers or dates."""
    return bool(_MISSING.fullmatch(cell.strip()))


def readings(cell: str) -> tuple[dict[str, float], str]:
    """The cell's value under each decimal mark that fits it, and the unit beside it."""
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
    """Spells a column of numbers for vw. `marks` are the decimal marks still possible."""

    def __init__(self, marks: str, unit: str = "") -> None:
        self.marks, self._unit = marks, unit
        self.missing_spellings: set[str] = set()

    def __call__(self, column: Column) -> Column:
        cells = cells_of(column)
        if _are_short_digits(cells):
            return column
        out = new_cells(len(column), len(text_of(column)))
        if _tidy_numbers(cells, ord(self.marks) if len(self.marks) == 1 else -1, out):
            return column_from(out)
        if self.marks == "." and (values := finite_floats(column)):
            return as_text(values)
        return map_cells(column, self._read)

    def _read(self, cell: str) -> str:
        if is_missing(cell):
            self.missing_spellings.add(cell.strip())
            return ""
        by_mark, unit = readings(cell)
        values = {value for mark, value in by_mark.items() if mark in self.marks}
        if len(values) > 1:
            raise CellError(
                f"{excerpt(cell)} may be {min(values):.15g} or {max(values):.15g}\n"
                "say which mark is the decimal one: --decimal . or --decimal ,"
            )
        if not values or unit not in ("", self._unit):
            fault = (
                f"has a decimal mark other than '{self.marks}'" if by_mark else "is not a number"
            )
            raise CellError(
                f"{excerpt(cell)} {f'has the unit {excerpt(unit)}' if values else fault}\n"
                "correct or empty the cell, or name the column in --categorical"
            )
        return repr(values.pop()).removesuffix(".0")


def without_empty(column: Column) -> Column:
    """With nulls for the empty cells."""
    is_empty = compute("equal", column, pa.scalar(""))
    return compute("if_else", is_empty, pa.scalar(None, pa.string()), column)


def as_floats(numbers: Column) -> Column:
    return without_empty(numbers).cast(pa.float64())


def finite_floats(column: Column) -> Column:
    """None unless the column has some numbers, and nothing that Arrow cannot read as one."""
    with contextlib.suppress(pa.ArrowInvalid):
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
