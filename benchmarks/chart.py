"""Draws the ratios in the first two tables of docs/performance.md as docs/performance.svg."""

import re
from pathlib import Path
from typing import Any

from pyvw_cli.tools.figures import Panel, save_panels

DOCS = Path(__file__).resolve().parents[1] / "docs"
_ROW = re.compile(r"^\| (\S+) \|.*?\| ([\d.]+)x \|", re.MULTILINE)


def panel(title: str, ratios: dict[str, float]) -> Panel:
    def draw(axes: Any) -> None:
        axes.bar_label(axes.barh(list(ratios), list(ratios.values())), fmt="%.1fx", padding=2)
        axes.axvline(1, color="black", linewidth=0.8)
        axes.invert_yaxis()
        axes.margins(x=0.12, y=0.02)
        axes.set(title=title, xlabel="times as fast as the fastest vw")

    return Panel(draw, width=4.6, height=1 + 0.22 * len(ratios))


def draw_chart() -> None:
    panels = []
    for section in (DOCS / "performance.md").read_text().split("\n## ")[2:4]:
        if ratios := {name: float(ratio) for name, ratio in _ROW.findall(section)}:
            panels.append(panel(section.splitlines()[0], ratios))
    save_panels(str(DOCS / "performance.svg"), panels)
