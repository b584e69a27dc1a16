"""Runs tasks on an existing Dask cluster."""

import contextlib
import logging
import operator
import os
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any

from pyvw_cli.core import pipeline
from pyvw_cli.core.errors import DataError, require
from pyvw_cli.core.version import __version__
from pyvw_cli.training.parallel.pool import Handle
from pyvw_cli.training.parallel.tasks import Shard

_CONNECT_SECONDS, _FIRST_WORKER_SECONDS, _WORKERLESS_SECONDS = 5, 10, 120
_ONE_CORE = 1 << 20  # learners: Dask already runs a task for each core that it was given


def _on_worker(version: str, task: Callable[..., Any], *arguments: Any) -> Any:
    if version != __version__:
        raise DataError(f"a worker has pyvw {__version__}, and this is {version}; match them")
    pipeline.share_cores(_ONE_CORE)
    try:
        return task(*(a.value if isinstance(a, _Sealed) else a for a in arguments))
    except Exception as error:
        failure = _in_words(error)
    raise failure  # bare: a client that cannot unpickle an error waits for ever


def _in_words(error: Exception) -> DataError:
    if isinstance(error, DataError):
        return type(error)(str(error))
    if isinstance(error, (FileNotFoundError, PermissionError)):
        return DataError(
            f"a worker cannot open {error.filename}: {error.strerror}\n"
            "the workers must see the files at the same paths as this machine"
        )
    return DataError(f"a worker failed: {_first_line(error)}")


def _first_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0][:300]


def _itself(value: Any) -> Any:
    return value


class _Sealed:
    """An argument that Dask does not search for handles, or rebuild as a plain tuple or dict."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Cluster:
    def __init__(self, address: str) -> None:
        self._address, self._dask = address, require("distributed", "cluster")
        # Whatever goes wrong reaches the user as one message.
        logging.disable()
        warnings.filterwarnings("ignore", module="distributed")
        # Dask's finaliser stalls and prints a traceback for a client that failed to start.
        client = type("Client", (self._dask.Client,), {"__del__": lambda _self: None})
        try:
            self._client = client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False, direct_to_workers=False
            )
        except Exception as error:  # networks and TLS have many kinds
            cause = _first_line(error.__cause__ or error)
            raise DataError(f"cannot reach the scheduler {address}\n{cause}") from None
        self._shard_keys: set[str] = set()

    def _threads(self) -> list[str]:
        """The address of a worker for each of its threads, with the workers taking turns."""
        deadline = time.monotonic() + _FIRST_WORKER_SECONDS
        with self._explaining():
            while not (counts := self._client.nthreads()):
                if time.monotonic() > deadline:
                    raise DataError(
                        f"the scheduler {self._address} has no workers\n"
                        f"start some with: dask worker {self._address}"
                    )
                time.sleep(0.1)
        turns = sorted((turn, worker) for worker, count in counts.items() for turn in range(count))
        return [worker for _, worker in turns]

    def size(self) -> int:
        return len(self._threads())

    def place(self, shards: list[Shard]) -> list[Handle]:
        threads = self._threads()
        homes = [[threads[number % len(threads)]] for number in range(len(shards))]
        handles = [self._submit(h, _itself, s) for h, s in zip(homes, shards, strict=True)]
        self._shard_keys |= {handle.key for handle in handles}
        for handle in handles:
            self._wait(handle)
        return handles

    def share(self, value: Any) -> Handle:
        # Unlike scattered data, a task's argument survives the loss of a worker.
        return self._submit(None, _itself, value)

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Handle:
        homes = None
        if getattr(arguments[0], "key", None) in self._shard_keys:
            with self._explaining():
                homes = list(self._client.who_has([arguments[0]])[arguments[0].key]) or None
        return self._submit(homes, task, *arguments)

    def _submit(self, homes: list[str] | None, task: Callable[..., Any], *arguments: Any) -> Handle:
        sealed = (a if isinstance(a, self._dask.Future) else _Sealed(a) for a in arguments)
        with self._explaining():
            return self._client.submit(
                _on_worker,
                __version__,
                task,
                *sealed,
                key=f"pyvw_{task.__name__}-{os.urandom(16).hex()}",
                workers=homes,
                allow_other_workers=homes is not None,
            )

    def split(self, pair: Handle) -> tuple[Handle, Handle]:
        first, second = (self._submit(None, operator.getitem, pair, index) for index in (0, 1))
        return first, second

    def result(self, handle: Handle) -> Any:
        if not isinstance(handle, self._dask.Future):
            return handle
        self._wait(handle)
        with self._explaining():
            return handle.result()

    def _wait(self, handle: Handle) -> None:
        """Dask itself would wait for ever on a cluster that has lost all its workers."""
        last_seen = time.monotonic()
        with self._explaining():
            while not handle.done():
                with contextlib.suppress(TimeoutError):
                    handle.exception(timeout=1)
                    return
                with contextlib.suppress(OSError):  # a busy scheduler is not a lost one
                    last_seen = time.monotonic() if self._client.nthreads() else last_seen
                if time.monotonic() > last_seen + _WORKERLESS_SECONDS:
                    raise DataError(f"the scheduler {self._address} has lost all its workers")

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (DataError, MemoryError):
            raise
        except self._dask.KilledWorker:
            raise DataError(
                "one task killed several workers in turn, most likely by taking their memory\n"
                "lower -b, or give `dask worker` fewer --nthreads or a higher --memory-limit"
            ) from None
        except (Exception, CancelledError) as error:
            raise DataError(
                f"the cluster at {self._address} failed: {_first_line(error)}\n"
                "it must stay up, and have this pyvw on the scheduler and every worker"
            ) from None

    def abandon(self) -> None:
        """Dask cannot stop a running task. Closing drops the rest."""

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._client.close(timeout=1)
