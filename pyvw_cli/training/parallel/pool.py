"""Where tasks run. A task's arguments may be handles to the results of earlier ones."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol

from pyvw_cli.core import messages, pipeline
from pyvw_cli.core.machine import core_count
from pyvw_cli.training.parallel.tasks import Shard

Handle = Any


class Pool(Protocol):
    def size(self) -> int:
        """How many tasks can run at once."""

    def place(self, shards: list[Shard]) -> list[Handle]:
        """Give each shard a home. A task whose first argument it is prefers to run there."""

    def share(self, value: Any) -> Handle:
        """Send a large argument of many tasks once."""

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Handle: ...

    def split(self, pair: Handle) -> tuple[Handle, Handle]:
        """Handles to the halves of a result, so that each can move and be freed by itself."""

    def result(self, handle: Handle) -> Any: ...

    def abandon(self) -> None:
        """No result of a shard's task is wanted any more."""

    def close(self) -> None: ...


class Threads:
    """Kernels release the GIL, so threads do what processes would, with nothing to copy."""

    def __init__(self, count: int) -> None:
        self._count = min(count, core_count())
        self._executor = ThreadPoolExecutor(self._count, initializer=messages.inheritor())
        self._shards: list[Shard] = []

    def size(self) -> int:
        return self._count

    def place(self, shards: list[Shard]) -> list[Handle]:
        self._shards += shards
        return list(shards)

    def share(self, value: Any) -> Handle:
        return value

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Handle:
        # Tasks start in the order given, so one never waits for a task that has no thread.
        return self._executor.submit(self._run, task, arguments)

    def _run(self, task: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        values = [self.result(argument) for argument in arguments]
        is_one_of_many = isinstance(values[0], Shard)
        pipeline.share_cores(self._count if is_one_of_many else 1)
        return task(*values)

    def split(self, pair: Handle) -> tuple[Handle, Handle]:
        halves: tuple[Future[Any], Future[Any]] = Future(), Future()

        def hand_on(done: Future[Any]) -> None:
            for index, half in enumerate(halves):
                try:
                    half.set_result(done.result()[index])
                except BaseException as error:
                    half.set_exception(error)

        pair.add_done_callback(hand_on)
        return halves

    def result(self, handle: Handle) -> Any:
        return handle.result() if isinstance(handle, Future) else handle

    def abandon(self) -> None:
        for shard in self._shards:
            shard.is_abandoned.set()

    def close(self) -> None:
        self.abandon()
        self._executor.shutdown(cancel_futures=True)
        for shard in self._shards:
            shard.close()


class Tree:
    """Combines results two at a time as they are added, in an order that their number fixes."""

    def __init__(self, pool: Pool, combine: Callable[[Any, Any], Any]) -> None:
        self._pool, self._combine = pool, combine
        self._subtrees: list[tuple[int, Handle]] = []  # each with its number of leaves

    def add_first_of(self, pair: Handle) -> Handle:
        """Returns the pair's second half."""
        leaf, rest = self._pool.split(pair)
        self._subtrees.append((1, leaf))
        while len(self._subtrees) > 1 and self._subtrees[-1][0] == self._subtrees[-2][0]:
            self._join_last()
        return rest

    def root(self) -> Handle:
        while len(self._subtrees) > 1:
            self._join_last()
        return self._subtrees.pop()[1]

    def _join_last(self) -> None:
        (right_size, right), (left_size, left) = self._subtrees.pop(), self._subtrees.pop()
        joined = self._pool.submit(self._combine, left, right)
        self._subtrees.append((left_size + right_size, joined))
