"""Prepares work on every core, and hands it over in input order."""

import contextlib
import itertools
import threading
from collections.abc import Callable, Generator, Iterable
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from pyvw_cli.core import messages
from pyvw_cli.core.machine import core_count

T = TypeVar("T")
R = TypeVar("R")

_MAX_THREADS = 8  # more cannot feed one learner faster, and each holds buffers
_this_thread = threading.local()


def thread_count() -> int:
    return min(max(core_count() // getattr(_this_thread, "learners", 1), 1), _MAX_THREADS)


def share_cores(learners: int) -> None:
    """From now on, this thread's pipelines take only one learner's share of the cores."""
    _this_thread.learners = learners


def make_jobs(make: Callable[[], T]) -> list[T]:
    """Enough reusable jobs to keep every thread busy."""
    threads = thread_count()
    return [make() for _ in range(max(2 * threads, 6) if threads > 1 else 1)]


class _Ticket(Generic[T]):
    """A job's place in the order. Its lock is held until the job is ready."""

    def __init__(self, job: T, home: "SimpleQueue[_Ticket[T] | None]") -> None:
        self.job, self.home, self.is_end = job, home, False
        self.error: BaseException | None = None
        self.unready = threading.Lock()
        self.unready.acquire()


def in_order(
    jobs: list[T], fetch: Callable[[T], bool], prepare: Callable[[T], None], *, may_stall: bool
) -> Generator[T, None, None]:
    """Yield jobs in the order that `fetch` filled them, each after `prepare`.

    `fetch` runs on one thread at a time, and gives False at the end; `prepare` runs on any number.
    A job is reused once the next is asked for. The caller's thread helps whenever it would wait,
    unless `fetch` may stall, as on a pipe: an answer that is ready must not wait for more input.
    Each thread keeps to its own jobs, whose buffers then stay in its core's cache.
    Close the generator to stop early.
    """
    homes: list[SimpleQueue[_Ticket[T] | None]] = [SimpleQueue() for _ in range(thread_count())]
    tickets: SimpleQueue[_Ticket[T]] = SimpleQueue()
    fetching, ended = threading.Lock(), threading.Event()

    def work_on(ticket: _Ticket[T]) -> None:
        """Entered holding `fetching`. Any failure goes in the ticket, or the caller would hang."""
        try:
            try:
                ticket.is_end = True
                ticket.is_end = ended.is_set() or not fetch(ticket.job)
            finally:
                tickets.put(ticket)
                if ticket.is_end:
                    ended.set()
                fetching.release()
            if not ticket.is_end and not closed:
                prepare(ticket.job)
        except Exception as error:
            ticket.error = error
        finally:
            ticket.unready.release()

    def worker(free: SimpleQueue[_Ticket[T] | None], inherit_verbosity: Callable[[], Any]) -> None:
        inherit_verbosity()
        while (ticket := free.get()) is not None and not ended.is_set():
            fetching.acquire()
            work_on(ticket)

    def help_once() -> bool:
        if not is_helping or ended.is_set() or not fetching.acquire(blocking=False):
            return False
        try:
            ticket = homes[-1].get_nowait()
        except Empty:
            fetching.release()
            return False
        assert ticket is not None
        work_on(ticket)
        return True

    closed, is_helping = False, not may_stall or len(homes) == 1
    for job, home in zip(jobs, itertools.cycle(homes)):
        home.put(_Ticket(job, home))
    for home in homes[: len(homes) - is_helping]:
        threading.Thread(target=worker, args=(home, messages.inheritor()), daemon=True).start()
    try:
        while True:
            while tickets.empty() and help_once():
                pass
            ticket = tickets.get()
            while ticket.unready.locked() and help_once():
                pass
            ticket.unready.acquire()
            if ticket.error:
                raise ticket.error
            if ticket.is_end:
                return
            yield ticket.job
            ticket.home.put(_Ticket(ticket.job, ticket.home))
    finally:
        closed = True
        ended.set()
        for home in homes:
            home.put(None)
        if not may_stall and fetching.acquire(timeout=1):
            fetching.release()
        while not tickets.empty():  # the caller may now close what these jobs use
            tickets.get().unready.acquire(timeout=10)


def map_in_order(work: Callable[[T], R], items: Iterable[T]) -> Generator[R, None, None]:
    """Like `map`, on all cores, and only a few items ahead of the consumer."""
    rest = iter(items)

    def fetch(slot: list[Any]) -> bool:
        slot.extend(itertools.islice(rest, 1))
        return bool(slot)

    def prepare(slot: list[Any]) -> None:
        slot.append(work(slot.pop()))

    slots: list[list[Any]] = [[] for _ in range(2 * thread_count())]
    with contextlib.closing(in_order(slots, fetch, prepare, may_stall=False)) as ready:
        for slot in ready:
            yield slot.pop()
