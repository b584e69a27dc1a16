"""What the benchmarks read: generated streams, and public data sets."""
