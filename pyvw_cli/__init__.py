"""The driver: options, input and output, threads and messages. Kernels do the computing."""

__version__ = "0.1.0"
