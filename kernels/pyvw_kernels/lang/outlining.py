"""Keeps a function out of its callers."""

from typing import Any

from pyvw_kernels.lang.core import F, routine


def subroutine(function: F) -> F:
    """Numba merges a `routine` too, if it first meets one inside an `inline` function."""
    kernel: Any = routine(function)
    kernel.targetoptions["forceinline"] = False
    return kernel
