"""Loads the model that a daemon's file now holds, while the old one goes on serving."""

import signal
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Generic, Protocol, TypeVar

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import file_mark, is_special
from pyvw_cli.training.daemon.logs import log_error

_POLL_SECONDS = 0.25


class Answering(Protocol):
    def answer(self, requests: list[bytes]) -> list[bytes]: ...


T = TypeVar("T", bound=Answering)


class Reloader(Generic[T]):
    def __init__(self, path: str, first: Callable[[], T], load: Callable[[T, bool], T]) -> None:
        """`load` is given the model that serves, and whether a signal has vouched for the file."""
        self._path, self._load = path, load
        self._signals: SimpleQueue[None] = SimpleQueue()  # its `put` is safe in a handler
        self._tried = file_mark(path)
        self.current = first()

    def answer(self, requests: list[bytes]) -> list[bytes]:
        return self.current.answer(requests)

    def start(self) -> None:
        if is_special(self._path):  # a stream cannot be read again
            return
        signal.signal(signal.SIGUSR1, lambda *_: self._signals.put(None))
        threading.Thread(target=self._watch, args=(messages.inheritor(),), daemon=True).start()

    def _watch(self, inherit_verbosity: Callable[[], object]) -> None:
        inherit_verbosity()
        last = self._tried
        while True:
            try:
                self._signals.get(timeout=_POLL_SECONDS)
                is_asked = True
            except Empty:
                is_asked = False
            mark = file_mark(self._path)
            has_settled, last = mark and mark == last, mark
            if is_asked or (has_settled and mark != self._tried):
                self._tried = mark
                self._reload(is_asked)

    def _reload(self, is_asked: bool) -> None:
        try:
            new = self._load(self.current, is_asked)
            if file_mark(self._path) != self._tried:
                raise DataError(f"{self._path} changed while it was read")
        except Exception as error:  # whatever the file holds, the daemon must go on
            cause = str(error).partition("\n")[0] or type(error).__name__
            log_error(f"{cause}; the old model goes on serving")
        else:
            self.current = new
            messages.inform(f"now serving the new {self._path}")
