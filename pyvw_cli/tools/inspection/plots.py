"""The panels that picture a summary of data or of a model."""

from functools import partial
from typing import Any

import numpy as np

from pyvw_cli.tools.figures import Panel, short_name
from pyvw_cli.tools.inspection.report import shown_classes

_MAX_CLASSES, _MAX_BARS = 24, 30


def summary_panels(summary: dict[str, Any]) -> list[Panel]:
    names = shown_classes(summary, _MAX_CLASSES)
    if summary["kind"] == "model":
        panels = [Panel(partial(_weight_sizes, summary), 4.4, 3.2)] * ("fill" in summary)
        key, measure = "strongest_features", "weight"
    else:
        panels = [Panel(partial(_row_lengths, summary), 4.4, 3.2)]
        key, measure = "frequent_features", "count"
        if "classes" in summary:
            rows = [(name, summary["classes"][name]["rows"]) for name in names]
            panels.insert(0, bar_panel("Class balance", "rows", rows))
    for name in names:
        features = [(feature["name"], feature[measure]) for feature in summary[key][name]]
        panels.append(bar_panel(short_name(name), measure, features[:_MAX_BARS]))
    return panels


def bar_panel(title: str, measure: str, bars: list[tuple[str, float]]) -> Panel:
    names, values = [short_name(name) for name, _ in bars], [value for _, value in bars]

    def draw(axes: Any) -> None:
        axes.barh(range(len(bars)), values, color=["C3" if v < 0 else "C0" for v in values])
        axes.set_yticks(range(len(bars)), names)
        axes.invert_yaxis()
        axes.set(title=title, xlabel=measure, ymargin=0.02)
        axes.locator_params(axis="x", nbins=4)

    width = max(2.8 + 0.085 * max(map(len, names), default=0), 0.11 * len(title))
    return Panel(draw, width, 1.1 + 0.2 * len(bars))


def _row_lengths(summary: dict[str, Any], axes: Any) -> None:
    lengths, rows = np.array(summary["row_length"]["rows_by_length"]).T
    longest = summary["row_length"]["p99"]
    step = longest // 50 + 1
    edges = np.arange(lengths[0], longest + step + 1, step) - 0.5
    axes.stairs(*np.histogram(lengths, edges, weights=rows), fill=True)
    title = "Row lengths" + " (99% of rows)" * int(lengths[-1] > edges[-1])
    axes.set(title=title, xlabel="features", ylabel="rows")


def _weight_sizes(summary: dict[str, Any], axes: Any) -> None:
    counts = dict(summary["weights_by_power_of_ten"])
    axes.bar(list(counts), list(counts.values()), width=0.96, align="edge")
    axes.locator_params(axis="x", integer=True, nbins=6)
    axes.xaxis.set_major_formatter(lambda power, _: f"{10.0**power:g}")
    axes.set(title=f"Weights (table {summary['fill']:.1%} full)", xlabel="size", ylabel="weights")
