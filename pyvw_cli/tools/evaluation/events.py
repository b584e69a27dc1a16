"""Keeps the tools that take each line for an example from misreading events."""

import re

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.text import Chunk
from pyvw_cli.tools.evaluation.task import SCORED_CLASS

_SAMPLE_BYTES = 1 << 16
_MIN_EVENTS = 2
_LABEL_FEATURES = re.compile(r"\s*\**label\**:")
_FIRST_WORD = re.compile(r"\s*([^\s|]*)(?:\s+'?[^\s|:]*)?\s*\|")


def refuse_events(name: str, chunk: Chunk) -> None:
    text = str(chunk.text.first(min(chunk.size, _SAMPLE_BYTES)), "utf-8-sig", "replace")
    runs: list[list[str]] = [[]]  # the first words of the lines between blank ones
    for line in text.splitlines()[: -1 if chunk.size > _SAMPLE_BYTES else None]:
        if not line.strip():
            runs.append([])
        elif "|" in line and not _LABEL_FEATURES.match(line):
            runs[-1].append(found[1] if (found := _FIRST_WORD.match(line)) else "")
    if _are_events([run for run in runs if run]):
        raise DataError(
            f"{name} has events of several lines, and this command takes a line for an example\n"
            "for their average cost, run `pyvw DATA -t -i MODEL`; tune them with --csoaa_ldf m"
        )


def _are_events(runs: list[list[str]]) -> bool:
    """`shared` may also be a class, and blank lines may part the rows of any file."""
    shared = sum(map(_is_shared, (run[0] for run in runs)))
    bodies = [run[_is_shared(run[0]) :] for run in runs]
    if any(_is_shared(word) for body in bodies for word in body):
        return False
    if shared and any(bodies) and not any(map(any, bodies)):
        return True
    if sum(bool(body) and _is_shared(run[0]) for run, body in zip(runs, bodies, strict=True)) > 1:
        return True
    are_several = sum(len(body) > 1 for body in bodies) >= _MIN_EVENTS - bool(shared)
    return are_several and (all(map(_has_a_cost_a_line, bodies)) or all(map(_is_logged, bodies)))


def _is_shared(word: str) -> bool:
    return word.strip("*").lower() == "shared"


def _has_a_cost_a_line(words: list[str]) -> bool:
    """And no class twice."""
    pairs = list(map(SCORED_CLASS.fullmatch, words))
    classes = {pair[1] for pair in pairs if pair and ":" not in pair[1]}
    return len(classes) == len(words)


def _is_logged(words: list[str]) -> bool:
    """Whether one line is an action that a bandit took, and the others have no label."""
    return [word.count(":") for word in words if word] == [2]
