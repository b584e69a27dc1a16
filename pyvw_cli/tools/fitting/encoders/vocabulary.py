"""Numbers the keys of features, so that their weights lie side by side and never collide."""

from collections.abc import Iterable

import numpy as np

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.tools.fitting.encoders.sparse import Sparse
from pyvw_cli.tools.fitting.inputs.arrays import ArraySpan
from pyvw_kernels.records.fitting import UNKNOWN, KeyTable

_count, _look_up = Kernel("fitting.vocabulary.count"), Kernel("fitting.vocabulary.look_up")
_drop_unknown = Kernel("fitting.vocabulary.drop_unknown")
_MAX_COUNTED = 1 << 23  # different keys; one that first comes after so many others is rare


class Vocabulary:
    def __init__(self, keys: np.ndarray) -> None:
        self.keys, self._table = keys, _counted([keys], len(keys))

    def __len__(self) -> int:
        return len(self.keys)

    def ids(self, keys: np.ndarray) -> np.ndarray:
        """UNKNOWN for a key that is not here."""
        ids = np.empty_like(keys)
        _look_up(self._table, ArraySpan(keys), ArraySpan(ids))
        return ids

    def look_up(self, rows: Sparse) -> None:
        """Turn the rows' keys into ids."""
        _look_up(self._table, ArraySpan(rows.ids), ArraySpan(rows.ids))

    def new(self, keys: list[np.ndarray], limit: int) -> tuple[np.ndarray, np.ndarray]:
        """As `commonest`, of the keys that are not here, for up to `limit` in all."""
        unknown = [part[self.ids(part) == UNKNOWN] for part in keys]
        return commonest(unknown, max(limit - len(self), 0))


def commonest(keys: list[np.ndarray], limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Up to `limit` keys, the commonest first, and their counts. Equally rare ones go together."""
    table = _counted(keys, min(sum(map(len, keys)), _MAX_COUNTED))
    counts = table.counts.memory[: table.count]
    too_rare = np.partition(counts, -limit - 1)[-limit - 1] if len(counts) > limit else 0
    kept = np.flatnonzero(counts > too_rare)
    kept = kept[np.argsort(~counts[kept], kind="stable")]
    return table.keys.memory[kept], counts[kept]


def without_unknown(rows: Sparse) -> Sparse:
    """Reuses the rows' memory."""
    _drop_unknown(rows.record())
    return rows.trimmed()


def _counted(parts: Iterable[np.ndarray], room: int) -> KeyTable:
    table = KeyTable()
    table.keys, table.counts = (ArraySpan(np.zeros(room, np.uint32)) for _ in range(2))
    table.slots = ArraySpan(np.zeros(4 << max(room - 1, 255).bit_length(), np.uint32))
    for keys in parts:
        _count(table, ArraySpan(keys))
    return table
