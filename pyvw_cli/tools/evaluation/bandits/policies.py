"""A policy gives the probability of each of some events' actions."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.text import display_name
from pyvw_cli.tools.evaluation.bandits.log import BanditLog
from pyvw_cli.tools.evaluation.column_reader import chunks
from pyvw_cli.tools.text_table import printable

Policy = Callable[[np.ndarray, np.ndarray], np.ndarray]

_NUMBER = rb"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PAIR = rb"\d{1,9}:" + _NUMBER
_PREDICTION = re.compile(
    rb"(?:%s(?:[ \t,]+%s)*+,?|\d{1,9}(?:\.0*)?|nan)(?=[ \t]|$)" % (_PAIR, _PAIR)
)
_PROBABILITIES = re.compile(rb"%s(?:[ \t,]+%s)+(?=[ \t]|$)" % (_NUMBER, _NUMBER))
_SUM_TOLERANCE = 1e-3
_ACTION_BITS = 30


def uniform(log: BanditLog) -> Policy:
    choices = log.choices()
    return lambda events, _actions: 1 / choices[events]


def predicted(path: str, log: BanditLog) -> Policy:
    """From the output of -p: for each event an action, a ranking, or probabilities."""
    rows = _PredictionRows(path)
    if len(rows.lines) != len(log.events.line):
        raise DataError(
            f"{rows.name} has {len(rows.lines):,} predictions, and {display_name(log.path)} has "
            f"{len(log.events.line):,} events\npredict on the log itself, with -t -i MODEL -p FILE"
        )
    rows.refuse(rows.counts[log.labelled] == 0, "is nan, but its event has a cost", log.labelled)
    events, actions, probabilities = rows.choices()
    if not log.has_events:
        is_from_zero = (actions == 0).any()  # as vw writes them
        if not is_from_zero and actions.max() < log.action_count and rows.counts.max() == 1:
            messages.inform(f"{rows.name} is read as actions from 1; vw's --cb writes them from 0")
        actions += is_from_zero
    limits = log.events.choices[events] if log.has_events else (log.given["cb"] + 1)
    rows.refuse(actions >= limits, "names an action that its event lacks", events)
    log.action_count = max(log.action_count, int(actions.max()) + log.has_events)
    keys = events << _ACTION_BITS | actions
    order = np.argsort(keys, kind="stable")
    keys, probabilities = keys[order], probabilities[order]
    rows.refuse(np.diff(keys) == 0, "lists an action twice", keys >> _ACTION_BITS)

    def probability(events: np.ndarray, actions: np.ndarray) -> np.ndarray:
        wanted = events << _ACTION_BITS | actions
        places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
        return np.where(keys[places] == wanted, probabilities[places], 0)

    return probability


class _PredictionRows:
    """Each row's pairs of an action and a number."""

    def __init__(self, path: str) -> None:
        self.name = display_name(path)
        parts = [(np.empty(0, int), np.empty(0, int), np.empty(0)), *self._read(path)]
        self.lines, self.counts, numbers = map(np.concatenate, zip(*parts, strict=True))
        self._actions, self._numbers = numbers[::2].astype(int), numbers[1::2]

    def _read(self, path: str) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        number = 0
        for chunk in chunks(path):
            lines, rows = [], []
            for line in bytes(chunk.text.first(chunk.size)).splitlines():
                number += 1
                if line := line.removeprefix(b"\xef\xbb\xbf").strip():
                    lines.append(number)
                    rows.append(self._pairs(line, number))
            words = b" ".join(rows).replace(b":", b" ").replace(b",", b" ").split()
            counts = np.array([row.count(b":") for row in rows], int)
            yield np.array(lines, int), counts, np.array(words, float)

    def _pairs(self, line: bytes, number: int) -> bytes:
        if b":" not in line[:16] and (found := _PROBABILITIES.match(line)):
            words = found[0].replace(b",", b" ").split()
            for count in (len(words), len(words) - 1):  # the last may be a tag
                is_whole = abs(sum(map(float, words[:count])) - 1) < _SUM_TOLERANCE
                if is_whole and count > 1 and (count > 2 or b"." in found[0]):
                    return b",".join(b"%d:%s" % pair for pair in enumerate(words[:count]))
        if not (found := _PREDICTION.match(line)):
            shown = printable(line[:60].decode(errors="replace"))
            raise DataError(
                f"{self.name}:{number}: '{shown}' is not a policy's prediction\n"
                "the log comes first; a prediction is an action, or `ACTION:PROBABILITY,...`"
            )
        return found[0] if b":" in found[0] else b"" if found[0] == b"nan" else found[0] + b":1"

    def choices(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Events, actions and probabilities. A ranking by cost chooses its first action."""
        events, numbers = np.repeat(np.arange(len(self.counts)), self.counts), self._numbers
        sums = np.bincount(events, numbers, len(self.counts))[events]
        # Each is rounded to six decimals.
        is_odd = (numbers < 0) | ~(abs(sums - 1) < _SUM_TOLERANCE + 1e-6 * self.counts[events])
        if not is_odd.any():
            return events, self._actions, numbers
        is_first = np.diff(events, prepend=-1) > 0
        if is_odd.mean() < 0.5 or ((np.diff(numbers, prepend=0) < 0) & ~is_first).any():
            problem = "is neither probabilities that add up to 1, nor costs with the lowest first"
            self.refuse(is_odd, problem, events)
        return events, self._actions, is_first.astype(float)

    def refuse(self, is_wrong: np.ndarray, problem: str, events: np.ndarray) -> None:
        if is_wrong.any():
            line = self.lines[events[is_wrong.argmax()]]
            raise DataError(f"{self.name}:{line}: the prediction {problem}")
