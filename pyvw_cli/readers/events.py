"""Cuts text between events, for the label types whose examples take several lines."""

import re

# A line end, and then a line with nothing on it. A final CR may be half of a CRLF, so it waits.
BLANK_LINE = re.compile(rb"(?:\n|\r(?!\n))[ \t]*(?:\n|\r(?=[^\n]))|\n[ \t]*\r\n|\r\n[ \t]*\r?\n")


def events_end(text: memoryview, start: int = 0) -> int:
    """Where the last whole event ends, or 0. No blank line ends before `start`."""
    start = max(start - 256, 0)
    for size in (1 << 9, 1 << 12, 1 << 16, len(text)):
        first = max(start, len(text) - size)
        if end := max((found.end() for found in BLANK_LINE.finditer(text, first)), default=0):
            return end
    return 0
