"""Cuts what one client sends into requests: lines, or whole events."""

import re
from collections.abc import Callable

MAX_REQUEST_BYTES = 4 << 20
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_SAVE = re.compile(rb"'?save(_[^ \t|]+)?[ \t|]*")


class LineRequests:
    """`refuse` is told of a request that is too long. Those before it came in earlier calls."""

    unit, reply_end = "line", b""

    def __init__(self, refuse: Callable[[str], None]) -> None:
        self._refuse = refuse
        self._partial_line = bytearray()
        self._is_skipping = False  # the rest of an overlong line
        self._follows_cr = False

    @property
    def held(self) -> int:
        return len(self._partial_line)

    def take(self, data: bytes) -> list[bytes]:
        """Returns the requests that are now whole. No data means that the client has ended."""
        if data[-1:] == b"\n" and not (self._partial_line or self._is_skipping or self._follows_cr):
            return data.splitlines()
        data = data or b"\n" * bool(self._partial_line)
        if self._follows_cr:
            data = data.removeprefix(b"\n")
        self._follows_cr = data.endswith(b"\r")
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        lines = data[:end].splitlines()
        if self._partial_line or self._is_skipping:
            self._go_on_with_line(lines.pop(0) if end else data)
            if not end:
                return []
            if not self._is_skipping:
                lines.insert(0, bytes(self._partial_line))
            self._partial_line, self._is_skipping = bytearray(), False
        self._partial_line += data[end:]
        return lines

    def _go_on_with_line(self, piece: bytes) -> None:
        if self._is_skipping:
            return
        self._partial_line += piece
        if len(self._partial_line) > MAX_REQUEST_BYTES:
            self._partial_line, self._is_skipping = bytearray(), True
            self._overflow()

    def _overflow(self) -> None:
        self._refuse(f"the {self.unit} is longer than {MAX_REQUEST_BYTES >> 20} MiB")


class EventRequests(LineRequests):
    """A request is an event's lines, each with its line end, or a `save`."""

    unit, reply_end = "event", b"\n"

    def __init__(self, refuse: Callable[[str], None]) -> None:
        super().__init__(refuse)
        self._event = bytearray()
        self._is_refused = False

    @property
    def held(self) -> int:
        return super().held + len(self._event)

    def take(self, data: bytes) -> list[bytes]:
        events: list[bytes] = []
        for line in super().take(data) + [b""] * (not data):
            bare = line.removeprefix(_BYTE_ORDER_MARK).strip(b" \t")
            if not bare or _SAVE.fullmatch(bare):
                events += filter(None, (bytes(self._event), bare and bare + b"\n"))
                self._event, self._is_refused = bytearray(), False
            elif not self._is_refused and (self._event or bare[:1] != b"#" or b"|" in bare):
                self._event += line + b"\n"
                if len(self._event) > MAX_REQUEST_BYTES:
                    self._overflow()
        return events

    def _overflow(self) -> None:
        if not self._is_refused:
            super()._overflow()
        self._event, self._is_refused = bytearray(), True
