"""Passes NumPy's and Arrow's arrays to kernels."""

import functools
from typing import Any

import numpy as np

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.readers.tables.arrow import Column, cells_of
from pyvw_kernels.memory import F32, F64, U8, U32, Span

_categories = Kernel("fitting.keys.categories")
_ELEMENTS = {"uint8": U8, "uint32": U32, "float32": F32, "float64": F64}


class ArraySpan(Span[Any]):
    """A contiguous array, for a kernel. Unlike its base class, it can view read-only ones."""

    def __init__(self, array: np.ndarray) -> None:
        assert array.flags.c_contiguous
        self.element, self.memory = _element(array.dtype), array
        self.address, self.length = array.__array_interface__["data"][0], array.size


@functools.cache
def _element(dtype: np.dtype) -> Any:
    return _ELEMENTS[dtype.name]


def category_keys(cells: Column) -> np.ndarray:
    keys = np.empty(len(cells), np.uint32)
    _categories(cells_of(cells), ArraySpan(keys))
    return keys
