"""Times pyvw beside the fastest peer, on generated inputs: `python -m benchmarks --help`."""
