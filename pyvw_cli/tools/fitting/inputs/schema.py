"""The columns that a model reads."""

from typing import NamedTuple

from pyvw_cli.tools.table.plan import Input, Plan

CATEGORY_KINDS = ("category", "code", "boolean")
DATE_FIELDS = 5  # days since 1970, month, day, weekday and hour


class Schema(NamedTuple):
    plan: Plan  # as for `pyvw table`, with the further kind "text"
    time: Input | None
    missing: list[str]  # what stands for no value, in any column
    cased: list[int]  # the categories, among the inputs, in which `a` is not `A`
    left_out: dict[str, list[str]]  # columns, by the reason

    @property
    def label(self) -> str:
        assert self.plan.label
        return self.plan.label.name

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.plan.inputs]

    def _places(self, *kinds: str) -> list[int]:
        return [at for at, column in enumerate(self.plan.inputs) if column.kind in kinds]

    # For each field of a frame, the place of its column among the inputs.

    @property
    def number_columns(self) -> list[int]:
        dates = [at for at in self._places("date") for _ in range(DATE_FIELDS)]
        return self._places("number") + dates

    @property
    def category_columns(self) -> list[int]:
        return self._places(*CATEGORY_KINDS)

    @property
    def text_columns(self) -> list[int]:
        return self._places("text")
