"""Counts over a stream of hashes, in bounded memory. They are exact until the bound is reached."""

import numpy as np

_WAITING_KEYS = 1 << 21  # merging is a sort, so it waits for this many
_HASH_RANGE = 1 << 32


class DistinctCount:
    """Keeps the smallest scrambled hashes. Once some are dropped, the largest tells the density."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._kept = capacity, np.empty(0, np.uint32)
        self._waiting: list[np.ndarray] = []
        self._waiting_size = 0
        self.is_exact = True

    def add(self, hashes: np.ndarray) -> None:
        hashes = hashes * np.uint32(0x9E3779B1)  # names that are numbers hash to consecutive values
        self._waiting.append(hashes if self.is_exact else hashes[hashes < self._kept[-1]])
        self._waiting_size += len(self._waiting[-1])
        if self._waiting_size > self._capacity:
            self._merge()

    def count(self) -> int:
        self._merge()
        if self.is_exact:
            return len(self._kept)
        return round(self._capacity * _HASH_RANGE / (int(self._kept[-1]) + 1))

    def _merge(self) -> None:
        distinct = _runs(np.sort(np.concatenate([self._kept, *self._waiting])))[0]
        self.is_exact &= len(distinct) <= self._capacity
        self._kept, self._waiting, self._waiting_size = distinct[: self._capacity], [], 0


class FrequentKeys:
    """Forgets the rarest keys when full, after which a count may be a little low."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._keys, self._counts = np.empty(0, np.int64), np.empty(0, np.int64)
        self._waiting: list[np.ndarray] = []
        self._waiting_size = 0
        self.is_exact = True

    def add(self, keys: np.ndarray) -> None:
        self._waiting.append(keys)
        self._waiting_size += len(keys)
        if self._waiting_size > _WAITING_KEYS:
            self.counts()

    def counts(self) -> tuple[np.ndarray, np.ndarray]:
        """The keys in order, and the count of each."""
        if self._waiting:
            new, starts = _runs(np.sort(np.concatenate(self._waiting)))
            keys, counts = summed_by_key(
                np.append(self._keys, new),
                np.append(self._counts, np.diff(starts, append=self._waiting_size)),
            )
            if len(keys) > self._capacity:
                kept = np.sort(np.argpartition(-counts, self._capacity)[: self._capacity])
                keys, counts, self.is_exact = keys[kept], counts[kept], False
            self._keys, self._counts, self._waiting, self._waiting_size = keys, counts, [], 0
        return self._keys, self._counts


def summed_by_key(keys: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(keys, kind="stable")  # which is quick on runs already in order
    distinct, starts = _runs(keys[order])
    return distinct, np.add.reduceat(counts[order], starts)


def _runs(ordered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct values of a sorted array, and where each starts."""
    is_first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    starts = np.flatnonzero(is_first)
    return ordered[starts], starts
