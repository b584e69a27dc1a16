"""Dates in their common spellings, and the calendar features that they give."""

import contextlib
import functools
import re
import unicodedata
from datetime import date, datetime, timedelta

from pyvw_cli.readers.tables.arrow import CellError, Column, column_of, compute, map_distinct
from pyvw_cli.readers.tables.rows import excerpt
from pyvw_cli.tools.table.numbers import MAX_CELL_LENGTH, is_placeholder
from pyvw_cli.tools.table.plan import CALENDAR, Input

ORDERS = ("dmy", "mdy")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_CLOCK = re.compile(
    r"(?i)(?:T|,? +)([01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-6][0-9](?:[.,][0-9]+)?)?"
    r" ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT|[-+][0-9]{2}(?::?[0-9]{2})?)?$"
)
_DATE_NAME = re.compile(
    r"(?<!\bto )\b(date|datetime|birthdate|birthday|dob)( [0-9]+)?$"
    r"|^day$|^date (of|time|\w+ed)\b|ed (at|on)$"
)
_NAMED_MONTHS = [
    form.replace("M", month).replace("Y", year)
    for form in ("%d M Y", "M %d Y")
    for month in ("%b", "%B")
    for year in ("%Y", "%y")
] + ["%Y %b %d"]


@functools.lru_cache(1 << 16)
def _days(text: str) -> dict[str, date]:
    words = re.sub(r"(?i)(?<=[0-9])(st|nd|rd|th)\b|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*", "", text)
    words = " ".join(re.split(r"[-/., ]+", words)).strip()
    if re.fullmatch(r"(19|20)[0-9]{6}", words):
        words = f"{words[:4]} {words[4:6]} {words[6:]}"
    if not re.fullmatch(r"\w+ \w+ [0-9]+", words):
        return {}
    if re.fullmatch(r"[0-9]{4} [0-9]+ [0-9]+", words):
        with contextlib.suppress(ValueError, OverflowError):
            return dict.fromkeys(ORDERS, date(*map(int, words.split())))
        return {}
    found: dict[str, date] = {}
    for order, start in zip(ORDERS, ("%d %m", "%m %d"), strict=True):
        # 1.2.10 is more often a version than a date, so a short year needs slashes.
        forms = [f"{start} %Y"] + [f"{start} %y"] * ("/" in text)
        for form in forms if words.replace(" ", "").isdigit() else _NAMED_MONTHS:
            with contextlib.suppress(ValueError):
                found[order] = datetime.strptime(words, form).date()
                break
    return found


def readings(cell: str) -> tuple[dict[str, date], int]:
    """The cell's day under each order that fits it, and its hour on the clock as written."""
    if len(cell) > MAX_CELL_LENGTH:
        return {}, 0
    text, hour = unicodedata.normalize("NFKC", cell).strip(), 0
    if clock := _CLOCK.search(text):
        text, hour = text[: clock.start()], int(clock[1])
        if clock[2]:
            hour = hour % 12 + 12 * (clock[2] in "pP")
    return _days(text) if len(text) < 40 else {}, hour


def serial(cell: str) -> datetime | None:
    """A spreadsheet's count of days, from 1927 to 2118. Other numbers are hardly dates."""
    if not re.fullmatch(r"[1-7][0-9]{4}(?:[.,][0-9]+)?", cell.strip()):
        return None
    minutes = round(float(cell.replace(",", ".")) * 24 * 60, 1)
    return datetime(1899, 12, 30) + timedelta(minutes=minutes)


def is_date_name(name: str) -> bool:
    """As in `OrderDate` and `created_at`, but not `sales_to_date` or `date_count`."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).casefold()
    return bool(_DATE_NAME.search(words))


class DateReader:
    """Returns a column for each part of CALENDAR. `orders` are those still possible."""

    def __init__(self, column: Input, orders: tuple[str, ...]) -> None:
        self._column, self.orders = column, orders

    def __call__(self, column: Column) -> list[Column]:
        features, codes = map_distinct(column, self._read)
        return [compute("take", column_of(part), codes) for part in zip(*features, strict=True)]

    def _read(self, cell: str) -> tuple[str, ...]:
        by_order, hour = readings(cell)
        if not by_order and is_placeholder(cell, self._column):
            return ("",) * len(CALENDAR)
        if not by_order and (moment := serial(cell)):
            by_order, hour = dict.fromkeys(ORDERS, moment.date()), moment.hour
        days = {day for order, day in by_order.items() if order in self.orders}
        if len(days) > 1:
            raise CellError(
                f"{excerpt(cell)} may be {min(days)} or {max(days)}\n"
                "say whether the day or the month comes first: --date-order dmy or --date-order mdy"
            )
        if not days:
            order = f" in the order {self.orders[0]}" if by_order else ""
            raise CellError(
                f"{excerpt(cell)} is not a date{order}\n"
                "write it like 2024-01-31, empty the cell, or name the column in --categorical"
            )
        day = days.pop()
        # Hour 0 is no feature, so that a date reads the same with and without 00:00.
        return (
            str(day.year),
            str(day.month),
            str(day.day),
            _WEEKDAYS[day.weekday()],
            str(hour or ""),
        )
