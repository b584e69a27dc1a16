"""Tells a bandit's log from other data, and how it is written, by its start."""

import re
from typing import Any

from pyvw_cli.core.errors import DataError
from pyvw_cli.readers.text import USUAL_CHUNK, Chunk, TextReader, display_name, is_regular

MAX_ACTIONS = 1 << 16  # where an event is one line

_NUMBER = rb"[-+]?\.?\d[^\s:|]*"
_LABEL = re.compile(rb"(?m)^[^|#\n]*?[^\s:|]:" + _NUMBER + rb":" + _NUMBER + rb"[^|\n]*\|")
_SHARED = re.compile(rb"(?mi)^[ \t]*shared\b")
_BLANK = re.compile(rb"\n[ \t]*\n\s*[^\s]")
_PAIRS = re.compile(rb"\s*\d+:" + _NUMBER + rb",\d+:")
_LINE = re.compile(rb"(?m)^[^|\n]*\|")
_JSON_LABEL = re.compile(rb'(?i)"(_label_)?(cost|probability)"\s*:|"_label"\s*:\s*"[^"]*:[^" ]*:')
_OTHER_BANDITS = re.compile(rb'(?m)^[ \t]*(ccb|slates|ca) [^|\n]*\||"(_slots|_label_ca)"\s*:')


def is_log(path: str, predictions: str) -> bool:
    """A pipe cannot be looked at first, but a policy's predictions may give it away."""
    if is_regular(path):
        return log_options(path) is not None
    return is_regular(predictions) and _PAIRS.match(_start_of(predictions)) is not None


def log_options(path: str, *, is_certain: bool = False) -> dict[str, Any] | None:
    """The options with which the trainer reads this log, or None for other data and for a pipe."""
    if not is_regular(path):
        return None
    text = _start_of(path)
    is_json = re.match(rb"(\s*#.*\n)*\s*\{", text) is not None
    has_labels = b'"_label' in text and _JSON_LABEL.search(text) if is_json else _has_label(text)
    if not has_labels and not is_certain:
        return None
    if _OTHER_BANDITS.search(text):
        raise DataError(
            f"{display_name(path)} is a log of slots or of continuous actions\n"
            "only a log with one action in each event can be evaluated or inspected"
        )
    given: dict[str, Any] = {"dsjson" if _has_envelope(text) else "json": True} if is_json else {}
    has_events = b'"_multi"' in text if is_json else _has_events(text)
    return given | ({"cb_adf": True} if has_events else {"cb": MAX_ACTIONS})


def _start_of(path: str) -> bytes:
    reader, chunk = TextReader(path), Chunk()
    try:
        reader.read(chunk, USUAL_CHUNK // 4)
    finally:
        reader.close()
    text = bytes(chunk.text.first(chunk.size)).replace(b"\xef\xbb\xbf", b"")
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _has_label(text: bytes) -> bool:
    return any(header.count(b":") > 1 and _LABEL.match(header) for header in _LINE.findall(text))


def _has_envelope(text: bytes) -> bool:
    """Whether features stand under `c`, and nothing that --json would learn from stands beside."""
    import json

    for line in text.splitlines():
        try:
            event = json.loads(line)
        except (ValueError, RecursionError):
            continue
        if isinstance(event, dict) and ("c" in event or "EventId" not in event):
            return isinstance(event.get("c"), dict) and "_multi" not in event
    return False


def _has_events(text: bytes) -> bool:
    """An event has one label among several lines, and a blank line after them."""
    labels, events = len(_LABEL.findall(text)), len(_BLANK.findall(text)) + 1
    lines = len(_LINE.findall(text))
    return bool(_SHARED.search(text)) or (labels < 2 * events <= lines and 2 * labels <= lines)
