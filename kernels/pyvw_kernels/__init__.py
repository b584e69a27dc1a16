"""Numba kernels over flat memory: no files, flags, printing or allocation.

Only `memory` and the modules under `records` may be imported by a running job. Everything else
imports Numba, and is imported by the compiler alone.
"""
