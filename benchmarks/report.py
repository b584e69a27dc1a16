"""Prints rows as Markdown tables, as they are measured, and keeps them as JSON."""

import json
import platform
import re
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyvw_cli.core.machine import core_count


@dataclass(frozen=True)
class Measurement:
    value: float
    template: str
    is_averaged: bool = False  # counts in its column's geometric mean

    def __str__(self) -> str:
        return self.template.format(self.value)


Row = dict[str, Measurement | str | int | None]


def seconds(value: float) -> Measurement:
    return Measurement(value, "{:.3f}")


def microseconds(seconds: float) -> Measurement:
    return Measurement(seconds * 1e6, "{:,.1f}")


def megabytes(byte_count: int) -> Measurement:
    return Measurement(byte_count / 1e6, "{:.0f}" if byte_count >= 1e7 else "{:.1f}")


def score(value: float) -> Measurement:
    return Measurement(value, "{:.4f}")


def ratio(numerator: float, denominator: float, is_averaged: bool = True) -> Measurement:
    value = numerator / denominator
    return Measurement(value, "{:.1f}x" if value >= 2 else "{:.2f}x", is_averaged)


def machine() -> str:
    processors = Path("/proc/cpuinfo")
    model = processors.exists() and re.search(r"model name\s*: (.+)", processors.read_text())
    return f"{model[1] if model else platform.machine()}, {core_count()} cores"


class BenchmarkReport:
    """A row whose columns differ from the last one's starts a new table."""

    def __init__(self, conditions: dict[str, str], json_path: Path | None) -> None:
        self._json_path = json_path
        self._tables: list[dict[str, Any]] = []
        self._record = {"conditions": conditions, "tables": self._tables}
        self._group, self._columns = "", list[str]()
        self._ratios = defaultdict[str, list[float]](list)
        for name, value in conditions.items():
            print(f"- {name}: {value}")

    def add(self, group: str, row: Row) -> None:
        if (group, list(row)) != (self._group, self._columns):
            self.end_table()
            print(f"\n## {group}\n" if group != self._group else "")
            print(f"| {' | '.join(row)} |\n|{'---|' * len(row)}")
            self._group, self._columns = group, list(row)
            self._tables.append({"group": group, "rows": [], "geometric_means": {}})
        cells = ("" if cell is None else str(cell) for cell in row.values())
        print(f"| {' | '.join(cells)} |", flush=True)
        table = self._tables[-1]
        table["rows"].append({name: getattr(cell, "value", cell) for name, cell in row.items()})
        for name, cell in row.items():
            if isinstance(cell, Measurement) and cell.is_averaged:
                self._ratios[name].append(cell.value)
                table["geometric_means"][name] = statistics.geometric_mean(self._ratios[name])
        if self._json_path:  # after each row, so that an interrupted run keeps its figures
            self._json_path.write_text(json.dumps(self._record, indent=1) + "\n")

    def end_table(self) -> None:
        for name, values in self._ratios.items():
            if len(values) > 1:
                figures = self._tables[-1]["geometric_means"][name], min(values), max(values)
                mean, low, high = (ratio(figure, 1) for figure in figures)
                print(f"\n{name}: the geometric mean of {len(values)} is **{mean}**", end="")
                print(f", from {low} to {high}.")
        self._ratios.clear()
