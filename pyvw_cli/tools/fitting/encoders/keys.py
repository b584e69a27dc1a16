"""Keys for numbers, crosses and n-grams."""

import numpy as np

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import Column, cells_of
from pyvw_cli.tools.fitting.encoders.sparse import ONES, Sparse
from pyvw_cli.tools.fitting.inputs.arrays import ArraySpan
from pyvw_kernels.records.fitting import GramSizes

_crosses = Kernel("fitting.keys.crosses")
_word_grams = Kernel("fitting.keys.word_grams")
_character_grams = Kernel("fitting.keys.character_grams")
_merge_repeats = Kernel("fitting.vocabulary.merge_repeats")


def number_keys(values: np.ndarray) -> np.ndarray:
    """For numbers that serve as categories."""
    bits = np.nan_to_num(values + 0.0, nan=0.5).view(np.uint64)
    return ((bits ^ bits >> 32) * np.uint64(0x9E3779B97F4A7C15) >> 32).astype(np.uint32)


def cross_keys(codes: np.ndarray, terms: np.ndarray) -> np.ndarray:
    keys = np.empty((codes.shape[1], len(terms)), np.uint32)
    _crosses(ArraySpan(codes), len(keys), ArraySpan(terms), ArraySpan(keys))
    return keys


def gram_keys(
    tokens: Column, unit: str, shortest: int, longest: int, *, is_traced: bool = False
) -> tuple[Sparse, np.ndarray]:
    """Each occurrence of an n-gram, and with `is_traced`, its origin as the kernels give it."""
    letters = tokens.nbytes  # with four bytes a row, which cover the spaces around it
    room = letters * (longest - shortest + 1) // (1 + (unit == "words"))
    rows = Sparse(np.empty(len(tokens) + 1, np.uint32), np.empty(room, np.uint32), ONES)
    origins = np.empty(room * is_traced, np.uint32)
    arguments = cells_of(tokens), GramSizes(shortest, longest), rows.record(), ArraySpan(origins)
    if unit == "words":
        _word_grams(*arguments)
    else:
        _character_grams(*arguments, *(ArraySpan(np.empty(letters, np.uint32)) for _ in range(2)))
    return rows.trimmed(), origins[: rows.starts[-1]]


def counted(rows: Sparse) -> Sparse:
    """Each key once in its row, with its count. Reuses the rows' memory."""
    rows = rows._replace(values=np.empty(len(rows.ids), np.float32))
    longest = int(np.diff(rows.starts).max(initial=256))
    _merge_repeats(rows.record(), ArraySpan(np.zeros(4 << longest.bit_length(), np.uint32)))
    return rows.trimmed()
