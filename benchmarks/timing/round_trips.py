"""ROWS LINES [--isolated] COMMAND...: starts a daemon, loads it, and prints its times as JSON.

This is a process of its own so that it can share a network namespace with the daemon.
"""

import contextlib
import fcntl
import json
import os
import selectors
import signal
import socket
import statistics
import struct
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

MAX_CLIENTS = 50
# Clients, and the lines that each sends before it waits for their replies.
PATTERNS = ((1, 1), (MAX_CLIENTS, 1), (1, 1000), (MAX_CLIENTS, 100))
_SET_INTERFACE_FLAGS, _UP = 0x8914, 1


def main(path: str, lines: str, *command: str) -> None:
    if command[0] == "--isolated":
        _start_loopback()
        command = command[1:]
    rows = [row.partition(b" ")[2] for row in Path(path).read_bytes().splitlines(keepends=True)]
    results = []
    with _daemon(command) as port:
        for clients, burst in PATTERNS:
            rounds = max(int(lines) * (5 if burst > 1 else 1) // (clients * burst), 2)
            waits, seconds = _measure(port, rows, clients, burst, rounds)
            cuts = statistics.quantiles(waits, n=100, method="inclusive")
            results.append((cuts[49], cuts[98], len(waits) * burst / seconds))
    print(json.dumps(results))


def _start_loopback() -> None:
    if len(Path("/proc/net/route").read_text().splitlines()) > 1:
        sys.exit("this is no empty network namespace")
    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP))


@contextlib.contextmanager
def _daemon(command: tuple[str, ...]) -> Iterator[int]:
    port_file = Path("port")
    port_file.write_text("")
    flags = f"--daemon --foreground --port 0 --port_file port --quiet --num_children {MAX_CLIENTS}"
    words = [*command, *flags.split()]
    with subprocess.Popen(words, stdout=sys.stderr, start_new_session=True) as process:
        try:
            deadline = time.monotonic() + 60
            while not port_file.read_text().endswith("\n"):
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit("the daemon did not start")
                time.sleep(0.05)
            yield int(port_file.read_text())
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # with vw's children


class _LoadClient:
    """Sends bursts of tagged rows, each once the last is answered."""

    def __init__(self, port: int, rows: list[bytes], numbers: range, burst: int) -> None:
        self.connection = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        lines = [b"'%d%s" % (number, rows[number % len(rows)]) for number in numbers]
        self._bursts = [b"".join(lines[at : at + burst]) for at in range(0, len(lines), burst)]
        self._numbers, self._burst, self._due = numbers, burst, 0
        self._received: list[bytes] = []
        self.waits: list[float] = []

    def send(self) -> None:
        self._due, self._sent_at = self._burst, time.perf_counter()
        self.connection.sendall(self._bursts[len(self.waits)])

    def receive(self) -> bool:
        """Returns whether all is answered."""
        self._received.append(data := self.connection.recv(1 << 16))
        if not data:
            sys.exit("the daemon hung up")
        self._due -= data.count(b"\n")
        if self._due == 0:
            self.waits.append(time.perf_counter() - self._sent_at)
            if len(self.waits) == len(self._bursts):
                return True
            self.send()
        return False

    def finish(self) -> None:
        self.connection.close()
        if list(map(int, b"".join(self._received).split()[1::2])) != list(self._numbers):
            sys.exit("a reply was lost or out of order")


def _measure(
    port: int, rows: list[bytes], count: int, burst: int, rounds: int
) -> tuple[list[float], float]:
    """Returns each burst's round trip, and the whole time, in seconds."""
    share = rounds * burst
    clients = []
    for first in range(0, count * share, share):
        clients.append(_LoadClient(port, rows, range(first, first + share), burst))
        time.sleep(0.02)  # vw's queue of new connections holds one
    with selectors.DefaultSelector() as selector:
        start = time.perf_counter()
        for client in clients:
            selector.register(client.connection, selectors.EVENT_READ, client)
            client.send()
        while selector.get_map():
            if not (ready := selector.select(30)):
                sys.exit("the daemon stopped answering")
            for key, _ in ready:
                if key.data.receive():
                    selector.unregister(key.fileobj)
        seconds = time.perf_counter() - start
    for client in clients:
        client.finish()
    return [wait for client in clients for wait in client.waits], seconds


if __name__ == "__main__":
    main(*sys.argv[1:])
