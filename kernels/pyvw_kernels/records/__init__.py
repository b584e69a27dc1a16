"""The records that cross between the driver and the kernels. No module here imports Numba."""
