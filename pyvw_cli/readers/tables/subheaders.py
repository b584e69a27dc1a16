"""Rows beside a header that are as wide as it, and no data."""

import itertools
import math
import re
from collections import Counter

from pyvw_cli.readers.tables.layout import NAME, NUMBER

_UNIT = re.compile(r"\(\D[^()]*\)|\[[^\d'\"\]][^]]*]|<\D[^<>]*>")
_TYPE = re.compile(
    r"(?i)(u?int|float)[0-9]*|(var)?char(\([0-9]+\))?|str(ing)?|text|integer|double|real|decimal"
    r"|numeric|number|bool(ean)?|date(time)?|timestamp|object|categor(y|ical)|nominal|discrete"
    r"|continuous"
)
_MAX_COMPARED = 50
_MAX_NAME_WORDS = 3


def count_subheaders(data: list[list[str]]) -> int:
    """How many of the rows under a header only describe its columns."""
    for at, row in enumerate(data[:2]):  # Qualtrics writes each question, and then its id
        if row and all(cell.startswith('{"ImportId":') for cell in row):
            return at + 1
    count = 0
    while count < min(2, len(data) - 2) and _describes(data[count], data[count + 1 :]):
        count += 1
    return count


def _describes(row: list[str], below: list[list[str]]) -> bool:
    """Whether it has only dashes, or only units or types in columns that have no others."""
    if len(row) > 1 and not "".join(row).strip("-"):
        return all("".join(other).strip("-") for other in below)
    places = [at for at, cell in enumerate(row) if cell not in ("", "-")]
    cells = [other[at] for other in below[:_MAX_COMPARED] for at in places if at < len(other)]
    return (
        len(row) > 1
        and any(cells)
        and any(
            all(form.fullmatch(row[at]) for at in places) and not any(map(form.fullmatch, cells))
            for form in (_UNIT, _TYPE)
        )
    )


def is_second_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether its cells are all words of its own, even above numbers and above a few classes."""
    columns = [set(column) for column in zip(*below, strict=False)]
    return (
        all(NAME.match(cell) and cell not in own for cell, own in zip(row, columns, strict=False))
        and any(all(map(NUMBER.fullmatch, own)) for own in columns)
        and any(2 * len(own) <= len(below) and "" not in own for own in columns)
    )


def chance_of_data(row: list[str], below: list[list[str]]) -> float:
    """How often a row of data would be words that are as unlike all the rows below."""
    columns = list(zip(*below, strict=False))
    if not all(
        NAME.match(cell) and cell not in own for cell, own in zip(row, columns, strict=False)
    ):
        return 1.0
    return math.prod(map(_chance_of_cell, row, columns))


def _chance_of_cell(cell: str, column: tuple[str, ...]) -> float:
    """Good and Turing's estimate: a new value is about as likely as those seen only once."""
    cells = list(filter(None, column))
    is_short = (
        len(cell.split()) <= _MAX_NAME_WORDS < min(map(len, map(str.split, cells)), default=0)
    )
    if is_short or all(map(NUMBER.fullmatch, cells)):
        return 1 / (len(cells) + 1)
    counts = Counter(cells)
    if len(list(itertools.groupby(cells))) == len(counts):
        return 1.0  # in sorted rows, a rare value may well come first
    return (list(counts.values()).count(1) + 1) / (len(cells) + 1)


def is_sentence(line: str, next_line: str, data: list[list[str]]) -> bool:
    """Whether a would-be header is prose with commas, and the first row of `data` the real one."""
    pieces = line.split(", ")
    if len(pieces) < 2 or len(pieces) != line.count(",") + 1 or ", " in next_line or len(data) < 3:
        return False
    if max(len(piece.split()) for piece in pieces) < 3:
        return False
    columns = list(zip(*data[1:], strict=False))
    are_names = all(
        NAME.match(name) and name not in column
        for name, column in zip(data[0], columns, strict=False)
    )
    return are_names and any(len(set(column)) < len(column) for column in columns)
