"""One thread serves every client. The lines that arrive together are answered as one batch."""

import contextlib
import resource
import selectors
import socket
import time
from collections.abc import Callable
from selectors import EVENT_READ, EVENT_WRITE

from pyvw_cli.core.machine import setting
from pyvw_cli.training.daemon.answers import error_reply
from pyvw_cli.training.daemon.requests import EventRequests, LineRequests

_MAX_UNSENT = 16 << 20  # past this, a client is not read from until it takes its replies
_MAX_HELD = 256 << 20  # for all clients together
_MAX_CLIENTS, _SPARE_FILES = 4096, 64
_READ_BYTES = 1 << 18  # a client's share of one round
_PARTING_SECONDS = 1.0


class _Client:
    def __init__(self, connection: socket.socket, kind: type[LineRequests]) -> None:
        self.connection = connection
        self.unsent = unsent = bytearray()
        self.requests = kind(lambda message: unsent.extend(error_reply(message) + kind.reply_end))
        self.has_ended = False
        self.events = EVENT_READ
        self.last_progress = time.monotonic()

    @property
    def held(self) -> int:
        return self.requests.held + len(self.unsent)

    def receive(self, buffer: memoryview) -> list[bytes]:
        """The requests that are now whole."""
        data = bytes(buffer[: self.connection.recv_into(buffer)])
        self.has_ended = not data
        return self.requests.take(data)


class Server:
    def __init__(
        self,
        listener: socket.socket,
        answer: Callable[[list[bytes]], list[bytes]],
        longest_reply: int,
        in_events: bool = False,
    ) -> None:
        self._kind = EventRequests if in_events else LineRequests
        self._listener, self._answer = listener, answer
        # Lines of two bytes must not bring more replies at once than a client may leave unread.
        read_bytes = min(max(2 * _MAX_UNSENT // longest_reply, 256), _READ_BYTES)
        self._buffer = memoryview(bytearray(read_bytes))  # `recv` would map so much for each call
        self._stall_seconds = setting("PYVW_STALL_SECONDS", 60)
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        self._max_clients = max(min(files - _SPARE_FILES, _MAX_CLIENTS), 1)
        if files == resource.RLIM_INFINITY:
            self._max_clients = _MAX_CLIENTS
        self._clients: set[_Client] = set()
        self._holders: set[_Client] = set()  # of unfinished requests or unsent replies
        self._selector = selectors.DefaultSelector()
        self._is_stopping = False
        self._alarm, self._bell = socket.socketpair()
        for own in (listener, self._alarm):
            own.setblocking(False)
            self._selector.register(own, EVENT_READ)

    def stop(self, *_signal: object) -> None:
        """Make `serve` return after the lines at hand. Fit for a signal handler."""
        if not self._is_stopping:
            self._is_stopping = True
            self._bell.send(b"!")

    def serve(self) -> None:
        next_sweep = 0.0
        while not self._is_stopping:
            # A timeout costs the system a timer, so there is none unless a client may stall.
            self._serve_round(self._selector.select(1 if self._holders else None))
            if self._holders and (now := time.monotonic()) > next_sweep:
                self._drop_stalled(now)
                next_sweep = now + 0.1
        self._listener.close()
        deadline = time.monotonic() + _PARTING_SECONDS
        for client in list(self._clients):
            with contextlib.suppress(OSError):
                client.connection.settimeout(max(deadline - time.monotonic(), 0))
                client.connection.sendall(client.unsent)
            self._drop(client)

    def _serve_round(self, ready: list[tuple[selectors.SelectorKey, int]]) -> None:
        lines: list[bytes] = []
        shares = []
        for key, events in ready:
            client, start = key.data, len(lines)
            if client is None:
                self._accept()
                continue
            try:
                if events & EVENT_READ:
                    lines += client.receive(self._buffer)
            except BlockingIOError:
                pass
            except OSError:
                self._drop(client)
                continue
            shares.append((client, start, len(lines)))
        replies = self._answer(lines)
        for client, start, stop in shares:
            client.unsent += b"".join(replies[start:stop])
            self._send(client)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):  # it left before its turn
            connection, _ = self._listener.accept()
            connection.setblocking(False)
            if len(self._clients) >= self._max_clients:
                with connection:
                    connection.send(error_reply(f"there are {self._max_clients} clients already"))
                return
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
            client = _Client(connection, self._kind)
            self._selector.register(connection, client.events, client)
            self._clients.add(client)

    def _send(self, client: _Client) -> None:
        try:
            if client.unsent:
                del client.unsent[: client.connection.send(client.unsent)]
        except BlockingIOError:
            pass
        except OSError:
            return self._drop(client)
        if client.held:
            client.last_progress = time.monotonic()
            self._holders.add(client)
        else:
            self._holders.discard(client)
        may_read = not client.has_ended and len(client.unsent) < _MAX_UNSENT
        events = EVENT_READ * may_read | EVENT_WRITE * bool(client.unsent)
        if not events:
            self._drop(client)
        elif events != client.events:
            client.events = events
            self._selector.modify(client.connection, events, client)

    def _drop_stalled(self, now: float) -> None:
        """A client that is merely idle holds nothing, and may stay."""
        holders = sorted(self._holders, key=lambda client: client.held)
        total = 0
        for client in holders:
            total += client.held
            if total > _MAX_HELD or (
                now - client.last_progress > self._stall_seconds and not self._is_ready(client)
            ):
                self._drop(client)

    def _is_ready(self, client: _Client) -> bool:
        """If so, it is the daemon that has been slow, as in a long save."""
        return any(key.data is client for key, _ in self._selector.select(0))

    def _drop(self, client: _Client) -> None:
        self._selector.unregister(client.connection)
        self._clients.remove(client)
        self._holders.discard(client)
        client.connection.close()
