"""Pictures for `--plot`: a row of panels, drawn by matplotlib and saved as PNG or SVG."""

import io
import os
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyvw_cli.core.errors import UsageError, require
from pyvw_cli.core.files import Output
from pyvw_cli.tools.text_table import printable

_FORMATS = ("png", "svg")
_MAX_NAME_LENGTH = 48
_STYLE = {
    "text.parse_math": False,  # a class named $5-$10 is not a formula
    "text.usetex": False,
    "svg.fonttype": "none",  # text stays text, which a browser can draw in any script
    "svg.hashsalt": "pyvw",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


class Panel(NamedTuple):
    """`draw` takes matplotlib's axes. Sizes are in inches, labels included."""

    draw: Callable[[Any], None]
    width: float = 5.0
    height: float = 4.6


def check_plot(path: str) -> None:
    """Refuse, before any work, a picture that cannot be made."""
    _format_of(path)
    require("matplotlib", "plot")


def save_panels(path: str, panels: Sequence[Panel], columns: int | None = None) -> None:
    """Draw the panels side by side, or in rows of `columns`."""
    columns = min(columns or len(panels), len(panels))
    rows = [panels[start : start + columns] for start in range(0, len(panels), columns)]
    widths = [max(panel.width for panel in panels[at::columns]) for at in range(columns)]
    heights = [max(panel.height for panel in row) for row in rows]
    picture = io.BytesIO()
    with require("matplotlib", "plot").rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = require("matplotlib.figure", "plot").Figure(
            figsize=(sum(widths), sum(heights)), layout="constrained"
        )
        grid = figure.add_gridspec(len(rows), columns, width_ratios=widths, height_ratios=heights)
        for place, panel in enumerate(panels):
            panel.draw(figure.add_subplot(grid[place]))
        figure.savefig(picture, format=_format_of(path), dpi=130, metadata={"Date": None})
    with Output(path, durable=False) as output:
        output.write(picture.getbuffer())


def short_name(name: str) -> str:
    """A name fit for an axis. Both ends are kept, since long names often share one."""
    name, half = printable(name), _MAX_NAME_LENGTH // 2
    return name if len(name) <= _MAX_NAME_LENGTH else f"{name[: half - 1]}…{name[-half:]}"


def _format_of(path: str) -> str:
    ending = os.path.splitext(path)[1][1:].lower()
    if ending not in _FORMATS:
        raise UsageError(f"--plot needs a file whose name ends in .png or .svg, not '{path}'")
    return ending
