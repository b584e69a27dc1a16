"""Kernels of the converters. They work on the buffers of Arrow string columns."""
