"""Runs Numba kernels without importing Numba: compile once, keep the machine code."""
