"""Every clock that the benchmarks read."""
