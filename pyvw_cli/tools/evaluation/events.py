"""Keeps the tools that take each line for an example from misreading events."""

import re

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.text import Chunk
from pyvw_cli.tools.evaluation.task import SCORED_CLASS

_SAMPLE_BYTES = 1 << 16
_MIN_EVENTS = 2
_FIRST_WORD = re.compile(r"\s*([^\s|]*)(?:\s+'?[^\s|:]*)?\s*\|")


def refuse_events(name: str, chunk: Chunk) -> None:
    """Events are runs of lines with one cost each, and no class twice, between blank lines."""
    text = str(chunk.text.first(min(chunk.size, _SAMPLE_BYTES)), "utf-8-sig", "replace")
    events: list[list[str]] = [[]]
    has_shared = False
    for line in text.splitlines()[: -1 if chunk.size > _SAMPLE_BYTES else None]:
        if not line.strip():
            events.append([])
        elif "|" in line:
            word = found[1] if (found := _FIRST_WORD.match(line)) else ""
            pair = SCORED_CLASS.fullmatch(word)
            if word.strip("*").lower() == "shared" and not events[-1]:
                has_shared = True
            elif not pair or ":" in pair[1] or pair[1] in events[-1]:
                return
            elif pair[1].strip("*") != "label":
                events[-1].append(pair[1])
    if sum(len(event) > 1 for event in events) >= _MIN_EVENTS - has_shared:
        raise DataError(
            f"{name} has events of several lines, and this command takes a line for an example\n"
            "for their average cost, run `pyvw DATA -t -i MODEL`; tune them with --csoaa_ldf m"
        )
