"""What was decided about a table's columns. It is plain data, saved in the encoder file."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.tables.rows import name_key

# How a column is read, and the words for that in the summary.
KINDS = {
    "number": "numbers",
    "log": "numbers, as logarithms",
    "bucket": "numbers, in buckets",
    "category": "categories",
    "code": "categories, written as numbers",
    "boolean": "true or false",
    "date": "dates",
}
NUMBER_KINDS = ("number", "log", "bucket")
CALENDAR = ("year", "month", "day", "weekday", "hour")


class Input(NamedTuple):
    """A column that gives features."""

    name: str
    kind: str
    namespace: str = ""
    unit: str = ""  # written beside each number
    placeholders: Sequence[str] = ()  # words that stand for a missing number or date
    code_width: int = 0  # the digits that a code is padded to; 0 leaves it as it is
    truth_values: Sequence[str] = ()  # how a boolean's false and true are spelled
    is_verbatim: bool = False  # spellings stay apart, and 50% is 50


class Field(NamedTuple):
    """A number or a category, read from an input. A date gives several."""

    name: str
    namespace: str
    is_number: bool


class LogColumns(NamedTuple):
    """The columns that make a bandit's label."""

    action: str
    cost: str
    probability: str
    is_reward: bool  # the cost's column holds its negative
    actions: Sequence[str] = ()  # their names, from action 1 on


class Plan(NamedTuple):
    inputs: list[Input]
    label: Input | None  # a number or a category
    label_is_separate: bool
    positive: list[str]
    weight: str | None
    tag: str | None
    unnamed_width: int | None  # the number of columns, in a file with no header
    # How the fitted file was written. It settles only what a later file leaves ambiguous.
    decimal_mark: str | None = None
    date_order: str | None = None
    negative: list[str] | None = None  # the labels beside `positive`, if they are few
    log: LogColumns | None = None

    @property
    def has_number_labels(self) -> bool:
        return bool(self.positive or self.log or (self.label and self.label.kind in NUMBER_KINDS))

    def fields(self) -> list[Field]:
        keys = Counter(name_key(column.name) for column in self.inputs)
        fields = []
        for column in self.inputs:
            name = name_key(column.name) if keys[name_key(column.name)] == 1 else column.name
            names = [f"{name}.{part}" for part in CALENDAR] if column.kind == "date" else [name]
            fields += [Field(n, column.namespace, column.kind in ("number", "log")) for n in names]
        for name, count in Counter(field.name for field in fields).items():
            if count > 1:
                raise DataError(f"{count} columns would give features named '{name}'; rename one")
        return fields
