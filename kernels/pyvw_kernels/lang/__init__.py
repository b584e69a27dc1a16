"""What kernels are written in: Numba, taught about spans, records and vectors."""
