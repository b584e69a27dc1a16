"""One spelling for each category, however the program that saved the table wrote it."""

import re
from collections.abc import Collection
from decimal import Decimal

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import CellError, Column, cells_of, compute, map_cells
from pyvw_cli.readers.tables.rows import excerpt
from pyvw_cli.tools.converting.lines import is_plain, tidied
from pyvw_cli.tools.converting.missing import is_missing
from pyvw_cli.tools.converting.unicode import standardised
from pyvw_cli.tools.table.plan import Input

_TRUTH_PAIRS = (("false", "true"), ("no", "yes"), ("n", "y"), ("f", "t"), ("0", "1"))
_TRUTHS = {word: value for pair in _TRUTH_PAIRS for value, word in enumerate(pair)}
_FOLDED = ("false", "true", "no", "yes")
# One empty cell makes a data frame write 12 as 12.0. Three zeros may be thousands.
_WHOLE = re.compile(r"(-?[0-9]+)\.(?:00?|0{4,})")
_WHOLE_CODE = re.compile(r"(-?[0-9]+)[.,](?:00?|0{4,})")
_EXPONENT = re.compile(r"-?[1-9](?:[.,][0-9]+)?[eE]\+[0-9]{2}")
_are_lower_case_words = Kernel("convert.spellings.are_lower_case_words")
_may_be_respelled = Kernel("convert.spellings.may_be_respelled")


def truth_values(words: Collection[str], numbers: Collection[str]) -> list[str]:
    """The spellings for false and true, if a column has nothing but such values."""
    found = {word.lower() for word in words}
    if not all(cell.removesuffix(".0") in _TRUTHS for cell in (*found, *numbers)):
        return []
    for pair in _TRUTH_PAIRS[:2]:
        if found.intersection(pair):
            return list(pair)
    if numbers or tuple(sorted(found)) not in _TRUTH_PAIRS:  # one letter alone may mean anything
        return []
    return sorted(found if all(map(str.islower, words)) else map(str.upper, found))


class CategoryReader:
    """`keeps_zeros` refuses a code whose leading zeros the plan did not foresee."""

    def __init__(self, column: Input, keeps_zeros: bool) -> None:
        self._column, self._keeps_zeros = column, keeps_zeros

    def __call__(self, cells: Column) -> Column:
        column = self._column
        if column.kind == "category" and _are_lower_case_words(cells_of(cells)):
            return cells
        if not is_plain(cells):
            cells = compute("ascii_trim_whitespace", standardised(cells))
        if column.kind == "boolean":
            return map_cells(cells, self._truth_value)
        if _may_be_respelled(cells_of(cells), column.kind == "code", column.code_width):
            return map_cells(cells, self._code if column.kind == "code" else _category)
        return cells

    def _truth_value(self, cell: str) -> str:
        cell = _category(cell)
        value = _TRUTHS.get(cell.lower())
        if value is None:
            return "" if is_missing(cell) else cell
        return self._column.truth_values[value]

    def _code(self, cell: str) -> str:
        code = _written_out(cell) if _EXPONENT.fullmatch(cell) else cell
        code = whole[1] if (whole := _WHOLE_CODE.fullmatch(code)) else code
        if not (self._column.code_width and code.isascii() and code.isdigit()):
            return _category(code)
        padded = code.lstrip("0").zfill(self._column.code_width)
        if self._keeps_zeros and padded != code != "0" and code.startswith("0"):
            raise CellError(f"{excerpt(cell)} has leading zeros, unlike the rows before it")
        return padded


def _category(cell: str) -> str:
    if cell.lower() in _FOLDED:
        return cell.lower()
    return whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell


def _written_out(cell: str) -> str:
    """R writes 100000 as 1e+05. A spreadsheet writes a long code so too, but keeps 6 digits."""
    number = Decimal(cell.replace(",", "."))
    if number != int(number):
        return cell
    if abs(number) > 2**53 or ("E" in cell and number.adjusted() > 10 and len(cell) < 13):
        raise CellError(
            f"{excerpt(cell)} is a code that has lost its last digits\n"
            "save the column as text, not as numbers, or leave it out with --drop"
        )
    return str(int(number))


def verbatim(column: Input, cells: Column) -> Column:
    """The spellings that an encoder of format 1, and the models made with it, have learned."""
    cells = tidied(cells)
    if column.kind == "boolean":
        return map_cells(cells, lambda cell: cell.encode().lower().decode())
    if column.kind == "code" and _may_be_respelled(cells_of(cells), True, 0):
        return map_cells(cells, lambda code: re.sub(r"^(-?[0-9]+)[.,]00?$", r"\1", code))
    return cells
